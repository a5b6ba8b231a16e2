"""Seals generated files, so that gapfill knows its own and notices when one has been edited.

The seal is a digest in each file's own header. There is no index, so two branches that generate
different files merge without a conflict. The seal also names the file's manifest, from the
generated folder, so that two manifests never take each other's files for leftovers.
"""

import hashlib
import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from gapfill import DEFAULT_MANIFEST
from gapfill.core.changes import Change, rewritten
from gapfill.core.comments import comment_line, opener_of
from gapfill.core.errors import InputError, Location
from gapfill.core.text import plain

MARK = "Do not edit: gapfill seal"
_SEAL = re.compile(rf"^.{{1,5}} {MARK} ([0-9a-f]{{16}})(?: of (\S+))?.*\n", re.MULTILINE)
USUAL_OWNER = f"../{DEFAULT_MANIFEST}"  # goes without saying


class Opened(NamedTuple):
    seal: str | None
    owner: str | None
    content: str  # without the seal

    def is_intact(self, name: str) -> bool:
        return self.seal == _digest(name, self.content)


@dataclass(frozen=True, slots=True)
class Reconciled:
    changes: tuple[Change, ...]
    edited: tuple[Path, ...]  # among the changes: generated, then changed by hand
    foreign: tuple[Path, ...]  # among the changes: not gapfill's at all
    abandoned: tuple[Path, ...]  # no longer wanted, but edited, and so left alone
    taken: Mapping[Path, str]  # among the changes: another manifest's, with that manifest

    def conflict(self, *, force: bool) -> InputError | None:
        """Why the changes must not be written. `force` never reaches someone else's file."""
        for path, rival in self.taken.items():
            return taken_error(path, rival, "generated")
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


def sealed(name: str, text: str, owner: str, opener: str | None = None) -> str:
    """The text with its seal as the second line, by default in the comment style of the first."""
    header, _, body = text.partition("\n")
    whose = "" if owner == USUAL_OWNER else f" of {quote(owner, errors='surrogateescape')}"
    seal = comment_line(opener or opener_of(header), f"{MARK} {_digest(name, text)}{whose}")
    return f"{header}\n{seal}{body}"


def taken_error(path: Path, rival: str, output: str) -> InputError:
    """`output` is the manifest's key for the folder that `path` is in."""
    cause = f"is generated from another manifest, {posixpath.basename(rival)}"
    mend = (
        "No file was changed. Give each manifest its own folder, as in "
        f"`output: {{{output}: other}}`, or delete the files that are no longer wanted."
    )
    return InputError(cause, Location(str(path)), mend)


def owners(found: Mapping[str, str]) -> set[str]:
    """The manifests that the files' seals name."""
    return {owner for text in found.values() if (owner := opened(text).owner)}


def reconcile(
    folder: Path,
    wanted: Mapping[str, str],
    found: Mapping[str, str],
    owner: str,
    rivals: Collection[str],
) -> Reconciled:
    """The changes from what is in `folder` to what is wanted there, both by relative path.

    `owner` is the manifest that wants them, and `rivals` the others whose files must stay.
    """
    changes, edited, foreign, abandoned, taken = [], [], [], [], {}
    for name in sorted({*wanted, *found}):
        path, before = folder / name, found.get(name)
        seal, sealed_for, content = old = opened(before or "")
        if sealed_for and sealed_for in rivals:
            if name not in wanted:
                continue
            taken[path] = sealed_for
        intact = old.is_intact(name)
        if name not in wanted:
            if intact:
                changes.append(Change(path, before, None))
            elif seal:
                abandoned.append(path)
            continue
        if intact and (content, sealed_for) == (wanted[name], owner):
            continue
        changes.append(rewritten(path, before, sealed(name, wanted[name], owner)))
        if before is not None and not seal:
            foreign.append(path)
        elif seal and not intact and content != wanted[name]:
            edited.append(path)
    return Reconciled(tuple(changes), tuple(edited), tuple(foreign), tuple(abandoned), taken)


def opened(text: str) -> Opened:
    """A checkout's line ends are no edit."""
    text = plain(text)
    found = _SEAL.search(text, endpos=4096)
    if not found:
        return Opened(None, None, text)
    owner = unquote(found[2] or USUAL_OWNER, errors="surrogateescape")
    return Opened(found[1], owner, text[: found.start()] + text[found.end() :])


def _digest(name: str, text: str) -> str:
    """The name counts, so that a copy which the user has made is never taken for gapfill's."""
    return hashlib.sha256(f"{name}\n{text}".encode(errors="surrogateescape")).hexdigest()[:16]
