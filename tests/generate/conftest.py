import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from gapfill.cli import main

ROOT = Path(__file__).parents[2]


class Project:
    """A user's folder, which is also the working directory."""

    examples = ROOT / "examples"

    def __init__(self, folder):
        self.folder = folder

    def run(self, command, status=0):
        """A `status` of None accepts findings as well as none."""
        result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
        assert result.exit_code in ((0, 1) if status is None else (status,)), result.output
        return result

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def manifest(self, operators, provider="CuPyExecutionProvider", head=""):
        body = "".join(f"      {op}: {listed}\n" for op, listed in operators.items())
        self.write("kernels.yaml", f"{head}providers:\n  {provider}:\n    ai.onnx:\n{body}")

    def files(self):
        found = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in found}

    def errors(self):
        result = CliRunner().invoke(main, ["audit", "--format", "json"], catch_exceptions=False)
        findings = json.loads(result.stdout)["findings"]
        errors = [each for each in findings if each["severity"] == "error"]
        assert result.exit_code == bool(errors)
        return sorted((each["op"], each["code"], each["versions"]) for each in errors)

    def python(self, *arguments, interpreter=sys.executable):
        environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [interpreter, *arguments]
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    def pytest(self, *arguments):
        return self.python("-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments)


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "my café"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return Project(folder)
