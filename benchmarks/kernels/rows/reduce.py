"""ReduceMax over rows, columns and split axes, and the other folds on the same kernels."""

from collections.abc import Iterator, Sequence

import cupy
import numpy as np
import torch

from benchmarks.kernels.row import Row, dimensions, random

TARGET = "90% of the copy limit from 256 MB up, and 1.15x the fastest peer"
# The function's name in PyTorch, and in CuPy and JAX.
_NAMES = {
    "ReduceMax": ("amax", "max"),
    "ReduceMin": ("amin", "min"),
    "ReduceSum": ("sum", "sum"),
    "ReduceMean": ("mean", "mean"),
    "ReduceLogSumExp": ("logsumexp", None),
    "ArgMax": ("argmax", "argmax"),
}


def _row(
    op: str, shape: Sequence[int], axes: tuple[int, ...], dtype: str, drawn: bool = False
) -> Row:
    in_torch, in_numpy = _NAMES[op]
    axis = axes[0] if op == "ArgMax" else axes

    def with_jax(x):
        import jax

        return (getattr(jax.numpy, in_numpy) if in_numpy else jax.nn.logsumexp)(x, axis)

    return Row(
        f"{op} {dimensions(shape)} axes {','.join(map(str, axes))} {dtype}",
        op,
        20,
        lambda: [random(shape, dtype), *([] if op == "ArgMax" else [list(axes)])],
        {"keepdims": 0} | ({"axis": axis} if op == "ArgMax" else {}),
        torch=lambda x: getattr(torch, in_torch)(x, axis),
        cupy=(lambda x: getattr(cupy, in_numpy)(x, axis)) if in_numpy else None,
        jax=with_jax,
        tolerance=0 if op.endswith(("Max", "Min")) else 1e-3 if dtype == "float16" else 1e-5,
        drawn=drawn,
    )


def rows(rng: np.random.Generator) -> Iterator[Row]:
    yield _row("ReduceMax", (1 << 27,), (0,), "float32")
    yield _row("ReduceMax", (32768, 4096), (1,), "float16")
    yield _row("ReduceMax", (32768, 4096), (0,), "float32")
    yield _row("ReduceMax", (1 << 22, 16), (1,), "float16")
    yield _row("ReduceMax", (64, 256, 56, 56), (2, 3), "float16")
    yield _row("ReduceMax", (64, 256, 56, 56), (1,), "float16")
    yield _row("ReduceMax", (64, 256, 56, 56), (0, 2, 3), "float32")
    yield _row("ReduceMax", (1 << 24, 3), (0,), "float32")
    yield _row("ReduceMax", (32768, 4096), (1,), "int8")
    for op, dtype, inner, axis in [
        ("ReduceMin", "float16", (3, 99), 1),
        ("ReduceMin", "float32", (100, 5000), 0),
        ("ReduceSum", "float32", (500, 9000), 1),
        ("ReduceMean", "float16", (100, 5000), 0),
        ("ReduceLogSumExp", "float32", (500, 9000), 1),
        ("ArgMax", "float16", (5000, 60000), 1),
        ("ArgMax", "float32", (100, 5000), 0),
    ]:
        columns = int(rng.integers(*inner))
        yield _row(op, (150_000_000 // columns, columns), (axis,), dtype, drawn=True)
