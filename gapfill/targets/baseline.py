"""The change that brings a baseline file up to date."""

import json
from collections.abc import Sequence
from pathlib import Path

from gapfill.core.baselines import Entry, dump_baseline
from gapfill.core.changes import Change, rewritten
from gapfill.core.errors import InputError, Location
from gapfill.core.findings import Finding


def baseline_change(
    path: Path, before: str | None, old: Sequence[Entry], new: Sequence[Finding | Entry]
) -> Change:
    text = dump_baseline(new)
    if before and before.strip():
        if dump_baseline(old) == text:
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
