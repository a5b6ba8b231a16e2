"""Puts nodes in running order. ONNX demands it, but runtimes and graph editors let it slide."""

from graphlib import CycleError, TopologicalSorter

import onnx

from gapfill.sources.model.protos import MalformedModelError, subgraphs


def sort_nodes(graph: onnx.GraphProto) -> set[str]:
    """Sort a graph and its subgraphs in place. Returns the names that it reads from outside."""
    nodes = list(graph.node)
    producers = {name: index for index, node in enumerate(nodes) for name in node.output if name}
    sorter: TopologicalSorter[int] = TopologicalSorter()
    read = {output.name for output in graph.output}
    for index, node in enumerate(nodes):
        names = set(node.input).union(*map(sort_nodes, subgraphs(node.attribute)))
        sorter.add(index, *sorted(producers[name] for name in names if name in producers))
        read |= names
    try:
        ordered = [nodes[index] for index in sorter.static_order()]
    except CycleError as error:
        node = nodes[error.args[1][0]]
        raise MalformedModelError(f"node {node.name or node.op_type!r} feeds itself") from None
    del graph.node[:]
    graph.node.extend(ordered)
    given = {entry.name for entry in graph.input} | {entry.name for entry in graph.initializer}
    return read - given - set(producers)
