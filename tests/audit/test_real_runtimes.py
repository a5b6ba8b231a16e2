"""ONNX Runtime's own tables, dump, checkout and wheel.

The 2026-03-03 table was made under onnx 1.20.1, so the exact comparisons run only there.
GAPFILL_ORT_CHECKOUT may name a checkout of the same commit, e7e64dc112.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import onnx
import pytest
from onnx import TensorProto, helper

from gapfill.sources.onnx_defs import load_history

PROVIDERS = ("CUDAExecutionProvider", "CPUExecutionProvider")
GAPS = ("unbounded", "missing")
under_its_onnx = pytest.mark.skipif(onnx.__version__ != "1.20.1", reason="needs onnx 1.20.1")


@pytest.fixture
def table(shared):
    return shared / "onnxruntime/OperatorKernels-2026-03-03.md"


def cells(text):
    """(provider, domain, operator, signature, versions, types) for each row, in order."""
    rows = []
    for section in text.split("## Operators implemented by ")[1:]:
        provider, *lines = section.splitlines()
        for line in lines:
            if heading := re.match(r"\|\*\*Operator Domain:\*\* \*(.*?)\*", line):
                domain = heading[1]
            elif " = " in line:
                name, signature, versions, types = line.split("|")[1:-1]
                rows.append((provider, domain, name or rows[-1][2], signature, versions, types))
    return rows


@under_its_onnx
@pytest.mark.parametrize("kind", ["table", "checkout"])
def test_the_known_gaps_are_found_and_no_others(findings, shared, table, kind):
    source = table if kind == "table" else os.environ.get("GAPFILL_ORT_CHECKOUT")
    if not source:
        pytest.skip("GAPFILL_ORT_CHECKOUT is not set")
    expected = json.loads((shared / "onnxruntime/expected-gaps.json").read_text())
    for provider, number in zip(PROVIDERS, (45, 8), strict=True):
        found = findings("--kernels", source, "--provider", provider)
        errors = [f for f in found if f["severity"] == "error" and f["domain"] == "ai.onnx"]
        assert {f["op"]: [f["highest"], f["newest"]] for f in errors} == expected[provider]
        assert len(errors) == number


def test_import_then_docs_gives_the_same_versions_and_types(gapfill, table):
    gapfill("import", table, "--output", "kernels.yaml")
    ours, theirs = cells(gapfill("docs", "-o", "-").stdout), cells(table.read_text("utf-8"))
    assert len(theirs) == 1455
    assert [row[:3] + row[4:] for row in ours] == [row[:3] + row[4:] for row in theirs]


@under_its_onnx
def test_import_then_docs_gives_the_same_signatures(gapfill, table):
    # ONNX Runtime adds schemas of its own to these, for versions from before they were ONNX's.
    shared_names = {"LayerNormalization", "MeanVarianceNormalization"}
    gapfill("import", table, "--output", "kernels.yaml")
    ours, theirs = cells(gapfill("docs", "-o", "-").stdout), cells(table.read_text("utf-8"))
    differing = {
        our[2]
        for our, their in zip(ours, theirs, strict=True)
        if load_history().schemas(*our[1:3]) and our != their
    }
    assert differing == shared_names


@pytest.mark.parametrize("name", ["OperatorKernels-v1.8.0.md", "kernel-defs-gpu-1.32.0.json"])
def test_an_imported_manifest_audits_as_its_source_does(gapfill, findings, shared, name):
    source = shared / "onnxruntime" / name
    gapfill("import", source, "--output", "kernels.yaml")
    direct, imported = findings("--kernels", source), findings()
    assert [(f["code"], f["op"], f["versions"]) for f in direct] == [
        (f["code"], f["op"], f["versions"]) for f in imported
    ]
    assert ("ai.onnx", "RoiAlign") in {(f["domain"], f["op"]) for f in direct}


@pytest.mark.parametrize(
    ("op", "version", "inputs", "output"),
    [
        ("RoiAlign", 22, [TensorProto.FLOAT, TensorProto.FLOAT, TensorProto.INT64], "FLOAT"),
        ("GlobalLpPool", 22, [TensorProto.FLOAT], "FLOAT"),
        ("QuantizeLinear", 28, [TensorProto.FLOAT, TensorProto.FLOAT], "UINT8"),
    ],
)
def test_the_wheel_really_fails_where_the_audit_says(gapfill, op, version, inputs, output):
    runtime = pytest.importorskip("onnxruntime")
    if not runtime.__version__.startswith("1.32.") or load_history().opsets["ai.onnx"] < 28:
        pytest.skip("needs onnxruntime 1.32 and an onnx with its opset")

    def load(opset):
        names = [f"x{index}" for index in range(len(inputs))]
        graph = helper.make_graph(
            [helper.make_node(op, names, ["y"])],
            op,
            [helper.make_tensor_value_info(n, t, None) for n, t in zip(names, inputs, strict=True)],
            [helper.make_tensor_value_info("y", getattr(TensorProto, output), None)],
        )
        model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", opset)])
        runtime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])

    report = json.loads(gapfill("audit", "--kernels", "installed", "--format", "json").stdout)
    assert report["opset"] == 28
    assert [f["versions"] for f in report["findings"] if f["op"] == op and f["code"] in GAPS] == [
        [version]
    ]
    load(version - 1)
    with pytest.raises(Exception, match="Could not find an implementation"):
        load(version)


def test_the_manuals_dump_audits_as_the_wheel_does(findings):
    pytest.importorskip("onnxruntime")
    page = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    script = re.search("```python\n(.*?)```", page, re.DOTALL)[1]
    subprocess.run([sys.executable, "-c", script], check=True)
    dumped, installed = (
        [(f["code"], f["op"], f["versions"]) for f in findings("--kernels", source, "--opset", 22)]
        for source in ("kernels.json", "installed")
    )
    assert dumped == installed != []
