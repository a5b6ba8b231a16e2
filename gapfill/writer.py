"""The one place that writes: it applies a set of changes whole or not at all.

    with writer.exclusive(root):       # waits for other runs, and mends what a killed one left
        changes = ...                  # read, plan and render
        writer.apply(changes, root)

Every new text is first written beside its file, with a copy of the old one. Only then are they
renamed into place, which needs no room on the disk, and neither does renaming the copies back.
A journal in `root` lists the files meanwhile, so that the next run can undo a run that was killed.
"""

import json
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gapfill.core.changes import Change, pending
from gapfill.core.errors import InputError, Location

JOURNAL = ".gapfill-journal"
_DONE = ".gapfill-done"  # the journal's name once its changes stand

Tell = Callable[[str], None]


class _Entry(NamedTuple):
    """A file in the journal."""

    path: Path
    is_new: bool
    after: str | None  # the fingerprint of its new text


@contextmanager
def exclusive(root: Path, tell: Tell = lambda message: None) -> Iterator[None]:
    """Keep other runs out of the project at `root`, from the first read to the last write."""
    made = [folder for folder in (root, *root.parents) if not folder.exists()]
    with ExitStack() as held:
        with _reported(root):
            while not _lock(root, held, tell):
                held.close()
        held.callback(_remove_empty, made)
        with _reported(root / JOURNAL):
            if undone := _recover(root):
                tell(f"Undid an interrupted run, which had changed {undone[0]}{_more(undone)}.")
        yield


def require_whole(source: Path, root: Path, tell: Tell) -> None:
    """For a run that only reads: refuse a source that the next run to write would roll back."""
    journal, source = root / JOURNAL, source.resolve()
    if not journal.exists():
        return
    with ExitStack() as held:
        _lock(root, held, tell)
        entries = _read_journal(journal) if journal.exists() else []
    if any(entry.path.is_relative_to(source) for entry in entries):
        mend = "Run that `gapfill generate` again, which first undoes it."
        raise InputError(
            "an interrupted run was changing these kernels", Location(str(journal)), mend
        )


def _more(paths: list[Path]) -> str:
    return f" and {len(paths) - 1} more" if paths[1:] else ""


def _lock(root: Path, held: ExitStack, tell: Tell) -> bool:
    """Lock the folder itself, which every user and container that can write to it shares.

    False if the run that held it has removed the folder meanwhile.
    """
    root.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":  # which locks only files
        import filelock

        held.enter_context(filelock.FileLock(root / ".gapfill-lock"))
        return True
    import fcntl

    folder = os.open(root, os.O_RDONLY)
    held.callback(os.close, folder)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        tell("Waiting for another gapfill that is writing here...")
        fcntl.flock(folder, fcntl.LOCK_EX)
    return root.exists() and os.path.samestat(os.fstat(folder), root.stat())


def apply(changes: Iterable[Change], root: Path) -> list[Change]:
    """Make the pending changes and return them. Call it inside `exclusive(root)`."""
    todo = pending(changes)
    if not todo:
        return []
    # A link stays a link: the file behind it is the one that changes.
    paths = [Path(os.path.realpath(change.path)) for change in todo]
    for change in todo:
        _check_unchanged(change)
    folders = {folder for path in paths for folder in path.parents if not folder.exists()}
    try:
        with _reported(root / JOURNAL):
            _write_journal(root, dict(zip(paths, todo, strict=True)))
        for change, path in zip(todo, paths, strict=True):
            with _reported(change.path):
                _stage(change, path)
        for change, path in zip(todo, paths, strict=True):
            with _reported(change.path):
                if change.after is None:
                    path.unlink()
                else:
                    _staged(path).replace(path)
        with _uninterrupted():
            with _reported(root / JOURNAL):
                (root / JOURNAL).replace(root / _DONE)
            _tidy(root, {change.path.parent for change in todo if change.after is None})
    except BaseException:
        with _uninterrupted():
            _tidy(root, folders)
        raise
    return todo


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ignore Ctrl-C while finishing or undoing. Only the main thread ever gets it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _staged(path: Path) -> Path:
    return path.with_name(f".{path.name}.gapfill-new")


def _backup(path: Path) -> Path:
    return path.with_name(f".{path.name}.gapfill-old")


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _encoded(text: str | None) -> bytes | None:
    return None if text is None else text.encode(errors="surrogateescape")


