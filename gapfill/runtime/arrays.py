"""The arrays that callers pass and get back, beyond those of NumPy and CuPy."""

import math
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from gapfill.core.elements import ELEMENTS, Element
from gapfill.runtime.errors import KernelError

_BY_DTYPE_NAME = {element.numpy: element for element in ELEMENTS.values()}


@cache
def dtype_of(element: Element) -> np.dtype[Any]:
    """The NumPy dtype. It spends a whole byte on each element of a packed type."""
    return np.dtype(getattr(ml_dtypes, element.numpy, element.numpy))


def element_of(dtype: np.dtype[Any]) -> Element:
    element = _BY_DTYPE_NAME.get(dtype.name)
    if element is None:
        raise KernelError(f"{dtype} is not a fixed-size ONNX type")
    return element


class RawArray:
    """A contiguous tensor of a type that the device's array library lacks, such as int4.

    `data` holds its bytes as a flat uint8 array, packed as ONNX packs them.
    """

    __slots__ = ("data", "element", "shape")

    def __init__(self, data: Any, element: Element | str, shape: tuple[int, ...]) -> None:
        if isinstance(element, str) and element not in ELEMENTS:
            raise KernelError(f"{element!r} is not a fixed-size ONNX type")
        self.data = data
        self.element = ELEMENTS[element] if isinstance(element, str) else element
        self.shape = tuple(shape)
        needed = self.element.nbytes(math.prod(shape))
        is_bytes = getattr(data, "dtype", None) == np.uint8
        if min(shape, default=0) < 0 or not is_bytes or data.shape != (needed,):
            raise KernelError(f"{element} of shape {shape} takes a flat array of {needed} uint8")

    @property
    def dtype(self) -> np.dtype[Any]:
        return dtype_of(self.element)

    def reshape(self, shape: tuple[int, ...]) -> "RawArray":
        return RawArray(self.data, self.element, shape)

    def get(self) -> NDArray[Any]:
        """The values as a NumPy array of the matching ml_dtypes type."""
        codes = to_numpy(self.data)
        if self.element.packed:
            size, width = math.prod(self.shape), self.element.bits
            bits = np.unpackbits(codes, count=size * width, bitorder="little")
            codes = np.packbits(bits.reshape(size, width), axis=1, bitorder="little")
        return codes.view(self.dtype).reshape(self.shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.get(), dtype)

    def __repr__(self) -> str:
        return f"RawArray({self.element}, shape={self.shape})"


def pack(array: NDArray[Any]) -> NDArray[np.uint8]:
    """An array's bytes as ONNX lays them out."""
    element = element_of(array.dtype)
    codes = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
    if not element.packed:
        return codes
    bits = np.unpackbits(codes[:, np.newaxis], axis=1, count=element.bits, bitorder="little")
    return np.packbits(bits, bitorder="little")


def to_numpy(array: Any) -> NDArray[Any]:
    """A NumPy, CuPy, raw or DLPack array, or a list, as a NumPy array on the host."""
    if type(array) is np.ndarray:
        return array
    try:
        if hasattr(array, "get"):
            return np.asarray(array.get())
        if hasattr(array, "__dlpack__") and not isinstance(array, np.ndarray):
            on_host = array.__dlpack_device__()[0] == 1
            return np.from_dlpack(array) if on_host else np.from_dlpack(array, device="cpu")
        return np.asarray(array)
    except (BufferError, TypeError, ValueError) as error:
        raise unusable(array, error) from None


def unusable(value: Any, cause: Exception) -> KernelError:
    return KernelError(
        f"cannot take this {type(value).__name__} as an array ({cause})."
        " For a type that DLPack cannot carry, wrap its bytes in a gapfill.runtime.RawArray."
    )
