"""`generated.backend` on graphs of several nodes."""

import numpy as np
import onnx
import onnx.parser
import pytest

from gapfill.runtime import KernelError, NoKernelError
from gapfill.testing import assert_same
from generated import backend

X = np.arange(6, dtype=np.float32).reshape(2, 3)
CHAIN = """
chain (float[2, 3] x) => (float[?] y, float[?, ?] padded) <int64[4] pads = {0, 1, 0, 0}> {
    fill = Constant<value_float = 9.0>()
    axes = Constant<value_ints = [1]>()
    padded = Pad(x, pads, fill)
    shape = Shape(padded)
    turned = Transpose(padded)
    folded = Reshape(turned, shape)
    y = ReduceSum<keepdims = 0>(folded, axes)
}
"""


def model(graph, opset=21):
    return onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": {opset}]> {graph}')


def test_a_graph_with_initializers_constants_and_computed_shapes(device):
    prepared = backend.prepare(model(CHAIN), device)
    assert_same(prepared.run([X])["y"], np.float32([21, 12]))
    assert_same(prepared.run({"x": X + 1})[0], np.float32([23, 16]))
    y, padded = prepared.run_on_device(device.upload(X))
    assert isinstance(y, device.xp.ndarray)
    assert_same(padded, np.float32([[9, 0, 1, 2], [9, 3, 4, 5]]))


def test_prepare_lists_every_node_without_a_kernel(device):
    refused = model("""
        g (float[2, 2] x, string[1] s) => (float a, string[1] c) {
            [first] a = Det(x)
            [fine] b = Identity(s)
            [second] c = Transpose(b)
            [third] d = com.example.Thing(x)
            [good] e = Identity(x)
        }""")
    with pytest.raises(NoKernelError, match="4 of the model's nodes") as error:
        backend.prepare(refused, device)
    assert [line.split()[1] for line in str(error.value).splitlines()[1:]] == [
        "first",
        "fine",
        "second",
        "third",
    ]
    assert not backend.is_compatible(refused)
    assert backend.is_compatible(model(CHAIN))


def test_an_input_overrides_its_initializer(device):
    graph = (
        "g (float[3] x, int64[2] pads) => (float[?] y) <int64[2] pads = {1, 0}> {y = Pad(x, pads)}"
    )
    prepared = backend.prepare(model(graph), device)
    assert_same(prepared.run([X[1]])[0], np.float32([0, 3, 4, 5]))
    assert_same(prepared.run([X[1], np.int64([0, 1])])[0], np.float32([3, 4, 5, 0]))


def test_changing_an_output_leaves_the_weights_alone(device):
    graph = "g () => (float[2] y) <float[2] w = {1, 2}> {y = Identity(w)}"
    prepared = backend.prepare(model(graph), device)
    prepared.run_on_device([])[0][0] = 7
    assert_same(prepared.run([])[0], np.float32([1, 2]))


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ([X, X], "but got 2"),
        ({}, "'x' is missing"),
        ({"x": X, "z": X}, "no input 'z'"),
        ([X.astype(np.float64)], "must be float32, not float64"),
        ([None], "the input 'x': object is not"),
        ([[[1], [1, 2]]], "the input 'x' cannot be"),
        ([X[0]], r"node 2 \(Pad\): Pad-21: pads must hold 2"),
    ],
)
def test_bad_inputs(device, inputs, message):
    with pytest.raises(KernelError, match=message):
        backend.run_model(model(CHAIN), inputs, device)


def test_a_value_that_nothing_defines(device):
    with pytest.raises(KernelError, match="reads 'z', which nothing before it defines"):
        backend.prepare(model("g (float[1] x) => (float[1] y) {y = Identity(z)}"), device)


def test_a_required_input_left_out_is_refused_at_prepare():
    with pytest.raises(KernelError, match=r"node 0 \(Add\): the input B is required"):
        backend.prepare(model("g (float[1] x) => (float[1] y) {y = Add(x)}"), "CPU")


def test_a_list_takes_the_declared_type(device):
    assert_same(backend.run_model(model(CHAIN), [X.tolist()], device)[0], np.float32([21, 12]))


def test_a_model_from_before_opset_imports_is_at_opset_1(device):
    old = model("g (float[2, 3] x) => (float[6] y) {y = Reshape<shape = [6]>(x)}")
    old.ir_version = 2
    del old.opset_import[:]
    assert_same(backend.run_model(old, [X], device)[0], X.reshape(6))


def test_a_model_that_is_not_loaded_whole(device):
    external = model(CHAIN)
    external.graph.initializer[0].data_location = onnx.TensorProto.EXTERNAL
    with pytest.raises(KernelError, match="'pads' is still in its external file"):
        backend.prepare(external, device)
    with pytest.raises(KernelError, match="not a str"):
        backend.prepare("model.onnx", device)


def test_run_node(device):
    node = onnx.helper.make_node("Pad", ["x", "pads", "", "axes"], ["y"], mode="edge")
    (y,) = backend.run_node(node, [X, np.int64([1, 0]), np.int64([0])], device)
    assert_same(y, X[[0, 0, 1]])
    assert backend.supports_device("CPU")


def test_a_number_given_to_run_node_takes_the_type_of_the_other_input(device):
    node = onnx.helper.make_node("Add", ["a", "b"], ["sum"])
    assert_same(backend.run_node(node, [X, 1], device)[0], X + 1)
