"""What would become of a model's nodes if it were exported at each other opset."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from gapfill.analysis.model.conversion import convert
from gapfill.analysis.model.placement import Placer, Runtime
from gapfill.core.models import Call, Model
from gapfill.core.schemas import ONNX_DOMAIN

OLDEST_OPSET = 7  # ONNX Runtime guarantees nothing before it

Census = Mapping[tuple[Call, bool], int]  # nodes, by their call and whether they work on shapes


@dataclass(frozen=True, slots=True)
class Trial:
    """The model at one opset. With an `obstacle`, it cannot be expressed or loaded there."""

    opset: int
    obstacle: str = ""
    leaving: int = 0  # nodes that leave the first provider, harmless shape computations apart
    stranded: int = 0  # those of them that no provider takes
    affected: frozenset[Call] = frozenset()  # the model's calls that lose a kernel


def trials(model: Model, census: Census, runtime: Runtime) -> Iterator[Trial]:
    own = model.opsets.get(ONNX_DOMAIN)
    if own is None or own > runtime.history.opsets[ONNX_DOMAIN]:
        return
    newest = min(_newest_loaded(runtime, own), runtime.history.opsets[ONNX_DOMAIN])
    for opset in range(max(min(own, OLDEST_OPSET), 1), newest + 1):
        yield _trial(model, census, runtime, opset)


def best_opset(candidates: Iterable[Trial]) -> int | None:
    """The newest with the fewest nodes leaving. One that runs beats one that does not."""
    possible = [trial for trial in candidates if not trial.obstacle]
    best = min(possible, key=lambda t: (t.stranded > 0, t.leaving, -t.opset), default=None)
    return best.opset if best else None


def _newest_loaded(runtime: Runtime, own: int) -> int:
    """Where the source does not say, it loads at least the newest version that it registers."""
    if ONNX_DOMAIN in runtime.opsets:
        return runtime.opsets[ONNX_DOMAIN]
    registered = (r for r in runtime.kernels.registrations if r.key.domain == ONNX_DOMAIN)
    return max([own, *(each.versions.start for each in registered)])


def _trial(model: Model, census: Census, runtime: Runtime, opset: int) -> Trial:
    converted: dict[Call, Call] = {}
    for call, _ in census:
        result = _at(call, model.opsets[ONNX_DOMAIN], opset, runtime)
        if isinstance(result, str):
            return Trial(opset, result)
        converted[call] = result
    placer = Placer(runtime, {**model.opsets, ONNX_DOMAIN: opset})
    leaving: Counter[Call] = Counter()
    stranded = 0
    for (call, on_shapes), nodes in census.items():
        for landing, each in placer.place(converted[call]).landings.items():
            if landing.miss and not landing.is_harmless(on_shapes):
                leaving[call] += nodes * each
                stranded += nodes * each * (landing.provider is None)
    return Trial(opset, "", leaving.total(), stranded, frozenset(leaving))


def _at(call: Call, own: int, opset: int, runtime: Runtime) -> Call | str:
    history = runtime.history
    if call.domain != ONNX_DOMAIN or not history.schemas(ONNX_DOMAIN, call.op):
        return call
    old, new = (history.at(ONNX_DOMAIN, call.op, each) for each in (own, opset))
    if new is None:
        return call if old is None else f"{call.op} does not exist yet"
    return call if old is None else convert(call, old, new)
