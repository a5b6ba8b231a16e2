"""The host device: the kernels' own CUDA source, run thread by thread on the CPU.

It is for tests and debugging. It is slow, and nothing ever falls back to it.
"""

import ctypes
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, takewhile
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gapfill.core.elements import Element
from gapfill.runtime.arrays import RawArray, dtype_of, element_of, to_numpy
from gapfill.runtime.devices.base import Device, Hardware, Runner, Wrapper
from gapfill.runtime.devices.host_compiler import compiler, load_library
from gapfill.runtime.errors import DeviceError
from gapfill.runtime.source import INCLUDE, Source
from gapfill.runtime.steps import Launch, MatMul
from gapfill.runtime.tensor import VECTOR_BYTES, Tensor

# A small, old GPU, so that planners choose their portable kernels.
PORTABLE = Hardware(capability=75, multiprocessors=2, shared_memory=64 * 1024)
# A small Hopper, whose tensor cores and clusters the host emulates.
HOPPER = Hardware(capability=90, multiprocessors=8, shared_memory=227 * 1024)

_KERNEL_FLAGS = (
    *("-O1", "-ffp-contract=off", "-fno-exceptions", "-fno-rtti", "-fvisibility=hidden"),
    # A misaligned access stops the program, as it does on a GPU.
    *("-fsanitize=alignment", "-fsanitize-undefined-trap-on-error"),
    *("-fno-threadsafe-statics", "-nodefaultlibs", "-lm", "-lc", "-lgcc"),
)


@dataclass(frozen=True, slots=True)
class _Memory:
    onwards: NDArray[np.uint8]

    @classmethod
    def allocate(cls, nbytes: int) -> Self:
        return cls(np.empty(nbytes, np.uint8))

    @property
    def ptr(self) -> int:
        return self.onwards.ctypes.data

    def __add__(self, nbytes: int) -> Self:
        return type(self)(self.onwards[nbytes:])


class HostDevice(Device):
    xp = np
    _allocate = staticmethod(_Memory.allocate)

    def __init__(self, hardware: Hardware = PORTABLE) -> None:
        super().__init__()
        compiler()
        self.name = f"the host, as compute capability {hardware.capability / 10}"
        self.hardware = hardware

    def holds(self, element: Element) -> bool:
        return not element.packed

    def adopt(self, value: Any) -> tuple[Any, int, Hashable]:
        if isinstance(value, RawArray):
            return self._adopt_raw(value)
        array = to_numpy(value)
        if not array.dtype.isnative or element_of(array.dtype).packed:
            return self.adopt(self.upload(array))
        address = array.ctypes.data
        return array, address, (array.dtype, array.shape, array.strides, address % VECTOR_BYTES)

    def stream(self) -> int:
        return 0

    def synchronize(self) -> None:
        """The host finishes each step before it returns."""

    def _wrapper(self, shape: tuple[int, ...], element: Element) -> Wrapper:
        return lambda memory: np.ndarray(shape, dtype_of(element), memory.onwards)

    def _launcher(self, launch: Launch) -> Runner:
        kernel = _kernel(launch.source, launch.kernel, self.hardware.capability)
        sizes = tuple(takewhile(bool, map(kernel.parameter_size, count())))
        if sizes != launch.arguments.sizes:
            raise DeviceError(
                f"{launch.kernel} takes arguments of {sizes} bytes, not {launch.arguments.sizes}"
            )
        grid_blocks = launch.grid[0] * launch.grid[1] * launch.grid[2]
        together = grid_blocks if launch.cooperative else launch.cluster
        numbers = (*launch.grid, *launch.block, launch.shared, launch.cluster, together)
        geometry = (ctypes.c_uint * len(numbers))(*numbers)
        run_grid = _scheduler().run_grid

        def run(addresses: Sequence[int], _stream: int) -> None:
            launch.arguments.point_at(addresses)
            fault = run_grid(kernel.run_thread, ctypes.c_void_p(launch.arguments.address), geometry)
            if fault:
                raise DeviceError(f"{launch.kernel}: {fault.decode()}")

        return run

    def _multiplier(self, product: MatMul) -> Runner:
        precision = np.float64 if product.a.element.name == "double" else np.float32

        def run(addresses: Sequence[int], _stream: int) -> None:
            a, b, out = (_view(t, addresses) for t in (product.a, product.b, product.out))
            with np.errstate(all="ignore"):
                result = a.astype(precision) @ b.astype(precision)
                out[...] = result + out.astype(precision) if product.accumulate else result

        return run


@cache
def default_host() -> HostDevice:
    return HostDevice()


@cache
def _scheduler() -> ctypes.PyDLL:
    files = Source(INCLUDE / "host_scheduler.cpp").files
    # Fortified builds of longjmp refuse to jump between stacks.
    library = load_library('#include "host_scheduler.cpp"\n', files, ("-O2", "-U_FORTIFY_SOURCE"))
    library.run_grid.restype = ctypes.c_char_p
    return library


@cache
def _kernel(source: Source, kernel: str, capability: int) -> ctypes.PyDLL:
    files = {**Source(INCLUDE / "host.h").files, **source.files}
    main = f'#include "host.h"\n#include "{source.path.name}"\nEXPORT_KERNEL({kernel})\n'
    return load_library(main, files, (*_KERNEL_FLAGS, f"-DCAPABILITY={capability}"))


def _view(tensor: Tensor, addresses: Sequence[int]) -> NDArray[Any]:
    dtype = dtype_of(tensor.element)
    memory = ctypes.c_char * ((tensor.extent[1] + 1) * dtype.itemsize)
    return np.ndarray(
        tensor.shape,
        dtype,
        memoryview(memory.from_address(addresses[tensor.buffer] + tensor.offset)),
        strides=[step * dtype.itemsize for step in tensor.strides],
    )
