"""The narrow interface between kernels and a device: allocate, compile, launch, matrix product."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

from numpy.typing import NDArray

from gapfill.core.elements import ELEMENTS, Element
from gapfill.runtime.arrays import RawArray, element_of, pack
from gapfill.runtime.errors import KernelError
from gapfill.runtime.steps import Launch, MatMul, Step

COUNTER_BYTES = 1 << 20
_BYTE = ELEMENTS["uint8"]
_POISON = 0xFF  # NaN in the common float types


class Memory(Protocol):
    """A place in an allocation, which it keeps alive."""

    @property
    def ptr(self) -> int: ...

    def __add__(self, nbytes: int) -> Self: ...


Wrapper = Callable[[Any], Any]  # makes an array of the device's Memory
Runner = Callable[[Sequence[int], int], None]  # takes the buffers' addresses, and a stream


@dataclass(frozen=True, slots=True)
class Hardware:
    """What a planner may know when it chooses between kernels."""

    capability: int  # 90 for compute capability 9.0
    multiprocessors: int
    shared_memory: int  # the most bytes that one block can have


class Device(ABC):
    name: str
    hardware: Hardware
    xp: Any  # the array library
    _allocate: Callable[[int], Memory]
    # Fill new memory with ones, so that tests notice what a kernel leaves unwritten.
    poison = False

    def __init__(self) -> None:
        self._counters: dict[tuple[int, int], tuple[Any, int]] = {}

    @abstractmethod
    def holds(self, element: Element) -> bool:
        """Whether the array library has this type. A RawArray stands in for the others."""

    @abstractmethod
    def adopt(self, value: Any) -> tuple[Any, int, Hashable]:
        """Any array as one of this device's, its address, and all that a plan may depend on."""

    @abstractmethod
    def stream(self) -> int:
        """The stream that work goes to now."""

    @abstractmethod
    def synchronize(self) -> None:
        """Wait for all work on the device."""

    @abstractmethod
    def _wrapper(self, shape: tuple[int, ...], element: Element) -> Wrapper: ...

    @abstractmethod
    def _launcher(self, launch: Launch) -> Runner: ...

    @abstractmethod
    def _multiplier(self, product: MatMul) -> Runner: ...

    def prepare(self, steps: Sequence[Step]) -> list[Runner]:
        return [self._launcher(s) if isinstance(s, Launch) else self._multiplier(s) for s in steps]

    def address(self, array: Any) -> int:
        return self.adopt(array)[1]

    def allocator(self) -> Callable[[int], Memory]:
        """What allocates a number of bytes."""
        return self._allocate_poisoned if self.poison else self._allocate

    def wrapper(self, shape: tuple[int, ...], element: Element) -> Wrapper:
        if self.holds(element):
            return self._wrapper(shape, element)
        as_bytes = self._wrapper((element.nbytes(math.prod(shape)),), _BYTE)
        return lambda memory: RawArray(as_bytes(memory), element, shape)

    def counters(self, stream: int) -> int:
        """The address of zeros that only this thread's work on this stream uses."""
        key = threading.get_ident(), stream
        if key not in self._counters:
            zeros = self._zeros(COUNTER_BYTES)
            self._counters[key] = zeros, self.address(zeros)
        return self._counters[key][1]

    def upload(self, array: NDArray[Any]) -> Any:
        element = element_of(array.dtype)
        if self.holds(element):
            native = array.astype(array.dtype.newbyteorder("="), order="C", copy=False)
            # Flat, since CuPy uploads a scalar by its value, which turns -0.0 into 0.0.
            return self.xp.asarray(native.reshape(-1)).reshape(array.shape)
        return RawArray(self.xp.asarray(pack(array)), element, array.shape)

    def copy(self, array: Any) -> Any:
        """A contiguous, aligned copy."""
        if isinstance(array, RawArray):
            return RawArray(array.data.copy(), array.element, array.shape)
        if array.itemsize > 8:
            return array.copy(order="C")
        # As plain words, since the array library may have no kernel for the type.
        return array.view(f"uint{array.itemsize * 8}").copy(order="C").view(array.dtype)

    def _allocate_poisoned(self, nbytes: int) -> Memory:
        memory = self._allocate(nbytes)
        self._wrapper((nbytes,), _BYTE)(memory).fill(_POISON)
        return memory

    def _zeros(self, nbytes: int) -> Any:
        return self.xp.zeros(nbytes, "uint8")

    def _adopt_raw(self, array: RawArray) -> tuple[Any, int, Hashable]:
        data, address, layout = self.adopt(array.data)
        if not data.flags.c_contiguous:
            raise KernelError("the bytes of a RawArray must be contiguous")
        adopted = array if data is array.data else RawArray(data, array.element, array.shape)
        return adopted, address, (array.element, array.shape, layout)
