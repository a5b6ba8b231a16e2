"""Replays ONNX Runtime's own gap fixes, and fills every gap at the commit before they began.

It needs that project's history, and skips without it:

    GAPFILL_ORT_REPOSITORY=path/to/onnxruntime pytest tests/ort/test_ort_replay.py

The repository is only read. A bare one will do.
"""

import io
import json
import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from ort_tools import (
    EVERYTHING,
    assert_passes_on_onnxruntime,
    assert_scanner_agrees_with_cpp,
    findings,
    generate_reviewed,
    needs_compiler,
    recorded_tests,
    snapshot,
)

from gapfill.core.kernels import schema_domain
from gapfill.sources.checkout import read_checkout
from gapfill.sources.onnx_defs import load_history
from gapfill.sources.selection import open_source

REPOSITORY = os.environ.get("GAPFILL_ORT_REPOSITORY")
pytestmark = pytest.mark.skipif(not REPOSITORY, reason="GAPFILL_ORT_REPOSITORY is not set")

BEFORE_THE_FIXES = "e7e64dc112"
EXPECTED_GAPS = Path(__file__).parents[3] / "shared/onnxruntime/expected-gaps.json"
PATHS = (
    "cmake/deps.txt",
    "docs/OperatorKernels.md",
    "include/onnxruntime/core/framework",
    "onnxruntime/contrib_ops/cpu",
    "onnxruntime/contrib_ops/cuda",
    "onnxruntime/core/framework",
    "onnxruntime/core/optimizer",
    "onnxruntime/core/providers",
    "onnxruntime/test/providers/cpu",
    "tools/ci_build",
)


def extract(commit, folder):
    command = ["git", "-C", REPOSITORY, "archive", commit, *PATHS]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for member in filter(tarfile.TarInfo.isfile, tar):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(tar.extractfile(member).read())
    return folder


def matched(root, ops):
    """The schema versions that the CUDA provider serves, for each domain and operator."""
    history = load_history()
    return {
        key: [
            schema.version
            for schema in history.schemas(schema_domain(key.domain), key.op)
            if any(each.versions.matches(schema.version) for each in registrations)
        ]
        for key, registrations in read_checkout(root).operators.items()
        if key.op in ops and key.provider == "CUDAExecutionProvider"
    }


@pytest.mark.parametrize(
    ("ops", "to", "commit"),
    [
        ("Pad", 25, "fde4e032f0"),
        ("ConvTranspose", 22, "a12b611ef1"),
        ("TopK", 24, "a8424e6778"),
        ("Reshape", 25, "8aec1a5e65"),
        ("Cast", 25, "ee5158e73d"),
        ("GRU", 22, "830a29eeb6"),
        ("ReduceMax ReduceMin", 20, "28bcc9cf30"),
    ],
)
def test_ends_with_the_versions_that_the_real_fix_matches(tmp_path, ops, to, commit):
    ops = ops.split()
    ours, theirs = extract(f"{commit}^", tmp_path / "ours"), extract(commit, tmp_path / "theirs")
    assert matched(ours, ops) != matched(theirs, ops)
    result = generate_reviewed(ours, *ops, "--to", to, "--provider", "cuda")
    assert result.exit_code == 0, result.stderr
    assert matched(ours, ops) == matched(theirs, ops)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return extract(BEFORE_THE_FIXES, tmp_path_factory.mktemp("original"))


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    root = extract(BEFORE_THE_FIXES, tmp_path_factory.mktemp("filled"))
    result = generate_reviewed(root, *EVERYTHING)
    assert result.exit_code == 0, result.stderr
    return root


def rows(source):
    """The types of each range, as the table of kernels gathers them."""
    gathered = {}
    for each in open_source(str(source), load_history(), ["cpu", "cuda"]).registrations:
        for name, types in each.types.items():
            gathered.setdefault((each.key, each.versions, name), set()).update(types)
    return {row: types for row, types in gathered.items() if row[0].domain.startswith("ai.onnx")}


@pytest.mark.parametrize("state", ["original", "filled"])
def test_the_source_code_and_the_built_table_agree(request, state):
    root = request.getfixturevalue(state)
    code, table = rows(root), rows(root / "docs/OperatorKernels.md")
    assert len(table) > 1200 and set(table) <= set(code)
    # The table is built on x86, where the CPU provider has few of its float16 kernels.
    for row, types in code.items():
        extra = {"float16"} if row[0].provider == "CPUExecutionProvider" else set()
        assert table.get(row, set()) <= types <= table.get(row, set()) | extra, row


@pytest.mark.skipif(not EXPECTED_GAPS.exists(), reason="needs the list of ORT's known gaps")
def test_the_audit_finds_exactly_the_known_gaps(original):
    expected, history = json.loads(EXPECTED_GAPS.read_text()), load_history()
    if history.onnx != expected["onnx"]:
        pytest.skip(f"needs onnx {expected['onnx']}")
    registered = read_checkout(original).operators
    errors = [each for each in findings(original) if each["severity"] == "error"]
    for provider in ("CUDAExecutionProvider", "CPUExecutionProvider"):
        found = {
            each["op"]: [
                registered[provider, "ai.onnx", each["op"]][-1].versions.start,
                each["versions"][-1],
            ]
            for each in errors
            if (each["provider"], each["domain"]) == (provider, "ai.onnx")
        }
        assert found == expected[provider]


def test_no_gap_is_left_and_a_second_run_changes_nothing(original, filled):
    assert len([each for each in findings(original) if each["severity"] == "error"]) >= 53
    assert [each for each in findings(filled) if each["severity"] == "error"] == []
    before = snapshot(filled)
    assert generate_reviewed(filled, *EVERYTHING).exit_code == 0
    assert snapshot(filled) == before


def test_onnx_runtimes_own_validator_passes(filled):
    command = [sys.executable, "-B", filled / "tools/ci_build/op_registration_validator.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "validation succeeded" in done.stdout + done.stderr


@needs_compiler
def test_a_real_preprocessor_agrees_about_the_result(filled):
    assert assert_scanner_agrees_with_cpp(filled) > 8000


@needs_compiler
def test_the_new_tests_values_are_right(filled, tmp_path):
    added = re.compile(r"^TEST\(\w+, \w+_Opset\d+_(?:Cuda|Cpu)\) \{$.*?^\}$", re.M | re.S)
    files = (filled / "onnxruntime/test").rglob("*.cc")
    tests = [test for path in files for test in added.findall(path.read_text())]
    headers = (
        "test/providers/provider_test_utils.h",
        "test/util/include/default_providers.h",
        "core/session/onnxruntime_session_options_config_keys.h",
    )
    lines = [*(f'#include "{name}"' for name in headers), "using namespace onnxruntime;", *tests]
    (tmp_path / "added.cc").write_text("\n".join(lines))
    recorded = recorded_tests([tmp_path / "added.cc"], tmp_path)
    assert len(recorded) == len(tests) > 30
    for notes in recorded:
        assert_passes_on_onnxruntime(notes)
