"""What a planner records for one set of input layouts: buffers, launches and matrix products.

A planner checks its arguments and chooses its kernels once. Later calls with the same types, shapes
and host inputs only replay the result, so nothing in a planner needs to be fast.
"""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from gapfill.core.elements import ELEMENTS, Element
from gapfill.runtime.arguments import Argument, PackedArguments
from gapfill.runtime.arrays import element_of
from gapfill.runtime.devices.base import COUNTER_BYTES, Hardware
from gapfill.runtime.errors import KernelError
from gapfill.runtime.source import Source
from gapfill.runtime.steps import Dim3, Launch, MatMul, Step
from gapfill.runtime.tensor import Tensor, dense_strides

_GRID_LIMITS = (2**31 - 1, 65535, 65535)
_BLOCK_LIMIT = 1024


def scratch_budget(moved: int) -> int:
    """The most bytes of scratch to plan where the inputs and outputs have `moved` bytes."""
    return 2 * moved + 63_000_000  # 64 MB, less room for aligning the buffers


class Plan:
    """A recording. Its first buffers are the call's inputs, in order."""

    def __init__(
        self, op: str, version: int, hardware: Hardware, inputs: int, wanted: Sequence[bool]
    ) -> None:
        self.op = op
        self.version = version  # of the schema
        self.hardware = hardware
        self.wanted = wanted  # for each output, whether the caller wants it
        self.steps: list[Step] = []
        self.inputs = self.buffers = inputs
        self.allocations: list[Tensor] = []
        self.constants: dict[int, NDArray[Any]] = {}
        self.counter_buffer: int | None = None
        self._counter_bytes = 0

    def empty(self, shape: Sequence[int], element: Element) -> Tensor:
        """Uninitialised memory: an output if the planner returns it, and otherwise scratch."""
        tensor = self._new(shape, element)
        self.allocations.append(tensor)
        return tensor

    def constant(self, values: NDArray[Any]) -> Tensor:
        """Values that are uploaded once, with the plan. Kernels must not write to them."""
        tensor = self._new(values.shape, element_of(values.dtype))
        self.constants[tensor.buffer] = values
        return tensor

    def counters(self, count: int) -> Tensor:
        """uint32 zeros that cost no launch. The plan's kernels must leave them at zero again."""
        if self.counter_buffer is None:
            self.counter_buffer = self._new((), ELEMENTS["uint32"]).buffer
        start = self._counter_bytes
        self._counter_bytes += count * 4 + -count * 4 % 128
        assert self._counter_bytes <= COUNTER_BYTES
        return Tensor(ELEMENTS["uint32"], (count,), (1,), self.counter_buffer, start)

    def launch(
        self,
        source: Source,
        kernel: str,
        *arguments: Argument,
        grid: int | Sequence[int],
        block: int | Sequence[int],
        shared: int = 0,
        cluster: int = 1,
        cooperative: bool = False,
        early: bool = False,
    ) -> None:
        """Launch a kernel; see `Launch` and `Argument`. An empty grid launches nothing."""
        blocks, threads = _dim3(grid), _dim3(block)
        if 0 in blocks:
            return
        if blocks[0] > _GRID_LIMITS[0]:
            raise KernelError(f"the tensors are too large for a launch: {blocks[0]} blocks")
        # The host would run what a GPU refuses, so the limits are checked for both.
        assert all(0 < n <= most for n, most in zip(blocks, _GRID_LIMITS, strict=True)), blocks
        assert 0 < threads[0] * threads[1] * threads[2] <= _BLOCK_LIMIT, threads
        assert shared <= self.hardware.shared_memory, shared
        assert cluster == 1 or (self.hardware.capability >= 90 and blocks[0] % cluster == 0)
        early = early and self.hardware.capability >= 90
        packed = PackedArguments(arguments)
        self.steps.append(
            Launch(source, kernel, blocks, threads, packed, shared, cluster, cooperative, early)
        )

    def matmul(
        self, a: Tensor, b: Tensor, out: Tensor, *, accumulate: bool = False, tf32: bool = False
    ) -> None:
        """A library's matrix product, of two matrices or of batches along a first axis.

        Each operand needs a unit stride on one of its last two axes, and `out` on its last. Half
        types accumulate in float32, which `out` may also be. bfloat16 needs capability 80.
        """
        batch = out.shape[0] if out.rank == 3 else 1
        a, b, out = (
            t if t.rank == 3 else t.view((batch, *t.shape), (0, *t.strides)) for t in (a, b, out)
        )
        assert a.element is b.element and a.shape[2] == b.shape[1] > 0
        assert out.shape == (*a.shape[:2], b.shape[2]) and b.shape[0] == batch
        assert 1 in a.strides[1:] and 1 in b.strides[1:] and out.strides[2] == 1
        if out.size:
            if max(max(*t.shape, *t.strides[1:]) for t in (a, b, out)) >= 2**31:
                raise KernelError(f"matrices of shapes {a.shape} and {b.shape} are too large")
            self.steps.append(MatMul(a, b, out, accumulate, tf32))

    def _new(self, shape: Sequence[int], element: Element) -> Tensor:
        self.buffers += 1
        return Tensor(element, tuple(shape), dense_strides(shape), self.buffers - 1)


def _dim3(extent: int | Sequence[int]) -> Dim3:
    x, y, z, *_ = (extent, 1, 1) if isinstance(extent, int) else (*extent, 1, 1)
    return x, y, z
