"""Seals generated files, so that gapfill knows its own and notices when one has been edited.

The seal is a digest in each file's own header. There is no index, so two branches that generate
different files merge without a conflict.
"""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gapfill.core.changes import Change, rewritten
from gapfill.core.comments import comment_line, opener_of
from gapfill.core.errors import InputError, Location

MARK = "Do not edit: gapfill seal"
_SEAL = re.compile(rf"^.{{1,5}} {MARK} ([0-9a-f]{{16}}).*\n", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Reconciled:
    changes: tuple[Change, ...]
    edited: tuple[Path, ...]  # among the changes: generated, then changed by hand
    foreign: tuple[Path, ...]  # among the changes: not gapfill's at all
    abandoned: tuple[Path, ...]  # no longer wanted, but edited, and so left alone

    def conflict(self, *, force: bool) -> InputError | None:
        """Why the changes must not be written. `force` never reaches someone else's file."""
        if self.foreign:
            paths, cause = self.foreign, "is in the way, and gapfill did not generate it"
            mend = "Move it, or name another folder under `output` in the manifest."
        elif self.edited and not force:
            paths, cause = self.edited, "has been edited since it was generated"
            mend = "Make the change in a template instead, then overwrite it with --force."
        else:
            return None
        if others := ", ".join(map(str, paths[1:])):
            cause += f" (likewise {others})"
        return InputError(cause, Location(str(paths[0])), f"No file was changed. {mend}")


def sealed(name: str, text: str) -> str:
    """The text with its seal as the second line, in the comment style of the first."""
    header, _, body = text.partition("\n")
    seal = comment_line(opener_of(header), f"{MARK} {_digest(name, text)}")
    return f"{header}\n{seal}{body}"


def reconcile(folder: Path, wanted: Mapping[str, str], found: Mapping[str, str]) -> Reconciled:
    """The changes from what is in `folder` to what is wanted there, both by relative path."""
    changes, edited, foreign, abandoned = [], [], [], []
    for name in sorted({*wanted, *found}):
        path, before = folder / name, found.get(name)
        seal, content = _opened(before or "")
        intact = seal == _digest(name, content)
        if name not in wanted:
            if intact:
                changes.append(Change(path, before, None))
            elif seal:
                abandoned.append(path)
            continue
        if intact and content == wanted[name]:
            continue
        changes.append(rewritten(path, before, sealed(name, wanted[name])))
        if before is not None and not seal:
            foreign.append(path)
        elif seal and not intact and content != wanted[name]:
            edited.append(path)
    return Reconciled(tuple(changes), tuple(edited), tuple(foreign), tuple(abandoned))


def _opened(text: str) -> tuple[str | None, str]:
    """A file's seal, and its text without it. A checkout's line ends are no edit."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    found = _SEAL.search(text, endpos=4096)
    if not found:
        return None, text
    return found[1], text[: found.start()] + text[found.end() :]


def _digest(name: str, text: str) -> str:
    """The name counts, so that a copy which the user has made is never taken for gapfill's."""
    return hashlib.sha256(f"{name}\n{text}".encode(errors="surrogateescape")).hexdigest()[:16]
