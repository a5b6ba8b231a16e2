"""Types that whole-graph inference leaves open.

It gives up on everything downstream of a foreign operator, an external tensor or a wrong shape.
Types seldom depend on those, so they are worked out here a node at a time, and never guessed.
"""

from collections.abc import Mapping
from dataclasses import replace

import onnx

from gapfill.core.models import Argument, Call, parameter_at
from gapfill.core.schemas import Parameter, Schema
from gapfill.sources.model.protos import (
    ONNX_ERRORS,
    opset_imports,
    proto_domain,
    type_name,
    type_proto,
)

Arguments = tuple[Argument | None, ...]


def complete_types(call: Call, schema: Schema, opsets: Mapping[str, int]) -> Call:
    if call.has_subgraphs or _known(call.inputs + call.outputs):
        return call  # A control-flow operator's type variable stands for several types at once.
    call = _by_constraints(call, schema)
    return call if _known(call.outputs) else _by_inference(call, schema, opsets)


def node_proto(call: Call) -> onnx.NodeProto:
    """A node that makes the call, with its arguments named after their positions."""
    return onnx.NodeProto(
        op_type=call.op,
        domain=proto_domain(call.domain),
        input=[f"in{i}" if given else "" for i, given in enumerate(call.inputs)],
        output=[f"out{i}" if given else "" for i, given in enumerate(call.outputs)],
        attribute=[onnx.AttributeProto.FromString(setting.encoded) for setting in call.settings],
    )


def definition(schema: Schema) -> onnx.defs.OpSchema:
    return onnx.defs.get_schema(schema.op, schema.version, proto_domain(schema.domain))


def _known(arguments: Arguments) -> bool:
    return all(argument.type for argument in arguments if argument)


def _by_constraints(call: Call, schema: Schema) -> Call:
    """Arguments that share a type variable share a type, and some parameters allow only one."""
    bound = {name: min(allowed) for name, allowed in schema.types.items() if len(allowed) == 1}
    bound |= {p.type: argument.type for p, argument in call.arguments(schema) if argument.type}

    def fill(parameters: tuple[Parameter, ...], arguments: Arguments) -> Arguments:
        filled = list(arguments)
        for position, argument in enumerate(arguments):
            parameter = parameter_at(parameters, position)
            if parameter and argument and not argument.type:
                fixed = parameter.type not in schema.types
                found = parameter.type if fixed else bound.get(parameter.type)
                filled[position] = argument._replace(type=found)
        return tuple(filled)

    return replace(
        call, inputs=fill(schema.inputs, call.inputs), outputs=fill(schema.outputs, call.outputs)
    )


def _by_inference(call: Call, schema: Schema, opsets: Mapping[str, int]) -> Call:
    node = node_proto(call)
    given = zip(node.input, call.inputs, strict=True)
    types = {name: type_proto(argument.type) for name, argument in given if argument}
    try:
        inferred = onnx.shape_inference.infer_node_outputs(
            definition(schema), node, types, opset_imports=opset_imports(opsets)
        )
    except ONNX_ERRORS:
        return call
    outputs = tuple(
        Argument(type_name(inferred[name])) if old and not old.type and name in inferred else old
        for name, old in zip(node.output, call.outputs, strict=True)
    )
    return replace(call, outputs=outputs)
