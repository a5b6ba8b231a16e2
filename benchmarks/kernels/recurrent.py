"""The rows that the GRU and LSTM groups share. PyTorch runs both through cuDNN."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch

from benchmarks.kernels.row import Row, random

LISTED = [(256, 1, 128), (256, 1, 512), (128, 32, 256), (128, 64, 1024)]
TOLERANCES = {"float32": 1e-5, "TF32": 2e-3, "float16": 4e-3}
# Where ONNX has each of PyTorch's gates.
GATE_ORDERS = {"GRU": [1, 0, 2], "LSTM": [0, 2, 3, 1]}


def _module(op: str, w: torch.Tensor, r: torch.Tensor, b: torch.Tensor) -> torch.nn.Module:
    """PyTorch's layer, with ONNX's weights."""
    order = GATE_ORDERS[op]
    module = getattr(torch.nn, op)(
        w.shape[2], r.shape[2], bidirectional=len(r) == 2, device=w.device, dtype=w.dtype
    )
    for direction, parameters in enumerate(module.all_weights):
        given = (w[direction], r[direction], *b[direction].chunk(2))
        for parameter, values in zip(parameters, given, strict=True):
            parameter.copy_(values.unflatten(0, (len(order), -1))[order].flatten(0, 1))
    module.flatten_parameters()
    return module.eval()


def _reset_first(*tensors: torch.Tensor) -> torch.Tensor:
    """Y of the GRU form that cuDNN lacks."""
    x, w, r, b = (tensor.float() for tensor in tensors)
    hidden = r.shape[2]
    y = x.new_empty(len(x), len(r), x.shape[1], hidden)
    for direction in range(len(r)):
        inputs = x @ w[direction].T + sum(b[direction].chunk(2))
        r_gates, r_hidden = r[direction].T.split(2 * hidden, 1)
        h = x.new_zeros(x.shape[1], hidden)
        for time in reversed(range(len(x))) if direction else range(len(x)):
            to_gates, to_hidden = inputs[time].split(2 * hidden, 1)
            update, reset = torch.addmm(to_gates, h, r_gates).sigmoid().chunk(2, 1)
            h = torch.lerp(torch.addmm(to_hidden, reset * h, r_hidden).tanh(), h, update)
            y[time, direction] = h
    return y


def _row(
    op: str,
    sizes: tuple[int, int, int],
    precision: str,
    width: int | None = None,
    directions: int = 1,
    reset_first: bool = False,
) -> Row:
    """With `reset_first`, cuDNN is timed on the other form, which has half the dependent steps."""
    steps, batch, hidden = sizes
    rows, columns = len(GATE_ORDERS[op]) * hidden, width or hidden
    dtype = "float32" if precision == "TF32" else precision
    attributes: dict[str, Any] = {"tf32": precision == "TF32"}
    name = f"{op} T={steps} B={batch} H={hidden}" + (f" I={width}" if width else "")
    if directions == 2:
        attributes["direction"] = "bidirectional"
        name += " bidirectional"
    if op == "GRU":
        attributes["linear_before_reset"] = int(not reset_first)
        name += " reset first" * reset_first

    def setup(x: torch.Tensor, *weights: torch.Tensor) -> Callable[[], torch.Tensor]:
        module = _module(op, *weights)
        return lambda: module(x)[0].unflatten(2, (directions, hidden)).transpose(1, 2)

    return Row(
        f"{name} {precision}",
        op,
        22,
        lambda: [
            random((steps, batch, columns), dtype),
            random((directions, rows, columns), dtype, columns**-0.5),
            random((directions, rows, hidden), dtype, 0.6 * hidden**-0.5),
            random((directions, 2 * rows), dtype, 0.1),
        ],
        attributes,
        torch_setup=setup,
        reference=_reset_first if reset_first else None,
        tolerance=TOLERANCES[precision],
        drawn=width is not None,
    )


def listed_rows(op: str) -> Iterator[Row]:
    for precision in ("TF32", "float16", "float32"):
        for sizes in LISTED:
            yield _row(op, sizes, precision)


def drawn_rows(op: str, rng: np.random.Generator) -> Iterator[Row]:
    def between(low: int, high: int) -> int:
        """Evenly spread over the orders of magnitude."""
        return round(np.exp(rng.uniform(np.log(low), np.log(high))))

    for number in range(8):
        sizes = between(40, 300), between(1, 200), between(40, 1200)
        precision, directions = list(TOLERANCES)[number % 3], 1 + number // 2 % 2
        reset_first = op == "GRU" and number % 2 == 1
        yield _row(op, sizes, precision, between(30, 600), directions, reset_first)
    # Where the matrix products take nearly all the time, so that there is little to gain on cuDNN.
    yield _row(op, (64, between(300, 1000), between(400, 800)), "float16", between(300, 600))
    yield _row(op, (64, between(32, 128), between(1500, 2500)), "TF32", between(300, 600))
    yield _row(op, (64, between(500, 900), between(600, 800)), "float32", between(20, 60), 2)
    if op == "GRU":  # two products a step, each too short to hide its launch
        sizes = 40, between(4, 16), 64 * between(42, 46)
        yield _row(op, sizes, "float16", between(300, 600), reset_first=True)
