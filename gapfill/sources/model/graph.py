"""Turns a model's graph into typed nodes."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import onnx

from gapfill.core.models import Argument, Call, Graph, Node, Setting, Shape, Value
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.sources.model.order import sort_nodes
from gapfill.sources.model.protos import (
    ONNX_ERRORS,
    MalformedModelError,
    domain_name,
    element_name,
    imported_opsets,
    subgraphs,
    text,
    type_name,
    type_proto,
)
from gapfill.sources.model.types import complete_types
from gapfill.sources.onnx_defs import attribute_value, load_history

_Kind = onnx.AttributeProto
_PLAIN = {_Kind.INT, _Kind.INTS, _Kind.FLOAT, _Kind.FLOATS, _Kind.STRING, _Kind.STRINGS}
_CONSTANT_TYPES = {"value_int": "int64", "value_float": "float", "value_string": "string"}
_MAX_RANK = 64

_Scope = dict[str, Value | None]


class _Declared(NamedTuple):
    """What a graph says of a value: the fields of `Value`."""

    argument: Argument = Argument(None)
    shape: Shape | None = None


_UNDECLARED = _Declared()


class _UndefinedNameError(MalformedModelError):
    pass


def read_graph(model: onnx.ModelProto) -> Graph:
    try:
        return _Reader(imported_opsets(model)).read(_with_shapes(model).graph)
    except _UndefinedNameError:
        sort_nodes(model.graph)
        return _Reader(imported_opsets(model)).read(_with_shapes(model).graph)


def _with_shapes(model: onnx.ModelProto) -> onnx.ModelProto:
    with suppress(*ONNX_ERRORS):
        return onnx.shape_inference.infer_shapes(model)
    return model


class _Reader:
    def __init__(self, opsets: Mapping[str, int]) -> None:
        self._opsets = opsets
        self._history = load_history()
        self._nodes: list[Node] = []
        self._calls: dict[tuple[object, ...], Call] = {}
        self._types: dict[bytes, _Declared] = {}

    def read(self, graph: onnx.GraphProto) -> Graph:
        inputs, outputs = self._graph(graph, {"": None}, ())
        return Graph(inputs, outputs, tuple(self._nodes))

    def _graph(
        self, graph: onnx.GraphProto, scope: _Scope, passed: Sequence[Value | None]
    ) -> tuple[tuple[Value | None, ...], tuple[Value | None, ...]]:
        """Add a graph's nodes. `passed` gives the types of the inputs that declare none."""
        declared = {
            entry.name: found
            for entry in (*graph.value_info, *graph.output, *graph.input)
            if (found := self._declared(entry.type)).argument.type
        }
        local: _Scope = {e.name: Value(*declared.get(e.name, _UNDECLARED)) for e in graph.input}
        for entry, outer in zip(graph.input, passed, strict=False):
            if outer and entry.name not in declared:
                local[entry.name] = Value(Argument(outer.argument.type))
        local |= {t.name: _constant(t.data_type, t.dims) for t in graph.initializer}
        for sparse in graph.sparse_initializer:
            local[sparse.values.name] = _constant(sparse.values.data_type, sparse.dims)
        local[""] = None
        # One scope serves all graphs, so that a subgraph costs no copy of the names around it.
        own = (
            {*local, *(name for node in graph.node for name in node.output)}
            if len(scope) > 1
            else ()
        )
        hidden = {name: scope[name] for name in own if name in scope}
        scope |= local
        for node in graph.node:
            self._node(node, scope, declared)
        inputs = _look_up(scope, [entry.name for entry in graph.input])
        outputs = _look_up(scope, [entry.name for entry in graph.output])
        for name in own:
            scope.pop(name, None)
        scope |= hidden
        return inputs, outputs

    def _node(self, node: onnx.NodeProto, scope: _Scope, declared: Mapping[str, _Declared]) -> None:
        op, domain, names, attributes = node.op_type, node.domain, node.output[:], node.attribute[:]
        if op == "Constant" and domain_name(domain) == ONNX_DOMAIN:
            scope |= {name: _constant_node(attributes) for name in names if name}
            return
        inputs = _look_up(scope, node.input[:])
        outputs = [declared.get(name, _UNDECLARED) if name else None for name in names]
        handed: list[Value] = []
        returned: list[Value] = []
        graphs = list(subgraphs(attributes)) if attributes else ()
        for graph in graphs:
            given, results = self._graph(graph, scope, inputs if op in ("Loop", "Scan") else ())
            handed += filter(None, given)
            returned += filter(None, results)
            if op in ("If", "Loop", "Scan"):
                _adopt_types(outputs, results)
            _hollow_out(graph, results)

        key = (
            domain,
            op,
            tuple([value.argument if value else None for value in inputs]),
            tuple([output and output.argument for output in outputs]),
            tuple([attribute.SerializeToString() for attribute in attributes]),
            tuple([len(v.shape) if v and v.shape is not None else None for v in inputs]),
        )
        call = self._calls.get(key)
        if call is None:
            settings = tuple(map(_setting, attributes, key[4]))
            shapes = tuple(value.shape if value else None for value in inputs)
            call = Call(domain_name(domain), text(op), *key[2:4], settings, bool(graphs), shapes)
            call = self._calls[key] = self._completed(call)

        values = [
            Value(argument, output.shape) if argument and output else None
            for argument, output in zip(call.outputs, outputs, strict=True)
        ]
        scope.update(zip(names, values, strict=True))
        name = text(node.name) or f"{call.op} -> {text(names[0]) if names else ''}"
        self._nodes.append(Node(name, call, inputs, tuple(values), tuple(handed), tuple(returned)))

    def _completed(self, call: Call) -> Call:
        if call.domain not in self._opsets:
            if call.domain in self._history.operators:
                raise MalformedModelError(f"it uses {call.op!r} but has no {call.domain} opset")
            return call
        schema = self._history.at(call.domain, call.op, self._opsets[call.domain])
        return complete_types(call, schema, self._opsets) if schema else call

    def _declared(self, proto: onnx.TypeProto) -> _Declared:
        key = proto.SerializeToString()
        if key not in self._types:
            tensor = proto.tensor_type
            dims = tuple(map(_size, tensor.shape.dim[:_MAX_RANK]))
            shape = dims if tensor.HasField("shape") else None
            self._types[key] = _Declared(Argument(type_name(proto)), shape)
        return self._types[key]


