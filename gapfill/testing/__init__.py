"""The one tester that generated tests are written with. It needs pytest."""

from gapfill.testing.subjects import Subject, newest, subjects
from gapfill.testing.values import assert_close, assert_same, random_bits, random_values

__all__ = [
    "Subject",
    "assert_close",
    "assert_same",
    "newest",
    "random_bits",
    "random_values",
    "subjects",
]
