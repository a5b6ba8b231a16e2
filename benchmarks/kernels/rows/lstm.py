"""LSTM beside cuDNN, on the shapes of the GRU rows."""

from collections.abc import Iterator

import numpy as np

from benchmarks.kernels.recurrent import drawn_rows, listed_rows
from benchmarks.kernels.row import Row

TARGET = "2x cuDNN as a geometric mean"


def rows(rng: np.random.Generator) -> Iterator[Row]:
    yield from listed_rows("LSTM")
    yield from drawn_rows("LSTM", rng)
