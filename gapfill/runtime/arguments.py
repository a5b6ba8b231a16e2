"""A launch's arguments, laid out once as C lays them out."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from gapfill.runtime.errors import KernelError
from gapfill.runtime.tensor import Tensor

# A Tensor is a pointer and None a null one. A bool, an int and a float are C's bool, int and float;
# any other scalar is a ctypes value. A tuple or a list is a struct or an array of its members.
Argument: TypeAlias = "Tensor | int | float | ctypes._SimpleCData[Any] | Sequence[Argument] | None"


@dataclass(frozen=True, slots=True)
class Index:
    """The integer type of a kernel's indices. 32 bits are much faster, where they are enough."""

    bits: int

    @classmethod
    def reaching(cls, *extents: int) -> Self:
        """A type for indices up to the largest extent, with room for a grid to overshoot it."""
        return cls(32 if max(extents) < 2**31 - 2**24 else 64)

    def __str__(self) -> str:
        return f"i{self.bits}"

    def __call__(self, value: int) -> Argument:
        return value if self.bits == 32 else ctypes.c_int64(value)

    def divider(self, divisor: int) -> Argument:
        """A `Divider<Index>`, which divides by a multiplication and a shift."""
        shift = (divisor - 1).bit_length()
        magic = (((1 << shift) - divisor) << self.bits) // divisor + 1
        unsigned = ctypes.c_uint32 if self.bits == 32 else ctypes.c_uint64
        return self(divisor), unsigned(magic), shift


def axis_array(axes: Sequence[Argument]) -> list[Argument]:
    """A kernel's array of axes. The last one fills it up, so that few ranks need a compile."""
    return [*axes, *[axes[-1]] * (-len(axes) % 8)]


class PackedArguments:
    """One block of memory for a launch's arguments. Only its pointers change from run to run."""

    def __init__(self, arguments: Sequence[Argument]) -> None:
        self._bytes = bytearray()
        self._pointers: list[tuple[int, int, int]] = []  # word, buffer, offset in the buffer
        spans = [self._append(argument) for argument in arguments]
        self._align(8)
        self._words = memoryview(self._bytes).cast("Q")
        base = ctypes.addressof((ctypes.c_char * 0).from_buffer(self._bytes))
        self._table = (ctypes.c_void_p * len(spans))(*(base + start for start, _ in spans))
        self.sizes = tuple(end - start for start, end in spans)
        self.address = ctypes.addressof(self._table)  # the `void**` that a launch takes

    def point_at(self, buffers: Sequence[int]) -> None:
        """Aim every pointer at this run's buffers."""
        words = self._words
        for word, buffer, offset in self._pointers:
            words[word] = buffers[buffer] + offset

    def _align(self, alignment: int) -> None:
        self._bytes += bytes(-len(self._bytes) % alignment)

    def _append(self, argument: Argument) -> tuple[int, int]:
        alignment = _alignment(argument)
        self._align(alignment)
        start = len(self._bytes)
        if isinstance(argument, Sequence):
            for member in argument:
                self._append(member)
            self._align(alignment)
        else:
            self._bytes += bytes(_scalar(argument))
            if isinstance(argument, Tensor):
                self._pointers.append((start // 8, argument.buffer, argument.offset))
        return start, len(self._bytes)


def _alignment(argument: Argument) -> int:
    if isinstance(argument, Sequence):
        return max(map(_alignment, argument))
    return ctypes.alignment(_scalar(argument))


def _scalar(argument: Any) -> "ctypes._SimpleCData[Any]":
    if argument is None or isinstance(argument, Tensor):
        return ctypes.c_void_p()
    if isinstance(argument, bool):
        return ctypes.c_bool(argument)
    if isinstance(argument, int):
        if not -(2**31) <= argument < 2**31:
            raise KernelError(f"the tensors are too large: {argument} does not fit a kernel's int")
        return ctypes.c_int32(argument)
    if isinstance(argument, float):
        return ctypes.c_float(argument)
    if isinstance(argument, ctypes._SimpleCData):
        return argument
    raise TypeError(f"a kernel cannot take a {type(argument).__name__}")
