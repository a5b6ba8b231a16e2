"""ONNX's operator schemas as plain values, and their history."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from gapfill.core.versions import schema_version

ONNX_DOMAIN = "ai.onnx"

Default = int | float | str | tuple[int | float | str, ...] | None


@dataclass(frozen=True, slots=True)
class Parameter:
    """An input or output. `type` is a type variable such as `T`, or one type such as `int64`."""

    name: str
    type: str
    option: Literal["single", "optional", "variadic"]
    description: str
    fewest: int = 1  # how many values a variadic parameter takes at least
    homogeneous: bool = True  # whether they must share one type


@dataclass(frozen=True, slots=True)
class Attribute:
    """`type` is ONNX's attribute type in lower case: `int`, `floats`, `tensor` and so on."""

    name: str
    type: str
    required: bool
    default: Default
    description: str


@dataclass(frozen=True, slots=True)
class Schema:
    """One version of one operator."""

    domain: str
    op: str
    version: int
    doc: str
    inputs: tuple[Parameter, ...]
    outputs: tuple[Parameter, ...]
    attributes: Mapping[str, Attribute]
    types: Mapping[str, frozenset[str]]  # what each type variable allows
    deprecated: bool
    has_function: bool

    def __str__(self) -> str:
        return f"{self.op}-{self.version}"


@dataclass(frozen=True, slots=True)
class History:
    """Every schema of one onnx release."""

    onnx: str
    opsets: Mapping[str, int]  # the newest opset of each domain
    operators: Mapping[str, Mapping[str, tuple[Schema, ...]]]  # by domain and name, oldest first

    def schemas(self, domain: str, op: str) -> tuple[Schema, ...]:
        """An operator's schemas, oldest first; none if onnx does not define it."""
        return self.operators.get(domain, {}).get(op, ())

    def at(self, domain: str, op: str, opset: int) -> Schema | None:
        """The schema that a node gets in a model at `opset`."""
        by_version = {schema.version: schema for schema in self.schemas(domain, op)}
        version = schema_version(by_version, opset)
        return None if version is None else by_version[version]
