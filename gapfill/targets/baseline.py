"""The change that brings a baseline file up to date."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from gapfill.core.baselines import FORMAT, Entry
from gapfill.core.changes import Change, rewritten
from gapfill.core.errors import InputError, Location
from gapfill.core.findings import Finding


def baseline_change(
    path: Path, before: str | None, old: Sequence[Entry], new: Sequence[Finding | Entry]
) -> Change:
    text = _text(new)
    if before and before.strip():
        if _text(old) == text:
            return Change(path, before, before)
        try:
            json.loads(before.encode())
        except ValueError:
            raise InputError(
                "holds comments or other YAML, which writing it anew would lose",
                Location(str(path)),
                "Edit it by hand, or write to another file.",
            ) from None
    return rewritten(path, before, text)


def _text(findings: Iterable[Finding | Entry]) -> str:
    """JSON with one sorted entry a line, so that a change to it reads well in a diff."""
    entries = sorted({(each.key, each.code, each.versions, each.details) for each in findings})
    lines = [
        json.dumps(
            key._asdict()
            | {"code": code, "versions": versions}
            | ({"details": details} if details else {})
        )
        for key, code, versions, details in entries
    ]
    body = ",".join(f"\n    {line}" for line in lines)
    return f'{{\n  "format": {FORMAT},\n  "findings": [{body}\n  ]\n}}\n'
