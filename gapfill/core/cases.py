"""One of ONNX's node tests, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass

from gapfill.core.schemas import Default


@dataclass(frozen=True, slots=True)
class Tensor:
    name: str
    type: str
    shape: tuple[int, ...]
    values: tuple[int | float, ...]


@dataclass(frozen=True, slots=True)
class NodeCase:
    """A single node with its expected outputs. None stands for an input or output left out."""

    name: str
    op: str
    opset: int
    attributes: Mapping[str, Default]
    inputs: tuple[Tensor | None, ...]
    outputs: tuple[Tensor | None, ...]
    rtol: float
    atol: float

    @property
    def tensors(self) -> list[Tensor]:
        return [tensor for tensor in (*self.inputs, *self.outputs) if tensor]
