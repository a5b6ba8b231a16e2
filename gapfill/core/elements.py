"""The one table of ONNX's element types, and how gapfill spells a type.

A tensor type is spelled by its element alone: `float` for ONNX's `tensor(float)`. Every other type
keeps ONNX's spelling, such as `seq(tensor(float))`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal["bool", "int", "uint", "float", "complex"]
Types = Mapping[str, frozenset[str]]  # by type variable; one that is left out is unconstrained


@dataclass(frozen=True, slots=True, eq=False)
class Element:
    """A fixed-size element type. There is one instance a type, so identity is equality."""

    name: str
    code: int  # in onnx.TensorProto.DataType
    kind: Kind
    bits: int
    numpy: str  # the dtype's name in NumPy or ml_dtypes
    c: str  # the type's name in kernels

    @property
    def packed(self) -> bool:
        """Whether elements share bytes, the first in the lowest bits."""
        return self.bits < 8

    def nbytes(self, count: int) -> int:
        return (count * self.bits + 7) // 8

    def __repr__(self) -> str:
        return self.name


ELEMENTS = {
    element.name: element
    for element in (
        Element("bool", 9, "bool", 8, "bool", "bool"),
        Element("int2", 26, "int", 2, "int2", "i2"),
        Element("int4", 22, "int", 4, "int4", "i4"),
        Element("int8", 3, "int", 8, "int8", "i8"),
        Element("int16", 5, "int", 16, "int16", "i16"),
        Element("int32", 6, "int", 32, "int32", "i32"),
        Element("int64", 7, "int", 64, "int64", "i64"),
        Element("uint2", 25, "uint", 2, "uint2", "u2"),
        Element("uint4", 21, "uint", 4, "uint4", "u4"),
        Element("uint8", 2, "uint", 8, "uint8", "u8"),
        Element("uint16", 4, "uint", 16, "uint16", "u16"),
        Element("uint32", 12, "uint", 32, "uint32", "u32"),
        Element("uint64", 13, "uint", 64, "uint64", "u64"),
        Element("float4e2m1", 23, "float", 4, "float4_e2m1fn", "f4e2m1"),
        Element("float6e2m3", 27, "float", 6, "float6_e2m3fn", "f6e2m3"),
        Element("float6e3m2", 28, "float", 6, "float6_e3m2fn", "f6e3m2"),
        Element("float8e4m3fn", 17, "float", 8, "float8_e4m3fn", "f8e4m3fn"),
        Element("float8e4m3fnuz", 18, "float", 8, "float8_e4m3fnuz", "f8e4m3fnuz"),
        Element("float8e5m2", 19, "float", 8, "float8_e5m2", "f8e5m2"),
        Element("float8e5m2fnuz", 20, "float", 8, "float8_e5m2fnuz", "f8e5m2fnuz"),
        Element("float8e8m0", 24, "float", 8, "float8_e8m0fnu", "f8e8m0"),
        Element("bfloat16", 16, "float", 16, "bfloat16", "bf16"),
        Element("float16", 10, "float", 16, "float16", "f16"),
        Element("float", 1, "float", 32, "float32", "float"),
        Element("double", 11, "float", 64, "float64", "double"),
        Element("complex64", 14, "complex", 64, "complex64", "c64"),
        Element("complex128", 15, "complex", 128, "complex128", "c128"),
    )
}
ELEMENTS_BY_CODE = {element.code: element for element in ELEMENTS.values()}
_RANK = {name: rank for rank, name in enumerate(ELEMENTS)}
_MAP = re.compile(r"map\((\w+), ?(\w+)\)")


def short_type(onnx_spelling: str) -> str:
    """`float` for `tensor(float)`; any other type as it is, but for a map's value."""
    if onnx_spelling.startswith("tensor(") and onnx_spelling.endswith(")"):
        return onnx_spelling[len("tensor(") : -1]
    # onnx writes map(int64, float) for what ONNX Runtime writes as map(int64,tensor(float)).
    return _MAP.sub(r"map(\1,tensor(\2))", onnx_spelling)


def onnx_type(name: str) -> str:
    """The inverse of `short_type`."""
    return name if "(" in name else f"tensor({name})"


def united(all_types: Iterable[Types]) -> dict[str, frozenset[str]]:
    """For each variable, the types that any of them lists."""
    union: dict[str, frozenset[str]] = {}
    for types in all_types:
        union |= {name: listed.union(union.get(name, ())) for name, listed in types.items()}
    return union


def shared_union(all_types: Sequence[Types]) -> dict[str, frozenset[str]]:
    """What they accept together: a variable that one of them leaves out is unconstrained."""
    union = united(all_types)
    return {name: union[name] for name in union if all(name in types for types in all_types)}


def narrowed(types: Types, limits: Types) -> dict[str, frozenset[str]]:
    """Those of `types` that `limits` accepts."""
    return {name: listed & limits.get(name, listed) for name, listed in types.items()}


def sorted_types(names: Iterable[str]) -> list[str]:
    """Types in the table's order, narrow to wide within a kind, then the rest by name."""
    return sorted(names, key=lambda name: (_RANK.get(name, len(_RANK)), "(" in name, name))
