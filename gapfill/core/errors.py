"""Places in a user's files, and the error that points at one."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Location:
    """A file as the user would name it, and a line counted from 1 where one is known."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class InputError(Exception):
    """Bad input. The CLI prints it without a traceback and exits 2."""

    def __init__(self, cause: str, location: Location | None = None, mend: str = "") -> None:
        super().__init__(cause, location, mend)
        self.cause = cause
        self.location = location
        self.mend = mend

    def __str__(self) -> str:
        place = f"{self.location}: " if self.location else ""
        return f"{place}{self.cause}. {self.mend}".rstrip()


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that is most like this one, whatever their case, if it is alike enough."""
    by_lower = {name.lower(): name for name in known}
    near = difflib.get_close_matches(word.lower(), by_lower, n=1, cutoff=likeness)
    return by_lower[near[0]] if near else None


def suggest(word: str, known: Iterable[str]) -> str:
    """The sentence "Did you mean X?" for the nearest known word, or "" if none is near."""
    meant = nearest(word, known)
    return f"Did you mean {meant}?" if meant else ""
