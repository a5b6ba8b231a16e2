"""Pad in every mode: images, 1-byte types, channels-last, 5-D and narrow rows."""

from collections.abc import Iterator, Sequence

import cupy
import numpy as np
import torch

from benchmarks.kernels.row import Row, dimensions, random

TARGET = "90% of the copy limit, and at least 0.95x the fastest peer"
_TORCH_MODES = {
    "constant": "constant",
    "reflect": "reflect",
    "edge": "replicate",
    "wrap": "circular",
}


def _row(
    mode: str, shape: Sequence[int], dtype: str, sides: Sequence[int], drawn: bool = False
) -> Row:
    """`sides` pads both ends of each axis."""
    widths = [(n, n) for n in sides]
    first = next(axis for axis, n in enumerate(sides) if n)
    trailing = [n for n in reversed(sides[first:]) for _ in range(2)]

    def with_torch(x: torch.Tensor) -> torch.Tensor:
        """PyTorch pads up to three trailing axes, behind one batch axis."""
        batch = x.reshape(-1, *shape[first:])
        padded = torch.nn.functional.pad(batch, trailing, _TORCH_MODES[mode])
        return padded.reshape(*shape[:first], *padded.shape[1:])

    def with_jax(x):
        import jax.numpy as jnp

        return jnp.pad(x, widths, mode)

    return Row(
        f"Pad {mode} {dimensions(shape)} by {','.join(map(str, sides))} {dtype}",
        "Pad",
        25,
        lambda: [random(shape, dtype), [*sides, *sides]],
        {"mode": mode},
        torch=with_torch,
        cupy=lambda x: cupy.pad(x, widths, mode),
        jax=with_jax,
        drawn=drawn,
    )


def rows(rng: np.random.Generator) -> Iterator[Row]:
    for dtype in ("float32", "float16"):
        for mode in _TORCH_MODES:
            yield _row(mode, (32, 64, 224, 224), dtype, (0, 0, 3, 3))
    yield _row("constant", (64, 64, 224, 224), "uint8", (0, 0, 3, 3))
    yield _row("edge", (64, 64, 224, 224), "uint8", (0, 0, 3, 3))
    yield _row("edge", (49152, 64, 64), "uint8", (0, 1, 1))
    yield _row("reflect", (32, 224, 224, 64), "float16", (0, 3, 3, 0))
    yield _row("edge", (256, 512, 512, 3), "uint8", (0, 2, 2, 0))
    yield _row("wrap", (4, 32, 64, 96, 96), "float32", (0, 0, 1, 1, 1))
    yield _row("edge", (1 << 24, 3), "float32", (0, 1))
    yield _row("reflect", (512, 1024, 14, 14), "float16", (0, 0, 1, 1))
    for mode, dtype in zip(_TORCH_MODES, ("float32", "float16", "float32", "uint8"), strict=True):
        inner = rng.integers(9, 700, rng.integers(1, 3)).tolist()
        shape = (150_000_000 // int(np.prod(inner)), *inner)
        yield _row(mode, shape, dtype, (0, *rng.integers(1, 8, len(inner)).tolist()), drawn=True)
