"""Cast between the types that PyTorch has too, also from unaligned views."""

from collections.abc import Iterator

import numpy as np
import torch

from benchmarks.kernels.row import Row, random
from gapfill.core.elements import ELEMENTS

TARGET = "90% of the copy limit, and at least 0.95x the fastest peer"
CODES = {element.numpy: element.code for element in ELEMENTS.values()}
_DRAWN = ["bool", "int8", "int16", "int32", "int64", "float16", "bfloat16", "float32", "float64"]


def _row(source: str, target: str, size: int = 2**27, skip: int = 0, drawn: bool = False) -> Row:
    """Integers are small enough for any float, since PyTorch does not saturate."""

    def inputs() -> list[torch.Tensor]:
        values = random((size + skip,), scale=20).clamp(-100, 100)
        return [(values.abs() if "uint" in source + target else values).to(kind(source))[skip:]]

    def kind(name: str) -> torch.dtype:
        return getattr(torch, name)

    count = "2^27" if size == 2**27 else size
    in_cupy = not any(name.startswith(("float8", "bfloat")) for name in (source, target))
    return Row(
        f"Cast {source} to {target} {count}{' unaligned' if skip else ''}",
        "Cast",
        25,
        inputs,
        {"to": CODES[target]},
        torch=lambda x: x.to(kind(target)),
        cupy=(lambda x: x.astype(target)) if in_cupy else None,
        jax=None if "64" in source + target else lambda x: x.astype(target),
        drawn=drawn,
    )


def rows(rng: np.random.Generator) -> Iterator[Row]:
    yield _row("float32", "float16")
    yield _row("float16", "float32")
    yield _row("float32", "bfloat16")
    yield _row("float32", "float8_e4m3fn")
    yield _row("bfloat16", "float8_e4m3fn")
    yield _row("uint8", "float32")
    yield _row("float8_e4m3fn", "bfloat16")
    yield _row("float16", "float8_e5m2")
    yield _row("int64", "int32")
    yield _row("float64", "float32")
    yield _row("float32", "int8")
    yield _row("bool", "float16")
    yield _row("float32", "float16", skip=1)
    yield _row("uint8", "float16", skip=1)
    for _ in range(6):
        source, target = rng.choice(_DRAWN, 2, replace=False).tolist()
        yield _row(source, target, int(rng.integers(10**8, 2 * 10**8)), drawn=True)
