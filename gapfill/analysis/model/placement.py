"""Gives each call a provider, in the order of ONNX Runtime's own attempts.

First comes each provider's kernel, then the operator's function body, then float32 on the CPU.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gapfill.analysis.model.kernels import Miss, Reason, look_up, look_up_foreign
from gapfill.core.elements import ELEMENTS
from gapfill.core.kernels import KernelSet
from gapfill.core.models import Argument, Call, FunctionBodies, Graph, Node, Value
from gapfill.core.schemas import History, Schema

CPU_PROVIDER = "CPUExecutionProvider"
# ONNX Runtime patches its copy of onnx, so that models with these go on loading.
_DEPRECATED_BUT_LOADED = ("GroupNormalization-18",)
_FOREIGN = "onnx has no schema for it, so it was matched by its name and first input alone"


@dataclass(frozen=True, slots=True)
class Runtime:
    kernels: KernelSet  # of every provider, since the CPU has a say even when it is not given
    providers: tuple[str, ...]  # in the order in which they are tried
    history: History
    bodies: FunctionBodies
    opsets: Mapping[str, int] = field(default_factory=dict)  # the newest that load, where known
    ir_version: int | None = None


def default_providers(kernels: KernelSet) -> list[str]:
    """The provider with the most kernels beside the CPU, then the CPU."""
    others = Counter(key.provider for key in kernels.operators if key.provider != CPU_PROVIDER)
    cpu = [CPU_PROVIDER] if CPU_PROVIDER in kernels.providers else []
    return [*(provider for provider, _ in others.most_common(1)), *cpu]


class Landing(NamedTuple):
    """Where a node ends up."""

    domain: str
    op: str
    version: int | None
    provider: str | None  # None if no provider takes it
    miss: Miss | None = None  # why not on the first provider
    doubt: str = ""  # what could not be told
    certain: bool = True  # False if the doubt leaves open whether it has a kernel
    through_float32: bool = False
    within: str = ""  # the operator whose function body it comes from

    def is_harmless(self, on_shapes: bool) -> bool:
        return on_shapes and self.provider == CPU_PROVIDER


class Crossings(NamedTuple):
    tensors: int = 0
    least_bytes: int = 0  # with each dynamic dimension taken as 1


class Placement(NamedTuple):
    """A call's landing, or those of the nodes of its function body."""

    landings: Mapping[Landing, int]
    readers: tuple[frozenset[str], ...]  # the providers that read each input
    writers: tuple[str | None, ...]  # the provider that writes each output
    inner_crossings: int = 0


class Flow:
    """Follows tensors from the provider that writes them to those that read them."""

    def __init__(self) -> None:
        self.writers: dict[Value | None, str | None] = {}
        self.reads: set[tuple[Value, str]] = set()

    def add(self, node: Node, placement: Placement) -> None:
        for value, readers in zip(node.inputs, placement.readers, strict=True):
            if value:
                self.reads.update([(value, reader) for reader in readers])
        self.writers.update(zip(node.outputs, placement.writers, strict=True))
        if node.call.has_subgraphs and placement.writers and (owner := placement.writers[0]):
            self.writers.update(dict.fromkeys(node.subgraph_inputs, owner))
            self.reads.update((value, owner) for value in node.subgraph_outputs)
        if node.call.op in ("Shape", "Size"):  # whose results are on the host wherever they run
            self.writers.update(dict.fromkeys(node.outputs))

    def crossings(self) -> Crossings:
        """A tensor is copied once to each other provider that reads it."""
        moved = [v for v, reader in self.reads if self.writers.get(v) not in (None, reader)]
        sizes = (
            element.nbytes(value.least_elements)
            for value in moved
            if (element := ELEMENTS.get(value.argument.type or ""))
        )
        return Crossings(len(moved), sum(sizes))


