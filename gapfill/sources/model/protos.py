"""Small readings of ONNX's messages that the model reader's parts share."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import onnx

from gapfill.core.elements import onnx_type, short_type
from gapfill.core.schemas import ONNX_DOMAIN

# What onnx's native code raises for a model that it cannot make sense of.
ONNX_ERRORS = (
    onnx.shape_inference.InferenceError,
    onnx.checker.ValidationError,
    onnx.defs.SchemaError,
    RuntimeError,
    ValueError,
    LookupError,
    TypeError,
    OverflowError,
)

_ELEMENT_NAMES = {code: name.lower() for name, code in onnx.TensorProto.DataType.items() if code}
_ELEMENT_CODES = {name: code for code, name in _ELEMENT_NAMES.items()}


class MalformedModelError(Exception):
    """The file parses, but breaks one of ONNX's rules."""


def text(field: str | bytes) -> str:
    """A string field. protobuf hands over bytes where one is not valid UTF-8."""
    return field if isinstance(field, str) else field.decode(errors="replace")


def domain_name(field: str | bytes) -> str:
    return text(field) or ONNX_DOMAIN


def imported_opsets(owner: onnx.ModelProto | onnx.FunctionProto) -> dict[str, int]:
    return {domain_name(entry.domain): entry.version for entry in owner.opset_import}


def opset_imports(opsets: Mapping[str, int]) -> list[onnx.OperatorSetIdProto]:
    """The inverse of `imported_opsets`."""
    return [onnx.helper.make_opsetid(proto_domain(d), version) for d, version in opsets.items()]


def proto_domain(domain: str) -> str:
    return "" if domain == ONNX_DOMAIN else domain


def subgraphs(attributes: Iterable[onnx.AttributeProto]) -> Iterator[onnx.GraphProto]:
    for attribute in attributes:
        if attribute.HasField("g"):
            yield attribute.g
        yield from attribute.graphs


def element_name(code: int) -> str | None:
    return _ELEMENT_NAMES.get(code)


def type_name(proto: onnx.TypeProto) -> str | None:
    """A type as gapfill spells it, or None if any part of it is undefined."""
    match proto.WhichOneof("value"):
        case "tensor_type":
            return element_name(proto.tensor_type.elem_type)
        case "sparse_tensor_type":
            element = element_name(proto.sparse_tensor_type.elem_type)
            return element and f"sparse_tensor({element})"
        case "sequence_type":
            inner = type_name(proto.sequence_type.elem_type)
            return inner and f"seq({onnx_type(inner)})"
        case "optional_type":
            inner = type_name(proto.optional_type.elem_type)
            return inner and f"optional({onnx_type(inner)})"
        case "map_type":
            key, inner = element_name(proto.map_type.key_type), type_name(proto.map_type.value_type)
            return key and inner and f"map({key},{onnx_type(inner)})"
    return None


@cache
def type_proto(name: str | None) -> onnx.TypeProto:
    """The inverse of `type_name`, without a shape."""
    kind, _, inner = short_type(name or "").removesuffix(")").partition("(")
    match kind:
        case "sparse_tensor":
            return onnx.helper.make_sparse_tensor_type_proto(_ELEMENT_CODES[inner], None)
        case "seq":
            return onnx.helper.make_sequence_type_proto(type_proto(inner))
        case "optional":
            return onnx.helper.make_optional_type_proto(type_proto(inner))
        case "map":
            key, _, value = inner.partition(",")
            return onnx.helper.make_map_type_proto(_ELEMENT_CODES[key], type_proto(value.strip()))
        case _ if kind in _ELEMENT_CODES:
            return onnx.helper.make_tensor_type_proto(_ELEMENT_CODES[kind], None)
    return onnx.TypeProto()
