"""Times every command on small, usual and tenfold inputs: `python -m benchmarks.cli`.

Each run is a fresh process with its bytecode cached, and the best of several counts. Figures are
beyond a process that only imports onnx, except where a command never imports it.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

REPOSITORY = Path(__file__).resolve().parent.parent
SIZES = ("small", "usual", "tenfold")
SCALING = (
    "audit --kernels table.md",
    "audit --kernels dump.json",
    "audit --kernels kernels.yaml",
    "audit --kernels table.md --format json",
    "audit --kernels table.md --format markdown",
    "audit --kernels table.md --format sarif",
    "audit --kernels table.md --write-baseline baseline.json",
    "audit --kernels table.md --baseline baseline.json",
    "import table.md",
    "docs --kernels table.md --output out/table.md",
    "generate --all --dry-run",
    "model model.onnx --kernels table.md --provider cuda --provider cpu",
)
FIXED = ("diff Pad", "diff Resize", "audit --kernels installed")
ON_REPOSITORY = ("audit", "docs --check", "generate --all --check")

# The child times itself from the moment that onnx is in, which is steadier than a difference.
_CHILD = """
import os, resource, sys, time
import onnx
def used():
    children = os.times()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    cpu = time.process_time() + children.children_user + children.children_system
    return time.perf_counter(), cpu, peak / (2**20 if sys.platform == "darwin" else 2**10)
before = used()
try:
    from gapfill.cli import main
    main()
except SystemExit as stop:
    if stop.code in (0, 1):
        print("\\ncost", *(now - then for now, then in zip(used(), before)), file=sys.stderr)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} s ({self.cpu:.2f}) {self.megabytes:4.0f} MB"


class Bench:
    def __init__(self, scratch: Path, repeats: int) -> None:
        self.repeats = repeats
        self.environment = os.environ | {
            "PYTHONPATH": str(REPOSITORY),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
        }

    def python(self, *arguments: str, folder: Path) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=folder, env=self.environment, capture_output=True, text=True, check=False
        )

    def cost(self, command: str, folder: Path) -> Cost:
        costs = []
        for _ in range(self.repeats):
            errors = self.python("-c", _CHILD, *shlex.split(command), folder=folder).stderr
            word, *figures = errors.splitlines()[-1].split()
            if word != "cost":
                raise SystemExit(f"gapfill {command} failed in {folder}:\n{errors}")
            costs.append(Cost(*map(float, figures)))
        return Cost(*map(min, zip(*costs, strict=True)))

    def whole_process(self, *arguments: str) -> float:
        seconds = []
        for _ in range(self.repeats + 1):
            start = time.perf_counter()
            self.python(*arguments, folder=REPOSITORY).check_returncode()
            seconds.append(time.perf_counter() - start)
        return min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, help="an OperatorKernels.md as the usual input")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="only the commands that hold this text")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        bench = Bench(scratch, arguments.repeats)
        table = [str(arguments.table.resolve())] if arguments.table else []
        made = bench.python("-m", "benchmarks.cli_inputs", name, *table, folder=REPOSITORY)
        print(made.stdout + made.stderr)
        made.check_returncode()
        print(f"import onnx, whole process: {bench.whole_process('-c', 'import onnx'):.3f} s")
        help_seconds = bench.whole_process("-m", "gapfill", "--help")
        print(f"gapfill --help, whole process: {help_seconds:.3f} s\n")
        rows = [
            [command, *(bench.cost(command, scratch / size) for size in SIZES)]
            for command in SCALING
            if arguments.only in command
        ]
        rows += [
            [f"{command}{note}", "", bench.cost(command, REPOSITORY), ""]
            for commands, note in ((FIXED, ""), (ON_REPOSITORY, " (this repository)"))
            for command in commands
            if arguments.only in command
        ]
    print("Beyond importing onnx: wall time (CPU time) and peak memory")
    print(tabulate([list(map(str, row)) for row in rows], ["gapfill", *SIZES], "github"))


if __name__ == "__main__":
    main()