def _size(dim: onnx.TensorShapeProto.Dimension) -> int:
    return dim.dim_value if dim.HasField("dim_value") else -1


def _look_up(scope: _Scope, names: Iterable[str]) -> tuple[Value | None, ...]:
    try:
        return tuple([scope[name] for name in names])
    except KeyError as error:
        raise _UndefinedNameError(f"nothing produces {text(error.args[0])!r}") from None


def _constant(element: int, dims: Sequence[int]) -> Value:
    return Value(Argument(element_name(element), True), tuple(dims[:_MAX_RANK]))


def _constant_node(attributes: Iterable[onnx.AttributeProto]) -> Value:
    for attribute in attributes:
        if attribute.name == "value":
            return _constant(attribute.t.data_type, attribute.t.dims)
        if attribute.name == "sparse_value":
            return _constant(attribute.sparse_tensor.values.data_type, attribute.sparse_tensor.dims)
        if element := _CONSTANT_TYPES.get(text(attribute.name).removesuffix("s")):
            count = len(attribute.ints) + len(attribute.floats) + len(attribute.strings)
            return Value(Argument(element, True), (count,) if count else ())
    return Value(Argument(None, True))


def _adopt_types(outputs: list[_Declared | None], results: Sequence[Value | None]) -> None:
    """A control-flow node's outputs have the types of its subgraph's last outputs."""
    for position, result in zip(reversed(range(len(outputs))), reversed(results), strict=False):
        if result and outputs[position] is _UNDECLARED:
            outputs[position] = _Declared(Argument(result.argument.type))


def _hollow_out(graph: onnx.GraphProto, results: Sequence[Value | None]) -> None:
    """Leave only the interface of a subgraph that has been read.

    A function body that wraps the subgraph, as SequenceMap's does, then adds only its own nodes.
    """
    for field in ("node", "initializer", "sparse_initializer", "value_info"):
        graph.ClearField(field)
    for index, (output, result) in enumerate(zip(graph.output, results, strict=True)):
        output.name = f"result{index}"
        output.type.CopyFrom(type_proto(result.argument.type if result else None))
        value = onnx.TensorProto(data_type=output.type.tensor_type.elem_type)
        graph.node.append(onnx.helper.make_node("Constant", [], [output.name], value=value))


def _setting(attribute: onnx.AttributeProto, encoded: bytes) -> Setting:
    plain = attribute.type in _PLAIN and not attribute.ref_attr_name
    return Setting(text(attribute.name), attribute_value(attribute) if plain else None, encoded)
