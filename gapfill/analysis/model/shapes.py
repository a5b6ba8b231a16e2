"""Tells computations on shapes from those on data.

ONNX Runtime runs the former on the CPU by choice, so a gap in them costs nothing.
"""

from collections.abc import Iterator

from gapfill.core.models import Graph, Node, Value

_MEASURING = {"Shape", "Size"}
# These make a tensor of any size from a small one.
_GROWING = {
    *("ConstantOfShape", "Expand", "Range", "Tile", "OneHot", "Pad", "Resize", "Upsample"),
    *("AffineGrid", "CenterCropPad", "Col2Im", "DFT", "MaxUnpool", "MelWeightMatrix"),
    *("BlackmanWindow", "HammingWindow", "HannWindow"),
}


def classify(graph: Graph) -> Iterator[tuple[Node, bool]]:
    """Each node, and whether it reads and writes only shapes and small constants."""
    shapes: set[Value | None] = set()
    # The lengths of shapes. Exporters size their padding and broadcasting vectors by these.
    ranks: set[Value | None] = set()
    for node in graph.nodes:
        on_shapes = _reads_shapes(node, shapes)
        if on_shapes and (node.call.op in _MEASURING or _reads_ranks(node, ranks)):
            ranks.update(() if node.call.op in _GROWING else node.outputs)
        elif on_shapes and _grows(node):
            on_shapes = False
        if on_shapes or node.call.op in _MEASURING:
            shapes.update(node.outputs)
        yield node, on_shapes


def _reads_shapes(node: Node, shapes: set[Value | None]) -> bool:
    found = False
    for value in filter(None, node.inputs):
        if value in shapes:
            found = True
        elif value.argument.constant and value.is_small:
            found = found or value.argument.type == "int64"
        else:
            return False
    return found


def _reads_ranks(node: Node, ranks: set[Value | None]) -> bool:
    variables = [value for value in node.inputs if value and not value.argument.constant]
    # Any other growing operator may take its size from a constant.
    plain = node.call.op == "ConstantOfShape" or not _grows(node)
    return plain and bool(variables) and ranks.issuperset(variables)


def _grows(node: Node) -> bool:
    if node.call.has_subgraphs:
        return True
    return node.call.op in _GROWING and not all(v.is_small for v in node.outputs if v)
