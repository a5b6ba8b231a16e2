"""These tests audit at opset 23 at most, so that they hold under every supported onnx."""

import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from gapfill.cli import main

DATA = Path(__file__).parent / "data"
SHARED = Path(__file__).resolve().parents[3] / "shared"


@pytest.fixture
def gapfill(tmp_path, monkeypatch):
    """Runs a command in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def manifest(gapfill):
    """Writes kernels.yaml. A registration is its range, or (range, types[, options])."""

    def entry(registration):
        parts = [registration] if isinstance(registration, str) else registration
        return dict(zip(("versions", "types", "options"), parts, strict=False))

    def write(ops, provider="CUDAExecutionProvider", domain="ai.onnx", name="kernels.yaml", **keys):
        entries = {op: list(map(entry, registrations)) for op, registrations in ops.items()}
        document = {"format": 1, "opset": 23, **keys, "providers": {provider: {domain: entries}}}
        Path(name).write_text(yaml.dump(document, sort_keys=False), "utf-8")

    return write


@pytest.fixture
def findings(gapfill):
    """The audit's findings as JSON: those of the given codes, else all errors and warnings."""

    def audit(*words, codes=()):
        result = gapfill("audit", "--format", "json", *words)
        assert result.exit_code in (0, 1), result.output
        found = json.loads(result.stdout)["findings"]
        return [f for f in found if (f["code"] in codes if codes else f["severity"] != "note")]

    return audit


@pytest.fixture
def table_text():
    return (DATA / "table.md").read_text("utf-8")


@pytest.fixture
def dump_text():
    return (DATA / "dump.json").read_text("utf-8")


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public test files are not beside the repository")
    return SHARED
