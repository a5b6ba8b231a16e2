"""Reads a user's text file exactly as it is, so that an edit can keep every other byte."""

import os
from collections.abc import Collection
from pathlib import Path

from gapfill.core.errors import InputError, Location

MAX_BYTES = 32 * 2**20
_USUAL_BYTES = 2**16


def read_exact(path: Path, errors: str = "strict") -> str | None:
    """The text with its own line ends and byte order mark, or None if there is no such file."""
    try:
        with path.open("rb") as file:
            data = file.read(_USUAL_BYTES)  # asking for the limit at once would allocate it
            if len(data) == _USUAL_BYTES:
                data += file.read(MAX_BYTES + 1 - _USUAL_BYTES)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", Location(str(path))) from None
    if len(data) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES >> 20} MiB", Location(str(path)))
    try:
        return data.decode(errors=errors)
    except UnicodeDecodeError as error:
        location = Location(str(path), data.count(b"\n", 0, error.start) + 1)
        raise InputError("not UTF-8 text", location, "Save the file as UTF-8.") from None


def read_required(path: Path, mend: str = "") -> str:
    text = read_exact(path)
    if text is None:
        raise InputError("no such file", Location(str(path)), mend)
    return text


def read_folder(folder: Path, names: Collection[str], mark: str | None = None) -> dict[str, str]:
    """By relative path, the files of `names` that exist and every other whose head holds `mark`.

    Any bytes are accepted, since these may be someone else's files.
    """
    found = {}
    try:
        inside = folder.resolve()
        for name in names:
            if not (folder / name).resolve().is_relative_to(inside):
                raise InputError(f"leads out of {folder}", Location(str(folder / name)))
            if (folder / name).exists():
                found[name] = (folder / name).read_bytes()
        for parent, folders, files in os.walk(folder) if mark else ():
            folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
            for path in (Path(parent, name) for name in files if not name.startswith(".")):
                name = path.relative_to(folder).as_posix()
                if mark and name not in found and is_marked(path, mark):
                    found[name] = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", Location(error.filename)) from None
    return {name: data.decode(errors="surrogateescape") for name, data in found.items()}


def is_marked(path: Path, mark: str) -> bool:
    """Whether a regular file has `mark` in its head."""
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return mark.encode() in file.read(4096)
