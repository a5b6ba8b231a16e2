"""ONNX's node tests, as far as a registry covers them."""

import warnings
from collections.abc import Collection
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
import onnx
import onnx.backend.test.loader
import onnx.numpy_helper
import pytest
from numpy.typing import NDArray

from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.runtime import KernelError, NoKernelError, Registry
from gapfill.runtime.arrays import element_of
from gapfill.runtime.graph import PreparedModel, bind_nodes
from gapfill.sources.onnx_defs import load_history
from gapfill.testing.values import assert_close


def node_cases(registry: Registry) -> list[Any]:
    """The single-node cases whose operator, version and types are registered."""
    return [case for case in _single_node_cases() if _is_covered(registry, case.model)]


def own_cases(
    registry: Registry, op: str, versions: Collection[int], domain: str = ONNX_DOMAIN
) -> list[Any]:
    """An operator's cases at these versions. Those of a version with no kernel stay in, to fail."""
    cases = []
    for case in _single_node_cases():
        if case.model.graph.node[0].op_type != op:
            continue
        opsets = {entry.domain or ONNX_DOMAIN: entry.version for entry in case.model.opset_import}
        schema = load_history().at(domain, op, opsets.get(domain, 0))
        if schema and schema.version in versions:
            has_kernel = _has_kernel(registry, op, schema.version, domain)
            cases += [case] if not has_kernel or _is_covered(registry, case.model) else []
    return cases


def require_kernel(registry: Registry, op: str, version: int, domain: str = ONNX_DOMAIN) -> None:
    if not _has_kernel(registry, op, version, domain):
        pytest.fail(
            f"{op}-{version} is not implemented. Write its kernel, list {version} under `versions`"
            f" in its family.yaml, and run `gapfill generate {op}`.",
            pytrace=False,
        )


def check_node_case(case: Any, prepared: PreparedModel) -> None:
    for inputs, outputs in case.data_sets:
        arrays = [_array(value) for value in inputs]
        for actual, expected in zip(prepared.run(arrays), map(_array, outputs), strict=True):
            if case.model.graph.node[0].op_type in ("Cast", "CastLike"):
                expected = np.where(_does_not_fit(arrays[0], expected.dtype), actual, expected)
            assert_close(actual, expected, case.rtol, case.atol)


def _does_not_fit(source: NDArray[Any], target: np.dtype[Any]) -> NDArray[np.bool_]:
    """Floats that the target has no value for. ONNX's cases hold what ml_dtypes makes of them."""
    to = element_of(target)
    if element_of(source.dtype).kind != "float" or to.kind not in ("float", "int", "uint"):
        return np.zeros(source.shape, bool)
    values = source.astype(np.float64)
    if to.kind == "float":
        return np.isnan(values) & to.packed  # only the packed floats lack a NaN
    limits = ml_dtypes.iinfo(target)  # type: ignore[no-untyped-call]
    return ~((values >= int(limits.min)) & (values <= int(limits.max)))


@cache
def _single_node_cases() -> list[Any]:
    with warnings.catch_warnings(action="ignore"):
        cases = onnx.backend.test.loader.load_model_tests(kind="node")
    return [case for case in cases if case.model and len(case.model.graph.node) == 1]


def _has_kernel(registry: Registry, op: str, version: int, domain: str) -> bool:
    try:
        return any(each.serves(version) for each in registry.operator(op, domain).registrations)
    except NoKernelError:
        return False


def _is_covered(registry: Registry, model: onnx.ModelProto) -> bool:
    try:
        return bool(bind_nodes(registry, model, {}))
    except NoKernelError:
        return False
    except KernelError:
        return True  # a refused attribute must fail the test, not hide it


def _array(value: Any) -> Any:
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value
