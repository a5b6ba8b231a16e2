"""Transposes of matrices, of images between layouts, and of attention heads."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.kernels.row import Row, dimensions, random

TARGET = "85% of the copy limit, and at least 0.95x the fastest peer"


def _row(shape: Sequence[int], perm: tuple[int, ...], dtype: str, drawn: bool = False) -> Row:
    return Row(
        f"Transpose {dimensions(shape)} to {','.join(map(str, perm))} {dtype}",
        "Transpose",
        25,
        lambda: [random(shape, dtype)],
        {"perm": perm},
        torch=lambda x: x.permute(perm).contiguous(),
        cupy=lambda x: x.transpose(perm).copy(),
        jax=lambda x: x.transpose(perm),
        drawn=drawn,
    )


def rows(rng: np.random.Generator) -> Iterator[Row]:
    yield _row((8192, 12288), (1, 0), "float32")
    yield _row((16384, 16384), (1, 0), "uint8")
    yield _row((128, 256, 56, 56), (0, 2, 3, 1), "float16")
    yield _row((128, 3, 512, 512), (0, 2, 3, 1), "float16")
    yield _row((256, 512, 512, 3), (0, 3, 1, 2), "uint8")
    yield _row((32, 2048, 32, 64), (0, 2, 1, 3), "float16")
    for dtype in ("float32", "float16"):
        yield _row(rng.integers(300, 700, 3).tolist(), (2, 0, 1), dtype, drawn=True)
    for dtype in ("float16", "uint8"):
        yield _row((rng.integers(8000, 16000, 2) | 1).tolist(), (1, 0), dtype, drawn=True)
    yield _row((64, *(rng.integers(64, 160, 3) | 1).tolist()), (0, 2, 3, 1), "float16", drawn=True)
    side = int(rng.integers(200, 400)) | 1
    yield _row((512, side, side, 3), (0, 3, 1, 2), "uint8", drawn=True)
    yield _row((256, 3, side, side), (0, 2, 3, 1), "float16", drawn=True)
    for shortest, longest in ((3, 10), (20, 50)):  # many small matrices
        matrix = rng.integers(shortest, longest, 2).tolist()
        yield _row((2**26 // int(np.prod(matrix)), *matrix), (0, 2, 1), "float32", drawn=True)
