"""The generated tests notice a broken kernel."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import gapfill
import generated


def test_an_edge_that_is_off_by_one_fails_the_tests_of_pad(tmp_path):
    shutil.copytree(Path(generated.__file__).parent, tmp_path / "generated")
    kernel = tmp_path / "generated/kernels/pad_axes.cuh"
    source = kernel.read_text("utf-8")
    kernel.write_text(source.replace("? 0 : length - 1;", "? 0 : length / 2;"), "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "generated/tests/test_pad.py", "-k", "Pad-25-float16"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(gapfill.__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert "Mismatched elements" in done.stdout
    assert "1 failed" in done.stdout
