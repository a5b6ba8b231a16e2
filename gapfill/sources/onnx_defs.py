"""The schema history of the installed onnx."""

from functools import cache
from typing import Any

import onnx
import onnx.defs
import onnx.helper

from gapfill.core.elements import short_type
from gapfill.core.schemas import ONNX_DOMAIN, Attribute, History, Parameter, Schema


@cache
def load_history() -> History:
    operators: dict[str, dict[str, tuple[Schema, ...]]] = {}
    definitions = onnx.defs.get_all_schemas_with_history()
    for definition in sorted(definitions, key=lambda d: (d.domain, d.name, d.since_version)):
        schema = _schema(definition)
        by_name = operators.setdefault(schema.domain, {})
        by_name[schema.op] = (*by_name.get(schema.op, ()), schema)
    opsets = {
        domain or ONNX_DOMAIN: newest
        for domain, (_, newest) in sorted(onnx.defs.C.schema_version_map().items())
    }
    return History(onnx.__version__, opsets, operators)


def attribute_value(proto: onnx.AttributeProto) -> Any:
    """An attribute's value with text for bytes and tuples for lists; None if it has none."""
    return _plain(onnx.helper.get_attribute_value(proto))


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_plain, value))
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def _schema(definition: Any) -> Schema:
    return Schema(
        domain=definition.domain or ONNX_DOMAIN,
        op=definition.name,
        version=definition.since_version,
        doc=definition.doc or "",
        inputs=tuple(map(_parameter, definition.inputs)),
        outputs=tuple(map(_parameter, definition.outputs)),
        attributes={name: _attribute(a) for name, a in sorted(definition.attributes.items())},
        types={
            constraint.type_param_str: _types(tuple(constraint.allowed_type_strs))
            for constraint in definition.type_constraints
        },
        deprecated=definition.deprecated,
        has_function=definition.has_function or definition.has_context_dependent_function,
    )


@cache
def _types(spellings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(short_type, spellings))


def _parameter(formal: Any) -> Parameter:
    option = formal.option.name.lower()
    arity = (formal.min_arity, formal.is_homogeneous) if option == "variadic" else ()
    return Parameter(formal.name, short_type(formal.type_str), option, formal.description, *arity)


def _attribute(formal: Any) -> Attribute:
    default = attribute_value(formal.default_value)
    kind = formal.type.name.lower()
    return Attribute(formal.name, kind, formal.required, default, formal.description)
