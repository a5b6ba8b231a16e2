"""What a target wants done to a file. The writer applies, shows or compares these."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gapfill.core.text import BOM, line_end


@dataclass(frozen=True, slots=True)
class Change:
    """A file's whole text before and after, with its own line ends. None means no such file."""

    path: Path
    before: str | None
    after: str | None


def pending(changes: Iterable[Change]) -> list[Change]:
    """The changes that would alter a file. `--check` passes when there are none."""
    return [change for change in changes if change.before != change.after]


def rewritten(path: Path, before: str | None, text: str) -> Change:
    """The change to a whole new text, in the line ends and byte order mark that the file has."""
    mark = BOM if before and before.startswith(BOM) else ""
    return Change(path, before, mark + text.replace("\n", line_end(before or "")))
