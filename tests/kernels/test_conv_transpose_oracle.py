"""The ConvTranspose oracle against onnxruntime's CPU provider."""

import numpy as np
import onnxruntime
import pytest
from onnx import TensorProto, helper

from gapfill.testing import newest
from generated import REGISTRY
from generated.tests import oracle_conv_transpose as oracle
from generated.tests.test_conv_transpose import draw


def run_in_onnxruntime(opset, tensors, attributes):
    feeds = {name: t for name, t in zip("xwb", tensors, strict=True) if t is not None}
    x, w, b, y = (helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in "xwby")
    node = helper.make_node("ConvTranspose", list(feeds), ["y"], **attributes)
    graph = helper.make_graph([node], "layer", [x, w, b][: len(feeds)], [y])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )
    return session.run(None, feeds)[0]


def is_beyond_onnxruntime(
    x, w, strides, dilations, output_padding, auto_pad="", output_shape=0, **_
):
    """It refuses an output a whole stride longer than the inputs reach, and SAME extends none."""
    inputs, strides = np.array(x.shape[2:]), np.array(strides)
    reached = strides * (inputs - 1) + (np.array(w.shape[2:]) - 1) * dilations + 1
    if any(np.maximum(output_shape - reached, output_padding) >= strides):
        return True
    is_same = auto_pad.startswith("SAME") and not output_shape
    return is_same and any(inputs * strides > reached + output_padding)


@pytest.mark.parametrize("opset", [10, 11, 22])
def test_the_oracle_agrees_with_onnxruntime(opset):
    subject, rng = newest(REGISTRY, "ConvTranspose", T="float"), np.random.default_rng(opset)
    compared = 0
    for _ in range(200):
        lengths = rng.integers(1, 7, rng.integers(1, 4))
        tensors, attributes = draw(rng, subject, lengths, *rng.integers(1, 4, 2))
        if is_beyond_onnxruntime(*tensors[:2], **attributes):
            continue
        compared += 1
        expected = oracle.conv_transpose(*tensors, **attributes)
        actual = run_in_onnxruntime(opset, tensors, attributes)
        np.testing.assert_allclose(actual, expected, atol=1e-5, err_msg=str(attributes))
    assert compared > 100
