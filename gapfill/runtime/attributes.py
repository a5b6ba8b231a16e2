"""Checks a caller's attributes against a signature, and fills in the defaults."""

import numbers
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import onnx.numpy_helper

from gapfill.core.errors import suggest
from gapfill.runtime.arrays import to_numpy
from gapfill.runtime.errors import KernelError
from gapfill.runtime.literals import LITERALS, literal_array
from gapfill.runtime.signatures import Attribute, Signature

_WITHOUT_EFFECT = "consumed_inputs"  # opset 1's hint to an optimiser


def bind_attributes(signature: Signature, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every attribute that has a value, as a planner takes it. None counts as not given."""
    known = {attribute.name: attribute for attribute in signature.attributes}
    for name in given.keys() - known.keys():
        if any(name == formal.name.lower() for formal in signature.inputs):
            raise KernelError(f"{name} is an input at this version, not an attribute")
        hint = suggest(name, known) or f"Its attributes are: {', '.join(known) or 'none'}."
        raise KernelError(f"there is no attribute {name}. {hint}")
    values = {}
    for name, attribute in known.items():
        value = attribute.default if given.get(name) is None else given[name]
        if value is not None:
            values[name] = _checked(attribute, value)
        elif attribute.required:
            raise KernelError(f"the attribute {name} is required")
    values.pop(_WITHOUT_EFFECT, None)
    return values


def _checked(attribute: Attribute, value: Any) -> Any:
    convert = _CONVERTERS[attribute.type.removesuffix("s")]
    is_list = attribute.type.endswith("s")
    try:
        members = tuple(map(convert, _members(value) if is_list else [value]))
    except (TypeError, ValueError, OverflowError):
        wanted = f"a list of {attribute.type}" if is_list else f"one {attribute.type}"
        raise KernelError(f"{attribute.name} takes {wanted}, not {value!r}") from None
    for member in members:
        # A schema's own default is always legal, although GRU-1 misspells it.
        if attribute.choices and member not in (*attribute.choices, attribute.default):
            legal = ", ".join(map(repr, attribute.choices))
            raise KernelError(f"{attribute.name} must be one of {legal}, not {member!r}")
    return members if is_list else members[0]


def _members(value: Any) -> Iterable[Any]:
    if isinstance(value, str | bytes):
        raise TypeError
    return list(value)


def _int(value: Any) -> int:
    return int(value if isinstance(value, np.bool_) else np.int64(operator.index(value)))


def _float(value: Any) -> float:
    """ONNX stores float attributes in 32 bits, so a call and a model agree."""
    if not isinstance(value, numbers.Real):
        raise TypeError
    with np.errstate(over="ignore"):
        return float(np.float32(float(value)))


def _string(value: Any) -> str:
    return value if isinstance(value, str) else bytes.decode(value)


def _tensor(value: Any) -> Any:
    if isinstance(value, onnx.TensorProto):
        return onnx.numpy_helper.to_array(value)
    if type(value) in LITERALS:
        return literal_array("it", value, None)
    return to_numpy(value).copy()


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "int": _int,
    "float": _float,
    "string": _string,
    "tensor": _tensor,
}
