"""Python numbers and lists, where a tensor is expected."""

import numbers
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gapfill.core.elements import ELEMENTS, Element
from gapfill.runtime.arrays import dtype_of
from gapfill.runtime.errors import KernelError

LITERALS = frozenset({bool, int, float, complex, list, tuple})


def literal_array(
    name: str, value: Any, element: Element | None, real: Element = ELEMENTS["float"]
) -> NDArray[Any]:
    """`value` in the type `element`. Without one, it is bool, int64, `real` or complex128."""
    members = list(_members(value))
    # A plan is found again by the value's repr, which for an array is rounded and cut short.
    if not all(isinstance(member, numbers.Complex | np.bool_) for member in members):
        raise KernelError(f"{name} cannot be {value!r:.80}: a list may hold only numbers")
    try:
        shape = np.shape(value)
    except ValueError:
        raise KernelError(f"{name} cannot be {value!r:.80}: its rows differ in length") from None
    exact = [member.item() if isinstance(member, np.generic) else member for member in members]
    element = element or _default_element(set(map(type, exact)), real)
    # Left to itself, NumPy would take 64-bit integers through float64.
    widest = {"float": "float64", "complex": "complex128", "uint": "uint64"}.get(element.kind)
    try:
        with np.errstate(all="ignore"):
            array = np.array(exact, widest or "int64").astype(dtype_of(element))
        fits = element.kind in ("float", "complex") or array.tolist() == exact
    except (OverflowError, TypeError, ValueError):
        fits = False
    if not fits:
        raise KernelError(f"{name} is {element}, which cannot hold {value!r:.80}")
    return array.reshape(shape)


def _members(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        for member in value:
            yield from _members(member)
    else:
        yield value


def _default_element(types: set[type], real: Element) -> Element:
    if complex in types:
        return ELEMENTS["complex128"]
    if types and types <= {bool, int}:
        return ELEMENTS["int64" if int in types else "bool"]
    return real
