"""The steps that a plan records and a device carries out."""

from dataclasses import dataclass

from gapfill.runtime.arguments import PackedArguments
from gapfill.runtime.source import Source
from gapfill.runtime.tensor import Tensor

Dim3 = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Launch:
    source: Source
    kernel: str  # a C++ name with its template arguments, such as `pad<u32, 2>`
    grid: Dim3
    block: Dim3
    arguments: PackedArguments
    shared: int  # bytes of dynamic shared memory
    cluster: int  # blocks a cluster, along x
    cooperative: bool  # all blocks run at once, so they may wait for each other
    early: bool  # may start before the previous launch ends, and calls wait_for_previous_launch()


@dataclass(frozen=True, slots=True)
class MatMul:
    """`out = a @ b`, or `out += a @ b`, for batches of matrices."""

    a: Tensor
    b: Tensor
    out: Tensor
    accumulate: bool
    tf32: bool


Step = Launch | MatMul
