"""Runs the kernel benchmark: `python -m benchmarks.kernels [GROUP...]`."""

import ast
import itertools
import json
import multiprocessing
import pkgutil
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click
import numpy as np

from benchmarks.kernels import report, rows
from benchmarks.kernels.worker import work

PEERS = ("PyTorch", "torch.compile", "CuPy", "JAX")
GROUPS = [module.name for module in pkgutil.iter_modules(rows.__path__)]


def _variants(sweeps: tuple[str, ...]) -> list[dict[str, Any]]:
    """The defaults, then every combination of the swept values."""
    pairs = [sweep.split("=", 1) for sweep in sweeps]
    values = [[(name, v) for v in ast.literal_eval(f"[{listed}]")] for name, listed in pairs]
    return [{}, *(dict(chosen) for chosen in itertools.product(*values) if chosen)]


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
@click.option("--only", default="", help="Time the rows whose name matches this pattern.")
@click.option("--peer", "peers", multiple=True, type=click.Choice([*PEERS, "none"]), default=PEERS)
@click.option("--seed", default=0, help="Draws the rows that are not listed.")
@click.option("--jobs", default=1, help="Processes that compile at once. Each takes GPU memory.")
@click.option("--sweep", multiple=True, help="Also time other constants, as in pad.STEPS=8,32.")
@click.option("--profile", is_flag=True, help="Show the time of each kernel that a row launches.")
@click.option("--json", "json_file", type=Path, help="Write the measurements here.")
@click.option("--docs", type=Path, help="Write kernel-speed.md and its chart into this folder.")
def main(jobs: int, sweep: tuple[str, ...], json_file: Path, docs: Path, **options: Any) -> None:
    """Check and time the kernels of GROUPS, or of all groups, beside their peers."""
    options |= {"groups": options["groups"] or GROUPS, "variants": _variants(sweep)}
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(jobs, context) as pool:
        barrier = manager.Barrier(jobs, timeout=900)
        tasks = [pool.submit(work, share, jobs, barrier, options) for share in range(jobs)]
        shares = [task.result() for task in tasks]
    run = {
        "card": shares[0]["card"],
        "copy": float(np.median([share["copy"] for share in shares])),
        "seed": options["seed"],
        "versions": {name: version(name) for name in ("torch", "jax")},
        "variants": options["variants"][1:],
        "rows": [row for _, row in sorted(i for share in shares for i in share["rows"].items())],
    }
    if json_file:
        json_file.write_text(json.dumps(run, indent=1), "utf-8")
    click.echo(report.terminal(run))
    if docs:
        report.write_docs(run, docs)
    if any("failure" in row for row in run["rows"]):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
