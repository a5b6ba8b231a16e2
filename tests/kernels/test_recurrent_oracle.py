"""The oracle for RNN, GRU and LSTM agrees with onnxruntime's CPU provider."""

import numpy as np
import pytest
from onnx import TensorProto, helper

from generated.tests.oracle_recurrent import DEFAULTS, FUNCTIONS, GATES, recurrent
from generated.tests.test_recurrent import DIRECTIONS, KINDS, draw, of_kind

onnxruntime = pytest.importorskip("onnxruntime")
SIZES = (6, 7, 3, 5)


def run(op, inputs, attributes):
    feeds = {f"in{n}": value for n, value in enumerate(inputs) if value is not None}
    names = ["" if value is None else f"in{n}" for n, value in enumerate(inputs)]
    outputs = ["Y", "Y_h", "Y_c"][: 3 if GATES[op] == 4 else 2]
    graph = helper.make_graph(
        [helper.make_node(op, names, outputs, hidden_size=SIZES[3], **attributes)],
        op,
        [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
            for name, x in feeds.items()
        ],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 14)], ir_version=8)
    return onnxruntime.InferenceSession(model.SerializeToString()).run(None, feeds)


def check(kind, peepholes=False, **attributes):
    subject, own = of_kind(kind)
    attributes |= own
    inputs = draw(subject, SIZES, peepholes=peepholes, **attributes)
    inputs[4][1] = 0
    expected = run(subject.op, inputs, attributes)
    for got, wanted in zip(recurrent(subject.op, inputs, **attributes), expected, strict=True):
        np.testing.assert_allclose(got, wanted, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("clip", [{}, {"clip": 0.3}], ids=["free", "clipped"])
def test_directions_lengths_and_clip(kind, direction, clip):
    check(kind, direction=direction, **clip)


@pytest.mark.parametrize("input_forget", [0, 1])
def test_peepholes_input_forget_and_an_unclipped_cell(input_forget):
    check("LSTM", True, direction="bidirectional", input_forget=input_forget, clip=0.2)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_activations(kind, name):
    count = len(DEFAULTS[KINDS[kind][0]])
    parameters = {"activation_alpha": [0.3, 0.2, 0.4], "activation_beta": [0.6, 0.5, 0.7]}
    check(kind, activations=[name] * count, **{k: v[:count] for k, v in parameters.items()})


def test_only_activations_with_parameters_consume_them():
    names = ["Sigmoid", "LeakyRelu", "Tanh", "HardSigmoid", "Elu", "ScaledTanh"]
    parameters = {"activation_alpha": [0.1, 0.3, 0.5, 0.7], "activation_beta": [0.4, 0.9]}
    check("LSTM", direction="bidirectional", activations=names, **parameters)


@pytest.mark.parametrize("name", ["LeakyRelu", "HardSigmoid", "Elu"])
def test_default_parameters(name):
    """For the other activations onnxruntime takes 0, against the schema."""
    check("GRU", activations=["Sigmoid", name])
