"""`runs` against the real onnxruntime, over all of ONNX's node tests."""

import warnings

import onnx.parser
import pytest
from onnx.backend.test.loader import load_model_tests

from gapfill.analysis.model.check import check_model
from gapfill.cli.model import runtime_of
from gapfill.sources.model import read_model
from gapfill.sources.onnx_defs import load_history
from gapfill.sources.selection import open_source

ort = pytest.importorskip("onnxruntime")
CPU = "CPUExecutionProvider"


def session_opens(encoded):
    """None where onnxruntime fails for another reason than a missing implementation."""
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        ort.InferenceSession(encoded, options, providers=[CPU])
    except Exception as error:
        refusals = ("NOT_IMPLEMENTED", "ValidateOpsetForDomain", "Unsupported model IR version")
        return False if any(refusal in str(error) for refusal in refusals) else None
    return True


def test_runs_agrees_with_session_creation(tmp_path):
    runtime = runtime_of(open_source("installed", load_history()), (CPU,), {})
    with warnings.catch_warnings(action="ignore"):
        cases = load_model_tests(kind="node")
    expected, found = {}, {}
    path = tmp_path / "model.onnx"
    for case in cases:
        if case.model is None:
            pytest.skip("this onnx does not build its node tests in memory")
        path.write_bytes(case.model.SerializeToString())
        runs = check_model(read_model(path), runtime).runs
        if (opens := session_opens(path.read_bytes())) is not None:
            expected[case.name], found[case.name] = opens, runs
    assert [name for name, runs in found.items() if runs is not expected[name]][:20] == []
    assert sum(expected.values()) > 1000
    assert not all(expected.values())


@pytest.mark.parametrize(
    "node",
    ["GroupNormalization<num_groups = 2>(x, s, s)", "Cast<to = 17>(x)"],
    ids=["a deprecated version", "an output type that the schema lacks"],
)
def test_what_onnxruntime_loads_although_onnx_forbids_it(tmp_path, node):
    model = onnx.parser.parse_model(
        '<ir_version: 9, opset_import: ["": 18]>'
        f"g (float[1,4,2] x, float[2] s) => (y) {{ y = {node} }}"
    )
    onnx.save(model, tmp_path / "model.onnx")
    runtime = runtime_of(open_source("installed", load_history()), (CPU,), {})
    assert session_opens(model.SerializeToString()) is True
    assert check_model(read_model(tmp_path / "model.onnx"), runtime).runs is True
