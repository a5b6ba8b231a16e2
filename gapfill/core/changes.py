"""What a target wants done to a file. The writer applies, shows or compares these."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Change:
    """A file's whole text before and after, with its own line ends. None means no such file."""

    path: Path
    before: str | None
    after: str | None


def rewritten(path: Path, before: str | None, text: str) -> Change:
    """The change to a whole new text, in the line ends and byte order mark that the file has."""
    if before and before.partition("\n")[0].endswith("\r"):
        text = text.replace("\n", "\r\n")
    mark = "\N{BYTE ORDER MARK}"
    return Change(path, before, mark + text if before and before.startswith(mark) else text)
