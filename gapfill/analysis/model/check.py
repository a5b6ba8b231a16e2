"""Checks one model against a runtime."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gapfill.analysis.model.kernels import Miss, Reason
from gapfill.analysis.model.opsets import Trial, best_opset, trials
from gapfill.analysis.model.placement import Crossings, Flow, Landing, Placer, Runtime
from gapfill.analysis.model.shapes import classify
from gapfill.core.errors import Location
from gapfill.core.models import Call, Model
from gapfill.core.opsets import require_opset
from gapfill.core.schemas import ONNX_DOMAIN

ANY_OPERATOR = "*"


@dataclass(frozen=True, slots=True)
class Group:
    """The nodes of one operator that land alike."""

    landing: Landing
    count: int
    nodes: tuple[str, ...] = ()  # a node of a function body goes by its caller's name
    export_opset: int | None = None  # an opset at which they keep their kernel


@dataclass(frozen=True, slots=True)
class ModelCheck:
    file: str
    ir_version: int
    opset: int | None
    groups: tuple[Group, ...]
    harmless: tuple[Group, ...] = ()  # shape computations with a gap, which land on the CPU
    refusals: tuple[Group, ...] = ()  # why the runtime does not load the model at all
    crossings: Crossings = field(default_factory=Crossings)
    trials: tuple[Trial, ...] = ()

    @property
    def gaps(self) -> tuple[Group, ...]:
        return (*self.refusals, *(group for group in self.groups if group.landing.miss))

    @property
    def unknown(self) -> tuple[Group, ...]:
        return tuple(group for group in (*self.groups, *self.harmless) if group.landing.doubt)

    @property
    def runs(self) -> bool | None:
        """Whether every node has a kernel in some given provider; None if that cannot be told."""
        if any(gap.landing.provider is None for gap in self.gaps):
            return False
        return True if all(group.landing.certain for group in self.unknown) else None

    @property
    def best_opset(self) -> int | None:
        return best_opset(self.trials)

    @property
    def placed(self) -> Mapping[str | None, int]:
        """The number of nodes on each provider; under None, those on none."""
        totals: Counter[str | None] = Counter()
        for group in (*self.groups, *self.harmless):
            totals[group.landing.provider] += group.count
        return totals


def check_model(model: Model, runtime: Runtime) -> ModelCheck:
    unloaded = list(_unloaded_opsets(model, runtime))
    if not unloaded:
        for domain in model.opsets.keys() & runtime.history.opsets:
            require_opset(runtime.history, domain, model.opsets[domain], Location(model.file))
    placer = Placer(runtime, model.opsets)
    names: dict[tuple[Call, bool], list[str]] = defaultdict(list)
    flow = Flow()
    inner = 0
    for node, on_shapes in classify(model.graph):
        names[node.call, on_shapes].append(node.name)
        if not (on_shapes or unloaded):
            placement = placer.place(node.call)
            flow.add(node, placement)
            inner += placement.inner_crossings

    tried = tuple(trials(model, {site: len(nodes) for site, nodes in names.items()}, runtime))
    refusals = tuple(
        Group(
            Landing(domain, ANY_OPERATOR, None, None, miss),
            len(model.graph.nodes),
            export_opset=best_opset(tried) if unloaded and domain == ONNX_DOMAIN else None,
        )
        for domain, miss in (*unloaded, *_unloaded_ir_version(model, runtime))
    )
    opset = model.opsets.get(ONNX_DOMAIN)
    check = ModelCheck(model.file, model.ir_version, opset, (), refusals=refusals, trials=tried)
    if unloaded:
        return check
    groups, harmless = _groups(names, placer, tried)
    tensors, least_bytes = flow.crossings()
    crossings = Crossings(tensors + inner, least_bytes)
    return replace(check, groups=groups, harmless=harmless, crossings=crossings)


def _groups(
    names: Mapping[tuple[Call, bool], list[str]], placer: Placer, tried: Sequence[Trial]
) -> tuple[tuple[Group, ...], tuple[Group, ...]]:
    """The groups of all other nodes, and those of the harmless gaps, the largest first."""
    members: dict[tuple[Landing, bool], list[tuple[Call, list[str], int]]] = defaultdict(list)
    for (call, on_shapes), nodes in names.items():
        for landing, each in placer.place(call).landings.items():
            harmless = bool(landing.miss) and landing.is_harmless(on_shapes)
            members[landing, harmless].append((call, nodes, each))
    found: tuple[list[Group], list[Group]] = ([], [])
    for (landing, harmless), sites in members.items():
        calls = {call for call, _, _ in sites}
        curing = (t for t in tried if landing.miss and calls.isdisjoint(t.affected))
        count = sum(len(nodes) * each for _, nodes, each in sites)
        listed = tuple(name for _, nodes, _ in sites for name in nodes)
        found[harmless].append(
            Group(landing, count, listed, None if harmless else best_opset(curing))
        )
    others, shapes = (sorted(part, key=lambda g: (-g.count, g.landing.op)) for part in found)
    return tuple(others), tuple(shapes)


def _unloaded_opsets(model: Model, runtime: Runtime) -> Iterator[tuple[str, Miss]]:
    for domain, opset in model.opsets.items():
        if opset > (limit := runtime.opsets.get(domain, opset)):
            detail = f"the model has opset {opset} of {domain}, and the runtime loads up to {limit}"
            yield domain, Miss(Reason.OPSET, detail)


def _unloaded_ir_version(model: Model, runtime: Runtime) -> Iterator[tuple[str, Miss]]:
    if model.ir_version > (limit := runtime.ir_version or model.ir_version):
        detail = f"the model has IR version {model.ir_version}, and the runtime loads up to {limit}"
        yield ONNX_DOMAIN, Miss(Reason.IR_VERSION, detail)
