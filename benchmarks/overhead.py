"""Host time of a bound kernel and of the backend, and the first call with a cold compile cache."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import click
import cupy
import numpy as np
import onnx.parser
from tabulate import tabulate

import generated
import generated.backend
from gapfill.runtime.devices.cache import cache_folder

CALLS = 200  # few enough that the stream's queue never fills


def _ones(*shape: int) -> Any:
    return cupy.asarray(np.ones(shape, np.float32))


# Each operator's attributes, and its inputs at a size `n`.
CASES: dict[str, tuple[dict[str, Any], Callable[[int], list[Any]]]] = {
    "Pad": ({"mode": "edge"}, lambda n: [_ones(4, n), [0, 1, 0, 1]]),
    "Cast": ({"to": 10}, lambda n: [_ones(4, n)]),
    "Reshape": ({}, lambda n: [_ones(4, n), [-1]]),
    "TopK": ({}, lambda n: [_ones(4, n), [2]]),
    "ReduceMax": ({}, lambda n: [_ones(4, n), [1]]),
    "Add": ({}, lambda n: [_ones(4, n), _ones(4, n)]),
    "Transpose": ({}, lambda n: [_ones(4, n)]),
    "ConvTranspose": ({}, lambda n: [_ones(1, 2, n, n), _ones(2, 2, 3, 3)]),
    "GRU": ({"hidden_size": 8}, lambda n: [_ones(2, 1, n), _ones(1, 24, n), _ones(1, 24, 8)]),
}


def _host_time(run: Callable[[], Any], calls: int = CALLS) -> float:
    samples = []
    for _ in range(15):
        start = time.perf_counter()
        for _ in range(calls):
            run()
        samples.append((time.perf_counter() - start) / calls * 1e6)
        cupy.cuda.runtime.deviceSynchronize()
    return float(np.median(samples))


def _references() -> dict[str, Callable[[], Any]]:
    """What the same host needs for the least that a call can do, and for some calls of peers."""
    import torch

    x, tensor = _ones(4, 8), torch.ones(4, 8, device="cuda")
    empty = cupy.RawKernel('extern "C" __global__ void empty(float*) {}', "empty")
    gru, sequence = torch.nn.GRU(8, 8).cuda().requires_grad_(False), tensor[:2, None]
    return {
        "CuPy: an allocation and a bare launch": lambda: empty(
            (1,), (1,), (cupy.ndarray((4, 8), x.dtype),)
        ),
        "CuPy: pad": lambda: cupy.pad(x, [(0, 0), (1, 1)], "edge"),
        "PyTorch: pad": lambda: torch.nn.functional.pad(tensor, (1, 1), "replicate"),
        "PyTorch: topk": lambda: tensor.topk(2),
        "PyTorch: GRU": lambda: gru(sequence),
    }


def _first_call(op: str) -> list[str]:
    """In a process of its own, with an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.overhead", "--first-call", op]
        environment = os.environ | {"GAPFILL_CACHE_DIR": folder, "CUDA_CACHE_DISABLE": "1"}
        return subprocess.check_output(command, env=environment, text=True).split()


def _chain(nodes: int) -> onnx.ModelProto:
    body = " ".join(f"x{i + 1} = Pad(x{i}, pads)" for i in range(nodes))
    return onnx.parser.parse_model(
        f'<ir_version: 10, opset_import: ["": 25]> chain (float[8] x0) => (float[8] x{nodes})'
        f" <int64[2] pads = {{1, -1}}> {{ {body} }}"
    )


@click.command()
@click.option("--first-call", hidden=True)
def main(first_call: str | None) -> None:
    if first_call:
        attributes, make = CASES[first_call]
        inputs = make(8)
        start = time.perf_counter()
        kernel = generated.kernel(first_call, 25, **attributes)
        kernel(*inputs)
        cupy.cuda.runtime.deviceSynchronize()
        seconds = time.perf_counter() - start
        for n in range(9, 109):
            kernel(*make(n))
        click.echo(f"{seconds:.2f} {len(list(cache_folder().iterdir()))}")
        return

    from benchmarks.kernels.timing import best_of_rounds  # no first call waits for PyTorch

    known = [op for op in CASES if any(op in ops for ops in generated.REGISTRY.modules.values())]
    with ThreadPoolExecutor(3) as pool:
        first_calls = list(pool.map(_first_call, known))
    runs = {
        op: partial(generated.kernel(op, 25, **CASES[op][0]), *CASES[op][1](8)) for op in known
    } | _references()
    times = best_of_rounds([partial(_host_time, run) for run in runs.values()])
    colds = dict(zip(known, first_calls, strict=True))
    table = [
        [name, microseconds, *colds.get(name, [None, None])]
        for name, microseconds in zip(runs, times, strict=True)
    ]
    headers = ["Operator", "Host µs a call", "First call, s", "Compiles for 101 shapes"]
    click.echo(tabulate(table, headers, "pipe", floatfmt=("", ".1f", ".2f")))

    table, x = [], _ones(8)
    for nodes in (10, 100, 1000):
        model, start = _chain(nodes), time.perf_counter()
        prepared = generated.backend.prepare(model)
        milliseconds = (time.perf_counter() - start) * 1e3
        per_node = _host_time(lambda p=prepared: p.run_on_device([x]), 1) / nodes
        table.append([nodes, milliseconds, per_node])
    click.echo(
        "\n" + tabulate(table, ["Nodes", "prepare, ms", "run, µs a node"], "pipe", floatfmt=".1f")
    )


if __name__ == "__main__":
    main()
