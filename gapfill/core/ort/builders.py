"""Reads the type constraints in a `KernelDefBuilder` expression, and C++'s names for types."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gapfill.core.cpp.macros import call_at, split_arguments

# The first spelling of each type is the one that generated code uses.
CPP_TYPES = {
    **{name: name for name in ("bool", "float", "double", "string")},
    **{f"{sign}int{bits}_t": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)},
    "int": "int32",
    "float_t": "float",
    "double_t": "double",
    "MLFloat16": "float16",
    "BFloat16": "bfloat16",
    "Float8E4M3FN": "float8e4m3fn",
    "Float8E4M3FNUZ": "float8e4m3fnuz",
    "Float8E5M2": "float8e5m2",
    "Float8E5M2FNUZ": "float8e5m2fnuz",
    "Float8E8M0": "float8e8m0",
    "Float4E2M1x2": "float4e2m1",
    "Int4x2": "int4",
    "UInt4x2": "uint4",
    "Int2x4": "int2",
    "UInt2x4": "uint2",
}

_CONSTRAINT = re.compile(r"\.\s*TypeConstraint\b")
_BEGINNING = re.compile(r"[\s(*]*(?:\w+::)*KernelDefBuilder\b")


class Constraint(NamedTuple):
    """One `.TypeConstraint("T", types)`, and where it stands in the builder."""

    variable: str
    types: str
    start: int
    end: int


def constraints(builder: str) -> list[Constraint] | None:
    """A builder's constraints, or None if it may have some that cannot be seen from here."""
    found = list(_constraints(builder))
    if not _BEGINNING.match(builder) or None in found:
        return None
    return [each for each in found if each]


def _constraints(builder: str) -> Iterator[Constraint | None]:
    for found in _CONSTRAINT.finditer(builder):
        call = call_at(builder, found.start(), found.end(), len(builder))
        name, *types = split_arguments(builder[call.opening + 1 : call.end - 1]) if call else [""]
        variable = re.fullmatch(r'\s*"(\w+)"\s*', name)
        if call and variable:
            yield Constraint(variable[1], ",".join(types), call.start, call.end)
        else:
            yield None
