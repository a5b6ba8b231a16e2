"""The oracles of Cast, the elementwise operators and quantization, against ONNX Runtime's CPU."""

import numpy as np
import onnxruntime
import pytest
from onnx import helper, numpy_helper
from onnxruntime.capi.onnxruntime_pybind11_state import NotImplemented as NotInOnnxRuntime

import generated
from gapfill.core.elements import ELEMENTS
from gapfill.runtime.arrays import dtype_of, element_of
from gapfill.testing import assert_close, assert_same, random_values, subjects
from generated.tests import oracle_cast, oracle_quantize
from generated.tests import test_cast as casts
from generated.tests import test_elementwise as elementwise
from generated.tests import test_quantize as quantization
from generated.tests.oracle_elementwise import FORMULAS, evaluate

OPSET = 25
NATIVE = ["bool", "int8", "uint16", "int32", "uint32", "int64", "float16", "float", "double"]
NARROW = ["bfloat16", "float8e4m3fn", "float8e4m3fnuz", "float8e5m2", "float8e5m2fnuz"]
# Where ONNX Runtime departs from the table for saturate=0.
WRONG_OVERFLOWS = {"float8e4m3fn": (480, 496), "float8e5m2": (61440, 65536)}


def run(op, inputs, target, opset=OPSET, **attributes):
    """Inputs are initializers and a narrow output is widened, since NumPy lacks some types."""
    names = [f"x{i}" for i in range(len(inputs))]
    fetched = ELEMENTS["float"] if target.packed or target.name in NARROW else target
    nodes = [
        helper.make_node(op, names, ["y"], **attributes),
        helper.make_node("Cast", ["y"], ["z"], to=fetched.code),
    ]
    output = helper.make_tensor_value_info("z", fetched.code, None)
    graph = helper.make_graph(nodes, op, [], [output], map(numpy_helper.from_array, inputs, names))
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=11)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    try:
        session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, ["CPUExecutionProvider"]
        )
    except NotInOnnxRuntime:
        pytest.skip("ONNX Runtime has no such kernel")
    return session.run(None, {})[0].astype(dtype_of(target))


def newest_of_each_type(*ops):
    found = [
        s for s in subjects(generated.REGISTRY, *ops) if 7 <= s.version <= OPSET or s.op == "Not"
    ]
    return [*{(s.op, *s.types.values()): s for s in found}.values()]


@pytest.mark.parametrize(
    "subject",
    [
        s
        for s in newest_of_each_type(*FORMULAS)
        if s.types.get("T", s.input_type()).name in ("bool", "uint8", "int32", "float")
        and s.op != "Clip"
    ],
    ids=str,
)
def test_elementwise(subject):
    """Ordinary values only: at the edges, ONNX Runtime traps or approximates."""
    rng, low = subject.rng(), 1 if subject.op in ("Div", "Mod", "Pow", "BitShift") else -4
    inputs = [
        random_values(rng, (3, 50), element_of(x.dtype), low) for x in elementwise.operands(subject)
    ]
    if subject.op in ("Div", "Mod") and subject.input_type().kind != "uint":
        inputs = [x * rng.choice([-1, 1], x.shape).astype(x.dtype) for x in inputs]
    for attributes in elementwise.settings(subject):
        keywords = generated.REGISTRY.bind(subject.op, subject.version, attributes).keywords
        expected = evaluate(subject.op, inputs, **keywords)
        target = element_of(expected.dtype)
        actual = run(subject.op, inputs, target, max(subject.version, 7), **attributes)
        assert_close(actual, expected, 1e-5, 1e-6)


def test_clip_defaults_to_the_finite_range():
    x, limits = np.array([-np.inf, 1, np.inf], np.float32), np.finfo(np.float32)
    expected = evaluate("Clip", [x, np.array(limits.min), np.array(limits.max)])
    assert_same(run("Clip", [x], ELEMENTS["float"]), expected)


@pytest.mark.parametrize("target", NATIVE)
@pytest.mark.parametrize("source", [*NATIVE, *NARROW, "int4", "uint4"])
def test_cast_to_ordinary_types(source, target):
    x, to = casts.sample(ELEMENTS[source]), ELEMENTS[target]
    if ELEMENTS[source].kind == "float" and to.kind in ("int", "uint"):
        with np.errstate(invalid="ignore"):
            values = x.astype(np.float64)
        x = x[(values > np.iinfo(to.numpy).min) & (values < np.iinfo(to.numpy).max)]
    if source.startswith("float8") and target == "bool":
        x = x[x.view(np.uint8) != 0x80]  # ONNX Runtime takes -0 for true
    if (source, target) == ("double", "float16"):
        x = x[np.isin(x, casts.sample(ELEMENTS["float"]))]  # ONNX Runtime may round others twice
    assert_same(run("Cast", [x], to, to=to.code), oracle_cast.cast(x, to, OPSET))


@pytest.mark.parametrize("saturate", [0, 1])
@pytest.mark.parametrize("target", NARROW)
def test_cast_to_narrow_floats(target, saturate):
    x, to = casts.sample(ELEMENTS["float"]), ELEMENTS[target]
    x = x[np.isfinite(x)]
    if not saturate and target in WRONG_OVERFLOWS:
        low, high = WRONG_OVERFLOWS[target]
        x = x[(abs(x) < low) | (abs(x) >= high)]
    actual = run(
        "Cast", [x], to, to=to.code, **({} if saturate or to.bits > 8 else {"saturate": 0})
    )
    assert_same(actual, oracle_cast.cast(x, to, OPSET, saturate))


@pytest.mark.parametrize("quantized", ["int4", "uint4", "int8", "uint8", "int16", "uint16"])
@pytest.mark.parametrize(
    ("scales", "attributes"),
    [((), {}), ((7,), {"axis": -2}), ((3, 3, 10), {"axis": 1, "block_size": 3})],
    ids=["tensor", "axis", "blocks"],
)
def test_quantization(quantized, scales, attributes):
    subject = quantization.with_types("QuantizeLinear", "float", quantized)
    x, scale, zero_point = quantization.operands(subject, (3, 7, 10), scales)
    x, target, real = np.nan_to_num(x, posinf=9, neginf=-9), ELEMENTS[quantized], ELEMENTS["float"]
    y = oracle_quantize.quantize(x, scale, zero_point, target, OPSET, **attributes)
    assert_same(run("QuantizeLinear", [x, scale, zero_point], target, **attributes), y)
    back = oracle_quantize.dequantize(y, scale, zero_point, real, **attributes)
    assert_same(run("DequantizeLinear", [y, scale, zero_point], real, **attributes), back)
