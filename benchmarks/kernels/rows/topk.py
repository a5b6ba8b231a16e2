"""TopK: sampling, routing and detection shapes, other axes, large k, and data with patterns."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from benchmarks.kernels.row import Row, dimensions, random

TARGET = "4x the fastest peer as a geometric mean, and at least 1.5x"
_PATTERNS = {
    "": lambda x: x,
    "sorted": lambda x: x.sort().values,
    "constant": torch.ones_like,
    "tied": lambda x: (x * 2).round(),
    "unaligned": lambda x: torch.cat([x.new_zeros(1), x.reshape(-1)])[1:].reshape(x.shape),
}


def _row(
    shape: Sequence[int], k: int, dtype: str, axis: int = -1, data: str = "", drawn: bool = False
) -> Row:
    """CuPy is left out: it has no top-k, and its argpartition sorts the whole axis."""

    def with_jax(x):
        import jax

        results = jax.lax.top_k(jax.numpy.moveaxis(x, axis, -1), k)
        return tuple(jax.numpy.moveaxis(y, -1, axis) for y in results)

    words = ["TopK", dimensions(shape), f"k={k}", "" if axis == -1 else f"axis={axis}", dtype, data]
    return Row(
        " ".join(filter(None, words)),
        "TopK",
        24,
        lambda: [_PATTERNS[data](random(shape, dtype)), [k]],
        {"axis": axis},
        torch=lambda x: torch.topk(x, k, axis),
        jax=with_jax,
        drawn=drawn,
    )


def rows(rng: np.random.Generator) -> Iterator[Row]:
    yield _row((1, 152064), 50, "float32")
    yield _row((64, 128256), 50, "float32")
    yield _row((64, 128256), 50, "bfloat16")
    yield _row((65536, 128), 8, "float32")
    yield _row((4096, 4096), 256, "float32")
    yield _row((1, 16777216), 100, "float32")
    yield _row((32, 25200), 1000, "float16")

    def odd(low: int, high: int) -> int:
        return int(np.exp(rng.uniform(np.log(low), np.log(high)))) | 1

    def batch(length: int) -> tuple[int, int]:
        return odd(4_000_000, 16_000_000) // length, length

    for data in ("sorted", "constant", "tied"):
        yield _row(batch(odd(30_000, 300_000)), odd(10, 200), "float32", data=data, drawn=True)
        yield _row(batch(odd(1000, 8000)), odd(10, 300), "float32", data=data, drawn=True)
    yield _row(batch(odd(30_000, 300_000)), odd(5, 100), "float16", data="unaligned", drawn=True)
    yield _row(batch(odd(16, 100)), odd(2, 8), "bfloat16", drawn=True)
    yield _row(batch(odd(300, 1000)), odd(16, 64), "float32", drawn=True)
    yield _row((odd(2, 8), odd(2000, 8000)), odd(5, 100), "float32", drawn=True)
    yield _row(batch(odd(5000, 50_000)), odd(10, 200), "int32", drawn=True)
    yield _row(batch(odd(1000, 8000))[::-1], odd(10, 100), "float32", axis=0, drawn=True)
    yield _row((odd(8, 16), odd(80, 200), 63, 65), odd(2, 8), "float16", axis=1, drawn=True)
    yield _row((1, odd(2_000_000, 16_000_000)), odd(20_000, 200_000), "float32", drawn=True)
    yield _row(batch(odd(50_000, 200_000)), odd(3000, 20_000), "float32", drawn=True)
    length = odd(1000, 30_000)
    yield _row(batch(length), length, "float32", drawn=True)
    yield _row((1, 16777216), 16777216, "float16")  # the worst case: one long sort
    length = odd(1_000_000, 4_000_000)
    yield _row(batch(length), length, "float32", drawn=True)
    length = odd(30_000, 200_000)
    yield _row(batch(length), length * 3 // 4, "bfloat16", drawn=True)
    length = odd(4_000_000, 16_000_000)
    yield _row((1, length), length // 2, "float16", drawn=True)
