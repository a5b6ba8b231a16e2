"""The oracles of Pad and the reductions agree with onnxruntime's CPU provider."""

import numpy as np
import onnx
import pytest

from gapfill.testing import assert_close, assert_same
from generated.tests import oracle_pad, oracle_reduce

onnxruntime = pytest.importorskip("onnxruntime")


def run(op, *inputs, **attributes):
    feeds = {f"x{n}": np.asarray(value) for n, value in enumerate(inputs)}
    declared = [
        onnx.helper.make_tensor_value_info(
            name, onnx.helper.np_dtype_to_tensor_dtype(x.dtype), None
        )
        for name, x in feeds.items()
    ]
    node = onnx.helper.make_node(op, list(feeds), ["y"], **attributes)
    graph = onnx.helper.make_graph([node], op, declared, [onnx.ValueInfoProto(name="y")])
    opsets = [onnx.helper.make_opsetid("", 21)]
    model = onnx.helper.make_model(graph, opset_imports=opsets, ir_version=10)
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), None, ["CPUExecutionProvider"]
    )
    return session.run(None, feeds)[0]


@pytest.mark.parametrize("mode", ["constant", "reflect", "edge", "wrap"])
def test_pad(mode):
    rng = np.random.default_rng(0)
    for _ in range(10):
        x, pads = rng.random((6, 7, 8), np.float32), rng.integers(-1, 4, 6)
        assert_same(oracle_pad.pad(x, pads, mode, 2), run("Pad", x, pads, np.float32(2), mode=mode))


@pytest.mark.parametrize(
    "op", ["ReduceMax", "ReduceMin", *oracle_reduce.EXACT, *oracle_reduce.REAL]
)
@pytest.mark.parametrize("axes", [[], [1], [0, -1]])
def test_reduce(op, axes):
    x = np.random.default_rng(0).uniform(0.5, 1.5, (3, 4, 5)).astype(np.float32)
    assert_close(oracle_reduce.reduce(op, x, axes, 0), run(op, x, np.int64(axes), keepdims=0), 1e-5)


@pytest.mark.parametrize("op", ["ArgMax", "ArgMin"])
@pytest.mark.parametrize("last", [0, 1])
def test_position(op, last):
    x = np.random.default_rng(0).integers(3, size=(4, 9)).astype(np.float32)
    assert_same(
        oracle_reduce.position(op, x, 1, 1, last), run(op, x, axis=1, select_last_index=last)
    )


@pytest.mark.parametrize("op", ["GlobalMaxPool", "GlobalAveragePool", "GlobalLpPool"])
def test_global_pool(op):
    x = np.random.default_rng(0).normal(size=(2, 3, 4, 5)).astype(np.float32)
    assert_close(oracle_reduce.global_pool(op, x), run(op, x), 1e-5)
