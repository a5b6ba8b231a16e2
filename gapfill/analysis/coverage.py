"""Which opsets of each operator have a kernel."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from gapfill.analysis.audit import subjects
from gapfill.analysis.subject import Subject
from gapfill.core.families import Catalog
from gapfill.core.kernels import NEEDS_NO_KERNEL, KernelSet, OperatorKey
from gapfill.core.schemas import History


class State(StrEnum):
    KERNEL = "kernel"
    GAP = "gap"
    EARLIER = "earlier"  # before the first registration
    DEPRECATED = "deprecated"


@dataclass(frozen=True, slots=True)
class Span:
    """The opsets at which a model gets one schema version, the first of them."""

    first: int
    last: int
    state: State


def coverage(
    kernels: KernelSet, history: History, opsets: Mapping[str, int]
) -> dict[OperatorKey, tuple[Span, ...]]:
    """The spans of each registered operator that onnx defines and that needs a kernel."""
    every = subjects(kernels, history, opsets, Catalog({}))
    found = (subject for subject in every if subject.key.op not in NEEDS_NO_KERNEL)
    return {subject.key: spans for subject in found if (spans := tuple(_spans(subject)))}


def _spans(subject: Subject) -> Iterator[Span]:
    within = [schema for schema in subject.schemas if schema.version <= subject.opset]
    ends = [*(schema.version - 1 for schema in within[1:]), subject.opset]
    gaps = {schema.version for schema in subject.gaps}
    for schema, last in zip(within, ends, strict=False):
        if schema.deprecated:
            state = State.DEPRECATED
        elif subject.serving[schema.version]:
            state = State.KERNEL
        else:
            state = State.GAP if schema.version in gaps else State.EARLIER
        yield Span(schema.version, last, state)
