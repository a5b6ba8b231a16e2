"""The benchmark's table for a terminal, and its page and chart for the docs."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from tabulate import tabulate

Result = dict[str, Any]
_SPARE_SCRATCH = 64_000_000


def _speedup(row: Result) -> float | None:
    return min(row["peers"].values()) / row["gapfill"] if row["peers"] else None


def _groups(run: Result) -> Iterator[tuple[str, list[Result]]]:
    timed = (row for row in run["rows"] if "failure" not in row)
    return ((name, list(rows)) for name, rows in itertools.groupby(timed, lambda r: r["group"]))


def _table(rows: Sequence[Result], style: str, variants: int = 0) -> str:
    peers = list(dict.fromkeys(name for row in rows for name in row["peers"]))
    cells = [
        [
            row["name"] + (" †" if row["drawn"] else ""),
            row["gapfill"],
            *row["variants"],
            f"{row['limit'] / row['gapfill']:.0%}",
            *(row["peers"].get(name) for name in peers),
            f"{speedup:.2f}x" if (speedup := _speedup(row)) else None,
        ]
        for row in rows
    ]
    numbers = [f"#{n + 1}" for n in range(variants)]
    headers = ["Workload", "gapfill", *numbers, "Of limit", *peers, "Speed-up"]
    return tabulate(
        cells, headers, style, floatfmt=".1f", colalign=["left"] + ["right"] * (len(headers) - 1)
    )


def _summary(rows: Sequence[Result]) -> str:
    parts = []
    for label, drawn in (("listed", False), ("drawn", True)):
        if speedups := [s for row in rows if row["drawn"] == drawn and (s := _speedup(row))]:
            parts.append(
                f"{geometric_mean(speedups):.2f}x on {label} rows (least {min(speedups):.2f}x)"
            )
    return f"Geometric mean over the fastest peer: {', '.join(parts)}." if parts else ""


def _over_budget(run: Result) -> list[str]:
    timed = (row for _, rows in _groups(run) for row in rows)
    return [row["name"] for row in timed if row["scratch"] > 2 * row["bytes"] + _SPARE_SCRATCH]


def terminal(run: Result) -> str:
    lines = [f"{run['card']}, copying at {run['copy'] / 1e6:.2f} TB/s. Times in microseconds."]
    lines += [f"#{n + 1}: {settings}" for n, settings in enumerate(run["variants"])]
    for _, rows in _groups(run):
        lines += ["", _table(rows, "simple", len(run["variants"])), _summary(rows)]
        for row in rows:
            if row["kernels"]:
                lines.append(row["name"])
                lines += [f"  {time:8.1f}  {name[:100]}" for name, time in row["kernels"][:12]]
    lines += [f"Over the scratch budget: {name}" for name in _over_budget(run)]
    lines += [f"FAILED {row['name']}\n{row['failure']}" for row in run["rows"] if "failure" in row]
    return "\n".join(lines)


def write_docs(run: Result, folder: Path) -> None:
    versions = run["versions"]
    over = _over_budget(run)
    lines = [
        "# Kernel speed",
        "",
        f"One run on an {run['card']}, which copies at {run['copy'] / 1e6:.2f} TB/s, with PyTorch"
        f" {versions['torch']} and JAX {versions['jax']}. Times are microseconds, and the speed-up"
        f" is over the fastest peer. Rows marked † are drawn from seed {run['seed']}."
        " [Performance](performance.md) gives the method and the command that writes this page.",
        "",
        "Scratch memory is within twice the inputs and outputs plus 64 MB on every row"
        + (f" but these: {', '.join(over)}." if over else "."),
        "",
        "![Speed-up of each row over its fastest peer](kernel-speed.svg)",
    ]
    for group, rows in _groups(run):
        lines += ["", f"## {group}", "", f"Target: {rows[0]['target']}. {_summary(rows)}"]
        lines += ["", _table(rows, "pipe")]
    lines += [f"\nFailed: {row['name']}" for row in run["rows"] if "failure" in row]
    (folder / "kernel-speed.md").write_text("\n".join(lines) + "\n", "utf-8")
    _chart(run, folder / "kernel-speed.svg")


def _chart(run: Result, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    groups = dict(_groups(run))
    figure = Figure(figsize=(8, 1.4 + 0.4 * len(groups)), layout="constrained")
    axes = figure.subplots()
    styles = {False: ("listed", "#0b62a4", -0.12), True: ("drawn from the seed", "#e08a1e", 0.12)}
    for drawn, (label, colour, shift) in styles.items():
        points = [
            (speedup, place + shift)
            for place, rows in enumerate(groups.values())
            for row in rows
            if row["drawn"] == drawn and (speedup := _speedup(row))
        ]
        axes.scatter(
            [x for x, _ in points], [y for _, y in points], 22, colour, label=label, alpha=0.75
        )
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.set_yticks(range(len(groups)), list(groups))
    axes.invert_yaxis()
    axes.grid(axis="x", alpha=0.3)
    axes.set_xlabel(f"Speed-up over the fastest peer, one dot a workload ({run['card']})")
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "gapfill"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
