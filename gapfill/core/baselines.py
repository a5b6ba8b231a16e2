"""Baselines: the findings that a project already has, keyed without line numbers."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from gapfill.core.errors import Location
from gapfill.core.findings import Finding
from gapfill.core.kernels import OperatorKey

FORMAT = 1

Fact = tuple[OperatorKey, str, int | None, str | None]


@dataclass(frozen=True, slots=True)
class Entry:
    key: OperatorKey
    code: str
    versions: tuple[int, ...]
    details: tuple[str, ...]
    location: Location


def facts(finding: Finding | Entry) -> set[Fact]:
    """A finding taken apart by version and detail, so that one that grows counts as new.

    Filling part of a gap, or capping its range, leaves the rest known.
    """
    code = "missing" if finding.code == "unbounded" else finding.code
    return {
        (finding.key, code, version, detail)
        for version in finding.versions or [None]
        for detail in finding.details or [None]
    }


def dump_baseline(findings: Iterable[Finding | Entry]) -> str:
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
