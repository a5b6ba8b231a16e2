"""A model as plain values: what decides its nodes' kernels, and nothing of its weights."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gapfill.core.schemas import Default, Parameter, Schema

# A tensor of at most this many elements may be a shape. ONNX Runtime draws the same line.
SMALL_TENSOR = 100

Shape = tuple[int, ...]  # with -1 for a dynamic dimension


class Argument(NamedTuple):
    """An input or output of a node. A `type` of None could not be inferred."""

    type: str | None
    constant: bool = False


class Setting(NamedTuple):
    """An attribute of a node. `value` is None for a tensor, a graph or a type."""

    name: str
    value: Default
    encoded: bytes  # as ONNX stores it, from which a function body is built


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """All that decides a node's kernel. None stands for an argument that is left out.

    Nodes that are alike share one instance, so a large model needs few decisions.
    """

    domain: str
    op: str
    inputs: tuple[Argument | None, ...]
    outputs: tuple[Argument | None, ...]
    settings: tuple[Setting, ...] = ()
    has_subgraphs: bool = False
    # The input shapes of one of its nodes, all of which have these ranks. Some function bodies
    # cannot be built without them.
    shapes: tuple[Shape | None, ...] = ()

    def arguments(self, schema: Schema) -> Iterator[tuple[Parameter, Argument]]:
        """Each given input, then each output, with the schema's parameter that it fills."""
        for formal, actual in ((schema.inputs, self.inputs), (schema.outputs, self.outputs)):
            for position, argument in enumerate(actual):
                parameter = parameter_at(formal, position)
                if parameter and argument:
                    yield parameter, argument


def parameter_at(parameters: tuple[Parameter, ...], position: int) -> Parameter | None:
    """The parameter that takes the argument at `position`. A variadic one takes all the rest."""
    if position < len(parameters):
        return parameters[position]
    return parameters[-1] if parameters and parameters[-1].option == "variadic" else None


@dataclass(frozen=True, slots=True, eq=False)
class Value:
    """A tensor, sequence or map that flows between nodes."""

    argument: Argument
    shape: Shape | None = None

    @property
    def least_elements(self) -> int:
        """With each dynamic dimension taken as 1; 0 if the shape is unknown."""
        return 0 if self.shape is None else math.prod(size for size in self.shape if size >= 0)

    @property
    def is_small(self) -> bool:
        static = self.shape is not None and all(size >= 0 for size in self.shape)
        return static and self.least_elements <= SMALL_TENSOR


class Node(NamedTuple):
    name: str
    call: Call
    inputs: tuple[Value | None, ...]
    outputs: tuple[Value | None, ...]
    # What a control-flow node hands to its subgraphs, and what it takes back from them.
    subgraph_inputs: tuple[Value, ...] = ()
    subgraph_outputs: tuple[Value, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Graph:
    """Nodes in running order, those of subgraphs and model-local functions among them.

    Constant nodes are left out: a runtime turns them into initializers.
    """

    inputs: tuple[Value | None, ...]
    outputs: tuple[Value | None, ...]
    nodes: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Model:
    file: str
    ir_version: int
    opsets: Mapping[str, int]
    graph: Graph


# The body that ONNX defines for a call of a schema in a model with these opsets, if it has one.
# Its inputs and outputs stand at the positions of the call's.
FunctionBodies = Callable[[Call, Schema, Mapping[str, int]], Graph | None]
