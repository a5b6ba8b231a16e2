"""What a target wants done to a file. The writer applies, shows or compares these."""

from dataclasses import dataclass
from pathlib import Path

from gapfill.core.text import BOM, line_end


@dataclass(frozen=True, slots=True)
class Change:
    """A file's whole text before and after, with its own line ends. None means no such file."""

    path: Path
    before: str | None
    after: str | None


def rewritten(path: Path, before: str | None, text: str) -> Change:
    """The change to a whole new text, in the line ends and byte order mark that the file has."""
    mark = BOM if before and before.startswith(BOM) else ""
    return Change(path, before, mark + text.replace("\n", line_end(before or "")))
