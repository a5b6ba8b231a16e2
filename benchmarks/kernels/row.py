"""What a benchmark row consists of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

Peer = Callable[..., Any]


@dataclass(frozen=True)
class Row:
    """One workload. Each peer takes the inputs that are tensors, as its own library's arrays."""

    name: str
    op: str
    opset: int
    # The operator's inputs in schema order: PyTorch tensors on the GPU, lists and None.
    inputs: Callable[[], Sequence[Any]]
    attributes: Mapping[str, Any] = field(default_factory=dict)
    torch: Peer | None = None  # also the reference that the result is checked against
    cupy: Peer | None = None
    jax: Peer | None = None
    compiled: bool = True  # whether to time `torch` under torch.compile too
    # Does PyTorch's work that is not timed, such as loading weights, and returns what is. It takes
    # the place of `torch`.
    torch_setup: Callable[..., Callable[[], Any]] | None = None
    # The most that the first output may differ from the reference, relative to its norm.
    tolerance: float = 0.0
    reference: Peer | None = None  # in PyTorch, where `torch` gives another layout or precision
    drawn: bool = False  # from the seed, rather than listed


def random(shape: Sequence[int], dtype: str = "float32", scale: float = 1.0) -> torch.Tensor:
    """Normal values on the GPU, or uniform ones for an integer type."""
    kind = getattr(torch, dtype)
    if kind.is_floating_point:
        return (torch.randn(tuple(shape), device="cuda") * scale).to(kind)
    low, high = (0, 2) if kind is torch.bool else (torch.iinfo(kind).min, torch.iinfo(kind).max)
    return torch.randint(low, high, tuple(shape), device="cuda", dtype=kind)


def dimensions(shape: Sequence[int]) -> str:
    return "x".join(map(str, shape))
