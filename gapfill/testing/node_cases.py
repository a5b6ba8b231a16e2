"""ONNX's node tests, as far as a registry covers them."""

import warnings
from typing import Any

import onnx
import onnx.backend.test.loader
import onnx.numpy_helper

from gapfill.runtime import KernelError, NoKernelError, Registry
from gapfill.runtime.graph import PreparedModel, bind_nodes
from gapfill.testing.values import assert_close


def node_cases(registry: Registry) -> list[Any]:
    """The single-node cases whose operator, version and types are registered."""
    with warnings.catch_warnings(action="ignore"):
        cases = onnx.backend.test.loader.load_model_tests(kind="node")
    return [case for case in cases if case.model and _is_covered(registry, case.model)]


def check_node_case(case: Any, prepared: PreparedModel) -> None:
    for inputs, outputs in case.data_sets:
        results = prepared.run([_array(value) for value in inputs])
        for actual, expected in zip(results, outputs, strict=True):
            assert_close(actual, _array(expected), case.rtol, case.atol)


def _is_covered(registry: Registry, model: onnx.ModelProto) -> bool:
    if len(model.graph.node) != 1:
        return False
    try:
        return bool(bind_nodes(registry, model, {}))
    except NoKernelError:
        return False
    except KernelError:
        return True  # a refused attribute must fail the test, not hide it


def _array(value: Any) -> Any:
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value
