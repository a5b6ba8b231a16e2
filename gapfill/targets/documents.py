"""The changes to a kernel table and its picture, and what may be overwritten for them."""

from collections.abc import Sequence
from pathlib import Path

from gapfill.core.changes import Change, rewritten
from gapfill.core.errors import InputError, Location
from gapfill.targets import picture, seal, table

_NAME = "docs"  # in place of a file's name in the seal, since a table may be printed or moved
_FROM_A_SCRIPT = "is automatically generated"  # as ONNX Runtime's table says of itself


def sealed(text: str, owner: str = seal.USUAL_OWNER) -> str:
    """Markdown and SVG share their comments."""
    return seal.sealed(_NAME, text, owner, "<!--")


def is_document(text: str) -> bool:
    """Whether `gapfill docs` wrote this, edited since or not."""
    return table.MARK in text or picture.MARK in text


def change(path: Path, before: str | None, text: str, owner: str = seal.USUAL_OWNER) -> Change:
    return rewritten(path, before, sealed(text, owner))


def require_no_loss(change: Change, dropped_providers: Sequence[str]) -> None:
    """Refuse to replace what no program can write again, which only `--force` does."""
    old = seal.opened(change.before or "")
    if not old.content.strip() or old.content == seal.opened(change.after or "").content:
        return
    if old.seal:
        if old.is_intact(_NAME):
            return
        cause = "has been edited since it was generated"
    elif dropped_providers:  # no checkout yields ONNX Runtime's DML rows
        lost = ", ".join(dropped_providers)
        cause = f"was not written by gapfill, and would lose its rows for {lost}"
    elif _FROM_A_SCRIPT in old.content:
        return
    else:
        cause = "was not written by gapfill"
    mend = (
        "No file was changed. --check shows what would be lost. "
        "Overwrite it with --force, or name another file with --output."
    )
    raise InputError(cause, Location(str(change.path)), mend)
