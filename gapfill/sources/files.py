"""Reads a user's text file exactly as it is, so that an edit can keep every other byte."""

from pathlib import Path

from gapfill.core.errors import InputError, Location

MAX_BYTES = 32 * 2**20


def read_exact(path: Path, errors: str = "strict") -> str | None:
    """The text with its own line ends and byte order mark, or None if there is no such file."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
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
