"""The tensor that a planner sees: a type and a layout, and no values."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from gapfill.core.elements import Element
from gapfill.runtime.errors import KernelError

VECTOR_BYTES = 16  # the widest access of one thread, and so the most alignment that matters
_MOST_AXES = 64  # NumPy's and CuPy's limit
_MOST_BYTES = 2**62


def ceil_div(count: int, by: int) -> int:
    return -(-count // by)


def normalize_axis(axis: int, rank: int) -> int:
    """`axis` counted from the front."""
    if not -rank <= axis < rank:
        raise KernelError(f"axis {axis} is out of range for a tensor of rank {rank}")
    return axis % rank


def normalize_axes(axes: Iterable[int], rank: int) -> tuple[int, ...]:
    """`axes` counted from the front, in the order given."""
    given = list(axes)
    normal = tuple(normalize_axis(axis, rank) for axis in given)
    if len(set(normal)) != len(normal):
        raise KernelError(f"axes {given} name an axis twice")
    return normal


def dense_strides(shape: Sequence[int]) -> tuple[int, ...]:
    return tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


@dataclass(frozen=True, slots=True)
class Tensor:
    """A view of one of a plan's buffers. As a kernel's argument it is a pointer."""

    element: Element
    shape: tuple[int, ...]
    strides: tuple[int, ...]  # in elements
    buffer: int
    offset: int = 0  # in bytes from the start of the buffer
    misalignment: int = 0  # the address modulo VECTOR_BYTES

    def __post_init__(self) -> None:
        if self.rank > _MOST_AXES:
            raise KernelError(f"a tensor has at most {_MOST_AXES} axes, not {self.rank}")
        if self.element.nbytes(math.prod(filter(None, self.shape))) > _MOST_BYTES:
            raise KernelError(f"a tensor of shape {self.shape} is too large")

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.element.nbytes(self.size)

    @property
    def alignment(self) -> int:
        """The largest power of two, up to VECTOR_BYTES, that divides the address."""
        return math.gcd(self.misalignment, VECTOR_BYTES)

    @property
    def extent(self) -> tuple[int, int]:
        """Where the lowest and the highest element in memory lie, in elements from the first."""
        ends = [(n - 1) * stride for n, stride in zip(self.shape, self.strides, strict=True)]
        return sum(min(end, 0) for end in ends), sum(max(end, 0) for end in ends)

    @property
    def contiguous(self) -> bool:
        layout = zip(self.shape, self.strides, dense_strides(self.shape), strict=True)
        return self.size == 0 or all(length == 1 or has == needs for length, has, needs in layout)

    def view(self, shape: Sequence[int], strides: Sequence[int], start: int = 0) -> Self:
        """Any layout over the same memory, beginning `start` elements on."""
        skipped = self.element.nbytes(start)
        return replace(
            self,
            shape=tuple(shape),
            strides=tuple(strides),
            offset=self.offset + skipped,
            misalignment=(self.misalignment + skipped) % VECTOR_BYTES,
        )

    def reshape(self, shape: Sequence[int]) -> Self:
        assert self.contiguous and math.prod(shape) == self.size
        return self.view(shape, dense_strides(shape))

    def permute(self, axes: Sequence[int]) -> Self:
        return self.view([self.shape[a] for a in axes], [self.strides[a] for a in axes])

    def narrow(self, axis: int, start: int, length: int) -> Self:
        shape = list(self.shape)
        shape[axis] = length
        return self.view(shape, self.strides, start * self.strides[axis])

    def __getitem__(self, index: int) -> Self:
        """One entry of the first axis."""
        return self.view(self.shape[1:], self.strides[1:], index * self.strides[0])
