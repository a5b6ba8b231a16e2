"""Version ranges and the match rule, which the audit, the model check and dispatch all use."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

_RANGE = re.compile(r"([0-9]{1,10})\s*(?:(\+)|-\s*([0-9]{1,10}))?")
_OPEN_END = 2**31 - 1


def schema_version(since_versions: Iterable[int], opset: int) -> int | None:
    """The schema version of a node in a model at `opset`, or None before the operator's first."""
    return max((version for version in since_versions if version <= opset), default=None)


@dataclass(frozen=True, slots=True)
class VersionRange:
    """The versions that a kernel is registered for. An `end` of None makes the range open."""

    start: int
    end: int | None

    def __post_init__(self) -> None:
        if self.start < 1:
            raise ValueError(f"the range {self} starts before version 1")
        if self.end is not None and self.end < self.start:
            raise ValueError(f"the range {self} ends before it starts")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `13-17`, `24` or `18+`."""
        found = _RANGE.fullmatch(text.strip())
        if not found:
            raise ValueError(f"{text!r} is not a version range such as 13-17, 24 or 18+")
        start, plus, end = found.groups()
        return cls(int(start), None if plus else int(end or start))

    @classmethod
    def from_pair(cls, start: int, end: int) -> Self:
        """A range as ONNX Runtime holds it, where an open one ends at the largest int."""
        return cls(start, None if end >= _OPEN_END else end)

    @property
    def is_open(self) -> bool:
        return self.end is None

    def matches(self, version: int) -> bool:
        """Whether a node of this schema version gets the kernel.

        This is ONNX Runtime's rule. An open range serves only the version that it starts at, so
        `18+` stops matching as soon as ONNX gives the operator a version 19.
        """
        if self.end is None:
            return version == self.start
        return self.start <= version <= self.end

    def __str__(self) -> str:
        if self.end is None:
            return f"{self.start}+"
        return str(self.start) if self.end == self.start else f"{self.start}-{self.end}"
