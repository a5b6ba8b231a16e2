"""QuantizeLinear and DequantizeLinear to and from int8: per tensor, per axis and blocked.

The peers have no single operation with ONNX's formula, so they compose it.
"""

from collections.abc import Iterator

import numpy as np
import torch

from benchmarks.kernels.row import Row, dimensions, random

TARGET = "85% of the copy limit, and at least 0.95x the fastest peer"


def _rows(
    dtype: str, shape: tuple[int, int], axis: int | None, block: int = 0, drawn: bool = False
) -> Iterator[Row]:
    """Blocks lie along the last axis."""
    rows, columns = shape
    scales = (rows, columns // block) if block else () if axis is None else (shape[axis],)
    # The shapes in which the peers broadcast.
    split = (rows, -1, block) if block else shape
    spread = (*scales, 1) if block or axis == 0 else scales

    def inputs(data: str) -> list[torch.Tensor]:
        scale = random(scales, dtype, 0.01).abs() + 0.02
        return [random(shape, data), scale, random(scales, "int8") // 16]

    def quantize(x, scale, zero):
        steps = (x.reshape(split) / scale.reshape(spread)).round() + zero.reshape(spread)
        return _as(steps.clip(-128, 127), "int8").reshape(shape)

    def dequantize(x, scale, zero):
        steps = _as(x.reshape(split), dtype) - _as(zero.reshape(spread), dtype)
        return (steps * scale.reshape(spread)).reshape(shape)

    kind = f"blocks of {block}" if block else "per tensor" if axis is None else f"axis {axis}"
    for op, data, peer in (("Quantize", dtype, quantize), ("Dequantize", "int8", dequantize)):
        yield Row(
            f"{op}Linear {dimensions(shape)} {kind} {dtype}",
            f"{op}Linear",
            25,
            lambda data=data: inputs(data),
            {"axis": axis, "block_size": block},
            torch=peer,
            cupy=peer,
            jax=peer,
            drawn=drawn,
        )


def _as(array, dtype: str):
    is_torch = isinstance(array, torch.Tensor)
    return array.to(getattr(torch, dtype)) if is_torch else array.astype(dtype)


def rows(rng: np.random.Generator) -> Iterator[Row]:
    yield from _rows("float32", (16384, 8192), None)
    yield from _rows("float16", (16384, 8192), None)
    yield from _rows("float32", (16384, 8192), 1)
    yield from _rows("float16", (16384, 8192), 1, block=32)
    for dtype in ("float32", "float16"):
        columns = int(rng.integers(100, 9000))
        yield from _rows(dtype, (2**27 // columns, columns), int(rng.integers(2)), drawn=True)
