"""GRU beside cuDNN: small and large batches, both reset forms and both directions."""

from collections.abc import Iterator

import numpy as np

from benchmarks.kernels.recurrent import drawn_rows, listed_rows
from benchmarks.kernels.row import Row

TARGET = "2.5x cuDNN as a geometric mean, and at least 0.9x"


def rows(rng: np.random.Generator) -> Iterator[Row]:
    yield from listed_rows("GRU")
    yield from drawn_rows("GRU", rng)