class Placer:
    """Places calls as they would be placed in a model with the given opsets."""

    def __init__(self, runtime: Runtime, opsets: Mapping[str, int]) -> None:
        self._runtime = runtime
        self._opsets = opsets
        self._placed: dict[Call, Placement] = {}

    def place(self, call: Call) -> Placement:
        if call not in self._placed:
            self._placed[call] = self._place(call)
        return self._placed[call]

    def _place(self, call: Call) -> Placement:
        runtime = self._runtime
        opset = self._opsets.get(call.domain, 1)
        schema = runtime.history.at(call.domain, call.op, opset)
        if schema is None:
            return _single(call, self._foreign(call, opset))
        nowhere = Landing(call.domain, call.op, schema.version, None)
        if miss := _invalidity(call, schema):
            return _single(call, nowhere._replace(miss=miss))

        misses = (look_up(runtime.kernels, name, call, schema) for name in runtime.providers)
        landing = self._first_taker(nowhere, misses)
        if landing.provider or self._cpu_takes(call, schema):
            return _single(call, landing)
        if body := runtime.bodies(call, schema, self._opsets):
            return self._expanded(body, schema)
        if schema.has_function and not all(given.type for given in call.inputs if given):
            doubt = "its function body depends on a type that cannot be inferred"
            return _single(call, landing._replace(miss=None, doubt=doubt, certain=False))
        wide = _in_float32(call)
        if wide and CPU_PROVIDER in runtime.providers and self._cpu_takes(wide, schema):
            lost = None if runtime.providers[0] == CPU_PROVIDER else landing.miss
            landing = landing._replace(provider=CPU_PROVIDER, miss=lost, through_float32=True)
        return _single(call, landing)

    def _cpu_takes(self, call: Call, schema: Schema) -> bool:
        return look_up(self._runtime.kernels, CPU_PROVIDER, call, schema) is None

    def _first_taker(self, landing: Landing, misses: Iterable[Miss | None]) -> Landing:
        for provider, miss in zip(self._runtime.providers, misses, strict=True):
            if miss is None:
                return landing._replace(provider=provider)
            if miss.reason is Reason.UNKNOWN:
                return landing._replace(provider=provider, doubt=miss.detail, certain=False)
            landing = landing._replace(miss=landing.miss or miss)
        return landing

    def _foreign(self, call: Call, opset: int) -> Landing:
        runtime = self._runtime
        misses = (look_up_foreign(runtime.kernels, name, call, opset) for name in runtime.providers)
        landing = self._first_taker(Landing(call.domain, call.op, None, None), misses)
        if landing.provider:
            return landing._replace(doubt=landing.doubt or _FOREIGN)
        if call.domain in runtime.history.operators:
            if runtime.history.schemas(call.domain, call.op):
                miss = Miss(Reason.NO_KERNEL, f"ONNX does not define it at opset {opset}")
                return landing._replace(miss=miss)
            return landing
        if look_up_foreign(runtime.kernels, CPU_PROVIDER, call, opset) is None:
            return landing
        doubt = "neither onnx nor the kernel list knows it; a custom operator library may"
        return landing._replace(miss=None, doubt=doubt, certain=False)

    def _expanded(self, body: Graph, schema: Schema) -> Placement:
        landings: Counter[Landing] = Counter()
        flow = Flow()
        inner = 0
        for node in body.nodes:
            placement = self.place(node.call)
            flow.add(node, placement)
            inner += placement.inner_crossings
            for landing, count in placement.landings.items():
                landings[landing._replace(within=str(schema))] += count
        return Placement(
            landings,
            tuple(frozenset(r for read, r in flow.reads if read is value) for value in body.inputs),
            tuple(flow.writers.get(value) for value in body.outputs),
            inner + flow.crossings().tensors,
        )


def _invalidity(call: Call, schema: Schema) -> Miss | None:
    """Why a runtime refuses the call before it looks for a kernel."""
    if schema.deprecated and str(schema) not in _DEPRECATED_BUT_LOADED:
        return Miss(Reason.DEPRECATED, "ONNX has deprecated it, so no runtime loads it")
    # Kernels often list more types than their schema allows, as CUDA's Max-8 does bfloat16.
    # ONNX Runtime checks only the inputs against it.
    for parameter, (given, _) in replace(call, outputs=()).arguments(schema):
        if given and "(" not in given and given not in schema.types.get(parameter.type, (given,)):
            detail = f"{schema} does not allow {parameter.type}={given}, so no runtime loads it"
            return Miss(Reason.TYPE, detail)
    return None


def _single(call: Call, landing: Landing) -> Placement:
    readers = frozenset([landing.provider] if landing.provider else [])
    writers = (landing.provider,) * len(call.outputs)
    return Placement({landing: 1}, (readers,) * len(call.inputs), writers)


def _in_float32(call: Call) -> Call | None:
    """The call that ONNX Runtime tries, between casts, when no provider takes a float16 input."""
    if call.has_subgraphs or not any(given and given.type == "float16" for given in call.inputs):
        return None

    def widen(arguments: Iterable[Argument | None]) -> Iterator[Argument | None]:
        return (a._replace(type="float") if a and a.type == "float16" else a for a in arguments)

    return replace(call, inputs=tuple(widen(call.inputs)), outputs=tuple(widen(call.outputs)))
