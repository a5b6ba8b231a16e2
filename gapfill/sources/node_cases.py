"""Reads ONNX's node tests of a few operators.

onnx builds its cases as it imports their modules, which takes several seconds for all of them and
can be asked for only once a process. So only the modules of the operators wanted are imported.
"""

import importlib
import warnings
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.backend.test.case.node as node_tests

from gapfill.core.cases import NodeCase, Tensor
from gapfill.core.elements import ELEMENTS_BY_CODE
from gapfill.core.schemas import Default

MAX_VALUES = 2000  # in one case; a larger one would drown the source file that it is written into


class _NotPlainError(Exception):
    """The case is large, or needs a graph, a sequence, a string or a tensor attribute."""


def read_node_cases(ops: Collection[str]) -> list[NodeCase]:
    """The small cases of these operators that hold only numeric tensors and plain attributes."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        for module in _modules(ops):
            importlib.import_module(module)
    cases = []
    # The public `collect_testcases` and `load_model_tests` return this very list, but first import
    # every module: 5 to 6 s, even for one operator.
    for case in node_tests._NodeTestCases:
        nodes = list(case.model.graph.node) if case.model else []
        if len(nodes) == 1 and nodes[0].op_type in ops and "_expanded" not in case.name:
            try:
                cases.append(_case(case))
            except _NotPlainError:
                continue
    return cases


def _modules(ops: Collection[str]) -> Iterator[str]:
    """A module is named after its operator, or after the start of it: `instancenorm`, `if_`."""
    folder = Path(node_tests.__file__).parent
    for path in sorted(folder.rglob("[a-z]*.py")):
        stem = path.stem.replace("_", "")
        named = [op for op in ops if op.lower().startswith(stem) or stem.startswith(op.lower())]
        if any(f'"{op}"' in path.read_text(encoding="utf-8") for op in named):
            yield ".".join([node_tests.__name__, *path.relative_to(folder).with_suffix("").parts])


def _case(case: Any) -> NodeCase:
    graph, (inputs, outputs) = case.model.graph, case.data_sets[0]
    node = graph.node[0]
    opsets = {each.domain: each.version for each in case.model.opset_import}
    result = NodeCase(
        case.name,
        node.op_type,
        opsets.get(node.domain, 0),
        {each.name: _attribute(each) for each in node.attribute},
        _tensors(node.input, graph.input, inputs),
        _tensors(node.output, graph.output, outputs),
        case.rtol,
        case.atol,
    )
    if sum(len(tensor.values) for tensor in result.tensors) > MAX_VALUES:
        raise _NotPlainError
    return result


def _attribute(attribute: onnx.AttributeProto) -> Default:
    value = onnx.helper.get_attribute_value(attribute)
    items = [each.decode() if isinstance(each, bytes) else each for each in _listed(value)]
    if not items or not all(isinstance(each, int | float | str) for each in items):
        raise _NotPlainError
    return tuple(items) if isinstance(value, list) else items[0]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _tensors(
    names: Sequence[str], infos: Sequence[onnx.ValueInfoProto], values: Sequence[Any]
) -> tuple[Tensor | None, ...]:
    tensors = {info.name: _tensor(info, value) for info, value in zip(infos, values, strict=False)}
    if any(name and name not in tensors for name in names):
        raise _NotPlainError
    return tuple(tensors.get(name) for name in names)


def _tensor(info: onnx.ValueInfoProto, value: Any) -> Tensor:
    element = ELEMENTS_BY_CODE.get(info.type.tensor_type.elem_type)
    if element is None or element.kind == "complex":
        raise _NotPlainError
    is_proto = isinstance(value, onnx.TensorProto)
    array = onnx.numpy_helper.to_array(value) if is_proto else np.asarray(value)
    if array.size > MAX_VALUES or array.dtype.name != element.numpy:
        raise _NotPlainError
    wide = array.astype(np.float64) if element.kind == "float" else array
    return Tensor(info.name, element.name, array.shape, tuple(wide.ravel().tolist()))