def _fingerprint(data: bytes | None) -> str | None:
    import hashlib  # 4 MB, which a run that only reads need not pay

    return None if data is None else hashlib.sha256(data).hexdigest()


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot be written: {error.strerror or error}"
        raise InputError(cause, Location(str(path)), "No file was changed.") from None


def _check_unchanged(change: Change) -> None:
    location = Location(str(change.path))
    with _reported(change.path):
        content = _content(change.path)
    if content != _encoded(change.before):
        mend = "No file was changed. Run the command again."
        raise InputError("changed while gapfill was running", location, mend)
    # Renaming over a file would succeed whatever its mode says.
    if content is not None and not change.path.stat().st_mode & 0o200:
        raise InputError("is read-only", location, "No file was changed.")


def _write_journal(root: Path, changes: dict[Path, Change]) -> None:
    entries = [
        {
            "path": os.path.relpath(path, root.resolve()),
            "new": change.before is None,
            "after": _fingerprint(_encoded(change.after)),
        }
        for path, change in changes.items()
    ]
    _staged(root / JOURNAL).write_text(json.dumps(entries), "utf-8")
    _staged(root / JOURNAL).replace(root / JOURNAL)


def _stage(change: Change, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in (_staged(path), _backup(path)):
        leftover.unlink(missing_ok=True)
    if change.before is not None:
        shutil.copy2(path, _backup(path))
        _copy_owner(path, _backup(path))
    if (data := _encoded(change.after)) is not None:
        _staged(path).write_bytes(data)
        if change.before is not None:
            _copy_owner(path, _staged(path))
            shutil.copymode(path, _staged(path))


def _copy_owner(path: Path, copy: Path) -> None:
    """As far as this user may: root in a container must not take over a mounted project."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(copy, path.stat().st_uid, path.stat().st_gid)


def _recover(root: Path) -> list[Path]:
    """Undo an unfinished run, and remove the working files of any run. Returns what it undid."""
    undone = []
    if _staged(root / JOURNAL).exists():
        _staged(root / JOURNAL).unlink()
    for journal in (root / JOURNAL, root / _DONE):
        if not journal.exists():
            continue
        entries = _read_journal(journal)
        if journal.name == JOURNAL:
            for entry in entries:
                _require_unedited(entry)
            undone = [entry.path for entry in entries if _undo(entry)]
        for entry in entries:
            for leftover in (_staged(entry.path), _backup(entry.path)):
                if leftover.exists():
                    leftover.unlink()
        journal.unlink()
    return undone


def _undo(entry: _Entry) -> bool:
    """False if the file was never replaced."""
    path, is_new, after = entry
    if _fingerprint(_content(path)) != after or not (is_new or _backup(path).exists()):
        return False
    if is_new:
        path.unlink()
    else:
        _backup(path).replace(path)
    return True


def _require_unedited(entry: _Entry) -> None:
    """Undoing the rest of a run would leave an edit that builds on its new text half broken."""
    path, is_new, after = entry
    content, backup = _content(path), _backup(path)
    was_replaced = after and (is_new or backup.exists()) and not _staged(path).exists()
    if was_replaced and _fingerprint(content) != after and content != _content(backup):
        step = (
            "Move it away"
            if is_new
            else f"Its old text is in {backup.name}: make your edit there too, rename that over it"
        )
        cause = "was written by an interrupted run that is to be undone, and has been edited since"
        raise InputError(cause, Location(str(path)), f"{step}, and run the command again.")


def _read_journal(journal: Path) -> list[_Entry]:
    root = journal.parent.resolve()
    try:
        return [
            _Entry(Path(os.path.normpath(root / entry["path"])), entry["new"], entry["after"])
            for entry in json.loads(journal.read_bytes())
        ]
    except (ValueError, TypeError, KeyError):
        mend = "Check the project's files against version control, then delete it."
        cause = "the journal of an interrupted run is damaged"
        raise InputError(cause, Location(str(journal)), mend) from None


def _tidy(root: Path, folders: Iterable[Path]) -> None:
    """Recover, and remove those of `folders` that are empty. The next run finishes what fails."""
    with suppress(OSError):
        _recover(root)
    _remove_empty(folders)


def _remove_empty(folders: Iterable[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()
