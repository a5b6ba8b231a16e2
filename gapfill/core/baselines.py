"""Baselines: the findings that a project already has, keyed without line numbers."""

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
