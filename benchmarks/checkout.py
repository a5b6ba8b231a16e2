"""Times gapfill on an ONNX Runtime checkout: `python -m benchmarks.checkout PATH`.

`generate` runs with `--dry-run`, which plans, rewrites and checks everything but leaves the
checkout as it is. The method is that of `benchmarks.cli`.
"""

import argparse
import re
import shlex
import shutil
import tempfile
from pathlib import Path

from tabulate import tabulate

from benchmarks.cli import REPOSITORY, Bench

MINIATURE = REPOSITORY / "tests/ort/checkout"
KERNEL_FOLDERS = (
    "core/providers/cpu",
    "core/providers/cuda",
    "contrib_ops/cpu",
    "contrib_ops/cuda",
)
EVERYTHING = "generate --all --provider cuda --provider cpu --dry-run"
COMMANDS = ("audit", "generate Reshape --provider cuda --dry-run", EVERYTHING)


def tenfold(checkout: Path, copy: Path) -> Path:
    """A checkout with ten copies of each kernel file, nine of them for renamed operators."""
    (copy / "cmake").mkdir(parents=True)
    shutil.copy(checkout / "cmake/deps.txt", copy / "cmake")
    for folder in ("core/framework", *KERNEL_FOLDERS):
        if (checkout / "onnxruntime" / folder).is_dir():
            shutil.copytree(checkout / "onnxruntime" / folder, copy / "onnxruntime" / folder)
    tables = "".join(path.read_text("latin-1") for path in copy.rglob("*_execution_provider.cc"))
    ops = set(re.findall(r"\s([A-Z]\w+)\)>,", tables))
    for path in list(copy.glob("onnxruntime/**/c[pu]*/**/*.cc")):
        if "_OPERATOR_" not in path.read_text("latin-1"):
            continue
        words = re.split(r"(\w+)", path.read_text("latin-1"))
        for number in range(1, 10):
            renamed = "".join(f"{word}Copy{number}" if word in ops else word for word in words)
            path.with_stem(f"{path.stem}_{number}").write_text(renamed, "latin-1")
    return copy


def granted(bench: Bench, command: str, checkout: Path) -> str:
    """The command for a checkout, with each review that it asks for."""
    command += " --kernels ."
    asked = bench.python("-m", "gapfill", *shlex.split(command), folder=checkout).stderr
    reviews = set(re.findall(r"--reviewed \w+-\d+", asked)) if "generate" in command else ()
    return " ".join([command, *sorted(reviews)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Path(name), arguments.repeats)
        checkouts = (MINIATURE, arguments.checkout, tenfold(arguments.checkout, Path(name, "ten")))
        rows = [
            [command, *(str(bench.cost(granted(bench, command, each), each)) for each in checkouts)]
            for command in COMMANDS
        ]
    print("Beyond importing onnx: wall time (CPU time) and peak memory")
    print(tabulate(rows, ["gapfill", "miniature", "checkout", "tenfold"], "github"))


if __name__ == "__main__":
    main()
