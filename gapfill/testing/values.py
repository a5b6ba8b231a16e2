"""Random inputs of any element type, and strict comparisons of results."""

import math
from collections.abc import Sequence
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from gapfill.core.elements import Element
from gapfill.runtime.arrays import dtype_of, element_of, to_numpy


def random_bits(rng: np.random.Generator, shape: Sequence[int], element: Element) -> NDArray[Any]:
    """Any bit patterns, NaNs among them: for operators that only move values."""
    dtype = dtype_of(element)
    limit = 2 if element.kind == "bool" else 1 << min(element.bits, 8)
    codes = rng.integers(limit, size=math.prod(shape) * dtype.itemsize, dtype=np.uint8)
    return codes.view(dtype).reshape(shape)


def random_values(
    rng: np.random.Generator,
    shape: Sequence[int],
    element: Element,
    low: float = -4,
    high: float = 4,
) -> NDArray[Any]:
    """Values from `low` to `high`, as far as an integer type reaches."""
    dtype = dtype_of(element)
    if element.kind == "bool":
        return np.asarray(rng.random(shape) < 0.5)
    if element.kind in ("int", "uint"):
        limits = ml_dtypes.iinfo(dtype)  # type: ignore[no-untyped-call]
        least, most = max(math.ceil(low), int(limits.min)), min(int(high), int(limits.max))
        return np.asarray(rng.integers(least, most, shape, endpoint=True)).astype(dtype)
    return np.asarray(rng.uniform(low, high, shape)).astype(dtype)


def assert_same(actual: Any, expected: Any) -> None:
    """The same type, shape and values, with the sign of zero. Any NaN equals any other."""
    actual, expected = _of_one_type(actual, expected)
    np.testing.assert_array_equal(_widened(actual), _widened(expected), strict=True)
    if element_of(expected.dtype).kind == "float":
        zeros = _widened(expected) == 0
        got, wanted = (np.signbit(_widened(array)[zeros]) for array in (actual, expected))
        np.testing.assert_array_equal(got, wanted, err_msg="the signs of zeros differ")


def assert_close(actual: Any, expected: Any, rtol: float, atol: float = 0) -> None:
    """The same type and shape; floats within the tolerance, and everything else exact."""
    actual, expected = _of_one_type(actual, expected)
    if element_of(expected.dtype).kind in ("float", "complex"):
        np.testing.assert_allclose(_widened(actual), _widened(expected), rtol, atol)
    else:
        assert_same(actual, expected)


def _of_one_type(actual: Any, expected: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    actual, expected = to_numpy(actual), to_numpy(expected)
    if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
        raise AssertionError(
            f"got {actual.dtype} {actual.shape}, expected {expected.dtype} {expected.shape}"
        )
    return actual, expected


def _widened(array: NDArray[Any]) -> NDArray[Any]:
    """The same values in a type that NumPy's own functions know."""
    element = element_of(array.dtype)
    with np.errstate(invalid="ignore"):
        return array.astype(np.float64) if element.kind == "float" or element.packed else array
