"""What a target wants done to a file. The writer applies, shows or compares these."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Change:
    """A file's whole text before and after, with its own line ends. None means no such file."""

    path: Path
    before: str | None
    after: str | None
