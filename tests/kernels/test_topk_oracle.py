"""TopK's oracle against onnxruntime's CPU provider, which leaves the order of NaNs undefined."""

import numpy as np
import onnx.helper
import onnxruntime
import pytest

from gapfill.testing import assert_same
from generated.tests import oracle_topk


def with_onnxruntime(opset, x, k, **attributes):
    element = onnx.helper.np_dtype_to_tensor_dtype(x.dtype)
    inputs = {"x": x} if opset == 1 else {"x": x, "k": np.array([k], np.int64)}
    if opset == 1:
        attributes["k"] = k
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node("TopK", list(inputs), ["values", "indices"], **attributes)],
        "topk",
        [
            onnx.helper.make_tensor_value_info(name, code, None)
            for name, code in zip(inputs, (element, onnx.TensorProto.INT64), strict=False)
        ],
        [onnx.helper.make_empty_tensor_value_info(name) for name in ("values", "indices")],
    )
    opsets = [onnx.helper.make_opsetid("", max(opset, 7))]
    model = onnx.helper.make_model(graph, opset_imports=opsets, ir_version=10)
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), providers=["CPUExecutionProvider"]
    )
    return session.run(None, inputs)


@pytest.mark.parametrize(
    ("opset", "dtype"),
    [(1, "float32"), (10, "float64"), (11, "float32"), (11, "int32"), (11, "int64")],
)
def test_the_oracle_agrees_with_onnxruntime(opset, dtype):
    rng = np.random.default_rng(opset)
    if np.dtype(dtype).kind == "f":
        pool = np.array([0.0, -0.0, np.inf, -np.inf, 1e-40, *rng.normal(size=20)], dtype)
    else:
        limits = np.iinfo(dtype)
        pool = np.array([limits.min, limits.max, limits.max - 1, *range(-9, 9)], dtype)
    for _ in range(40):
        x = rng.choice(pool, rng.choice([1, 2, 7, 40], rng.integers(1, 4)))
        attributes = {"axis": int(rng.integers(-x.ndim, x.ndim))}
        if opset >= 11:
            attributes["largest"] = int(rng.integers(2))
        k = int(rng.integers(1, x.shape[attributes["axis"]] + 1))
        expected = with_onnxruntime(opset, x, k, **attributes)
        for actual, wanted in zip(oracle_topk.topk(x, k, **attributes), expected, strict=True):
            assert_same(actual, wanted)
