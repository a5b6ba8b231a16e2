"""Inlines a model's own functions, and builds the bodies that ONNX defines for its operators."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

import onnx
import onnx.inliner

from gapfill.core.errors import InputError
from gapfill.core.models import Call, Graph
from gapfill.core.schemas import ONNX_DOMAIN, Schema
from gapfill.sources.model.graph import read_graph
from gapfill.sources.model.protos import (
    ONNX_ERRORS,
    MalformedModelError,
    domain_name,
    imported_opsets,
    opset_imports,
    subgraphs,
    text,
    type_proto,
)
from gapfill.sources.model.types import definition, node_proto
from gapfill.sources.onnx_defs import load_history

MAX_INLINED_NODES = 1_000_000
MAX_DEPTH = 64  # of functions and subgraphs together
_NODE_BYTES = 1024  # a larger node counts as several, since inlining copies its attributes

_Name = tuple[str, str, str]  # domain, name and overload
_Variant = tuple[_Name, frozenset[str]]  # a function, and the attributes that a call sets


def inline_local_functions(
    model: onnx.ModelProto, native: Collection[tuple[str, str]]
) -> onnx.ModelProto:
    history = load_history()
    functions = {
        (domain, text(function.name), text(function.overload)): function
        for function in model.functions
        if (domain := domain_name(function.domain), text(function.name)) not in native
        and not history.schemas(domain, text(function.name))
    }
    del model.functions[:]
    if not functions:
        return model
    if _Expansion(functions).size(model.graph.node, 0).nodes > MAX_INLINED_NODES:
        raise InputError(f"has functions that expand to over {MAX_INLINED_NODES:,} nodes")

    # ONNX Runtime reads a function's nodes at the model's opsets, whatever the function imports.
    opsets = imported_opsets(model)
    for function in functions.values():
        opsets = imported_opsets(function) | opsets
    for owner in (model, *functions.values()):
        del owner.opset_import[:]
        owner.opset_import.extend(opset_imports(opsets))
    variants: dict[_Variant, onnx.FunctionProto] = {}
    _pass_defaults(model.graph.node, frozenset(), functions, variants)
    model.functions.extend(variants.values())
    try:
        inlined = onnx.inliner.inline_local_functions(model)
    except ONNX_ERRORS as error:
        raise MalformedModelError(f"its functions cannot be inlined ({error})") from None
    del inlined.functions[:]
    return inlined


def function_body(call: Call, schema: Schema, opsets: Mapping[str, int]) -> Graph | None:
    """The nodes that ONNX Runtime puts in place of a call that no provider takes, if any."""
    if not schema.has_function:
        return None
    node = node_proto(call)
    try:
        function = _function(node, call, schema, opsets)
        if function is None:
            return None
        formal = definition(schema).attributes.items()
        function.attribute_proto.extend(
            onnx.helper.make_attribute(name, onnx.helper.get_attribute_value(each.default_value))
            for name, each in formal
            if each.default_value.type
        )
        node.domain = function.domain = "gapfill"
        function.name = node.op_type
        inputs, outputs = (
            [
                onnx.ValueInfoProto(name=name, type=type_proto(argument and argument.type))
                for name, argument in zip(names, arguments, strict=True)
            ]
            for names, arguments in ((node.input, call.inputs), (node.output, call.outputs))
        )
        model = onnx.ModelProto(
            ir_version=onnx.IR_VERSION,
            opset_import=opset_imports({**opsets, node.domain: 1}),
            graph=onnx.GraphProto(node=[node], input=inputs, output=outputs),
            functions=[function],
        )
        return read_graph(inline_local_functions(model, ()))
    except (MalformedModelError, InputError, *ONNX_ERRORS):
        return None


def _function(
    node: onnx.NodeProto, call: Call, schema: Schema, opsets: Mapping[str, int]
) -> onnx.FunctionProto | None:
    defined: Any = definition(schema)
    opset = opsets[schema.domain]
    if built := [v for v in defined.context_dependent_function_opset_versions if v <= opset]:
        types = [each.SerializeToString() for each in _input_types(call)]
        encoded = defined.get_context_dependent_function_with_opset_version(
            max(built), node.SerializeToString(), types
        )
        return onnx.FunctionProto.FromString(encoded) if encoded else None
    written = max((v for v in defined.function_opset_versions if v <= opset), default=None)
    if written is None:
        return None
    function = onnx.FunctionProto.FromString(defined.get_function_with_opset_version(written))
    # A fixed body lapses once an operator in it gets a new version: Swish-24's does at opset 25.
    at = load_history().at
    lapsed = schema.domain == ONNX_DOMAIN and any(
        at(ONNX_DOMAIN, inner.op_type, written) is not at(ONNX_DOMAIN, inner.op_type, opset)
        for inner in function.node
    )
    return None if lapsed else function


def _input_types(call: Call) -> Iterator[onnx.TypeProto]:
    for position, given in enumerate(call.inputs):
        proto = type_proto(given and given.type)
        shape = call.shapes[position] if position < len(call.shapes) else None
        if shape is not None and proto.HasField("tensor_type"):
            dims = [size if size >= 0 else None for size in shape]
            proto = onnx.helper.make_tensor_type_proto(proto.tensor_type.elem_type, dims)
        yield proto


def _callee(node: onnx.NodeProto) -> _Name:
    return domain_name(node.domain), text(node.op_type), text(node.overload)


def _pass_defaults(
    nodes: Iterable[onnx.NodeProto],
    in_scope: frozenset[str],
    functions: Mapping[_Name, onnx.FunctionProto],
    variants: dict[_Variant, onnx.FunctionProto],
) -> None:
    """Spell out each call's default attributes, which onnx's inliner would drop.

    A default also applies where a call forwards an attribute that its own caller left unset. So
    a function is copied into `variants` for each set of attributes that it is called with.
    """
    for node in nodes:
        unset = [a for a in node.attribute if a.ref_attr_name and a.ref_attr_name not in in_scope]
        for attribute in unset:
            node.attribute.remove(attribute)
        if function := functions.get(_callee(node)):
            given = {attribute.name for attribute in node.attribute}
            node.attribute.extend(a for a in function.attribute_proto if a.name not in given)
            key = _callee(node), frozenset(attribute.name for attribute in node.attribute)
            if key not in variants:
                variants[key] = variant = deepcopy(function)
                variant.overload = f"variant{len(variants)}"
                _pass_defaults(variant.node, key[1], functions, variants)
            node.overload = variants[key].overload
        for graph in subgraphs(node.attribute):
            _pass_defaults(graph.node, in_scope, functions, variants)


class _Size(NamedTuple):
    nodes: int = 0
    depth: int = 0
    references: int = 0  # how many times an attribute of the caller may be copied in


class _Expansion:
    """Measures what inlining would produce, without doing it."""

    def __init__(self, functions: Mapping[_Name, onnx.FunctionProto]) -> None:
        self._functions = functions
        self._sizes: dict[_Name, _Size | None] = {}

    def size(self, nodes: Iterable[onnx.NodeProto], depth: int) -> _Size:
        _check_depth(depth)
        total = deepest = references = 0
        for node in nodes:
            callee = _callee(node)
            attributes = list(node.attribute)
            body = _Size(1, 0, 1)
            if callee in self._functions:
                body = self._function(callee, depth + 1)
                attributes += self._functions[callee].attribute_proto
            graphs = [self.size(graph.node, depth + 1) for graph in subgraphs(attributes)]
            bulk = sum(attribute.ByteSize() for attribute in attributes) // _NODE_BYTES
            passed = sum(bool(attribute.ref_attr_name) for attribute in attributes)
            total += max(body.nodes, 1) + body.references * (bulk + sum(g.nodes for g in graphs))
            references += body.references * (passed + sum(graph.references for graph in graphs))
            deepest = max(deepest, body.depth + max((g.depth for g in graphs), default=0))
        _check_depth(depth + deepest)
        limit = MAX_INLINED_NODES + 1
        return _Size(min(total, limit), deepest + 1, min(references, limit))

    def _function(self, name: _Name, depth: int) -> _Size:
        if name not in self._sizes:
            self._sizes[name] = None
            self._sizes[name] = self.size(self._functions[name].node, depth)
        size = self._sizes[name]
        if size is None:
            raise MalformedModelError(f"the function {name[1]!r} is recursive, which ONNX forbids")
        return size


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"nests functions and subgraphs more than {MAX_DEPTH} deep")
