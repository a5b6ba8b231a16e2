"""Writes Python expressions for templates, wrapped as a formatter would wrap them."""

import builtins
import json
import keyword
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

_WIDTH = 100
_INDENT = "    "


@dataclass(frozen=True)
class Code:
    """Text that stands in an expression as it is, such as a name."""

    text: str


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple[Any, ...] = ()
    keywords: Mapping[str, Any] = field(default_factory=dict)


def call(function: str, /, *arguments: Any, **keywords: Any) -> Call:
    """A call. Keywords that are false or empty are left out."""
    return Call(function, arguments, {name: value for name, value in keywords.items() if value})


def module_name(op: str) -> str:
    """`lp_pool` for LpPool, but `if_op` for If and `range_op` for Range."""
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", "_", op).lower()
    return f"{name}_op" if keyword.iskeyword(name) or name in vars(builtins) else name


def expression(value: Any, depth: int = 0, before: str = "", after: str = "") -> str:
    """`value` between two texts: on one line if that fits at this depth, else a member a line."""
    indent = _INDENT * depth
    line = f"{indent}{before}{_flat(value)}{after}"
    opening, members, closing = _parts(value)
    if len(line) <= _WIDTH or not members:
        return line
    lines = [expression(member, depth + 1, label, ",") for label, member in members]
    return "\n".join([f"{indent}{before}{opening}", *lines, f"{indent}{closing}{after}"])


def _flat(value: Any) -> str:
    opening, members, closing = _parts(value)
    inside = ", ".join(label + _flat(member) for label, member in members)
    comma = "," if isinstance(value, tuple) and len(value) == 1 else ""
    return f"{opening}{inside}{comma}{closing}"


def _parts(value: Any) -> tuple[str, list[tuple[str, Any]], str]:
    """The opening text, the members with their labels, and the closing text."""
    match value:
        case Code(text):
            return text, [], ""
        case Call(function, arguments, keywords):
            labelled = [(f"{name}=", member) for name, member in keywords.items()]
            return f"{function}(", [("", member) for member in arguments] + labelled, ")"
        case dict():
            return "{", [(f"{_flat(key)}: ", member) for key, member in value.items()], "}"
        case list():
            return "[", [("", member) for member in value], "]"
        case tuple():
            return "(", [("", member) for member in value], ")"
        case str():
            return json.dumps(value), [], ""
        case float() if float(np.float32(value)) == value:
            shortest = repr(float(str(np.float32(value))))  # 0.2, as ONNX's authors wrote it
            return shortest.replace("e+", "e"), [], ""
    return repr(value), [], ""
