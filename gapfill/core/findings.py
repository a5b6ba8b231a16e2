"""Findings: each has a code, a place and a mend. Every report format is drawn from these."""

from dataclasses import dataclass
from enum import StrEnum

from gapfill.core.errors import Location
from gapfill.core.kernels import OperatorKey


class Severity(StrEnum):
    """In falling order of weight."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"

    @property
    def rank(self) -> int:
        return list(Severity).index(self)

    def reaches(self, threshold: "Severity") -> bool:
        return self.rank <= threshold.rank


GAP_CODES = ("unbounded", "missing")
# What each code means, in a line. docs/findings.md explains them.
CODES = {
    "unbounded": "An open range that a newer schema version has overtaken",
    "missing": "A schema version that no range serves",
    "overlap": "Two registrations that match the same version and types",
    "no-schema": "A range that matches no schema version",
    "no-type": "A version whose schema allows none of the registered types",
    "unimplemented": "A registered version, type or option that no template implements",
    "unreviewed": "A range that spans an unreviewed signature change",
    "lost-type": "A type that a newer range lost",
    "lost-option": "An option, such as channels_last, that a newer range lost",
    "unreadable": "A registration that could not be understood",
    "stale": "An ignore or a baseline entry that matches no finding",
    "gained-type": "Types that the schema has gained and the kernel lacks",
    "forbidden-type": "Registered types that the schema forbids",
    "before-first": "Schema versions before the first registration",
    "no-kernel": "An operator with no kernel",
    "beyond-opset": "A gap that lies beyond the audited opset",
}


@dataclass(frozen=True, slots=True)
class Triage:
    """What it takes to fill a gap, and how much it matters."""

    highest: int  # the highest registered version: an open range counts as its start
    newest: int  # the newest schema version within the audited opset
    reviews: tuple[int, ...]  # the steps to review first; none if filling is mechanical
    priority: str  # P1 to P3
    has_function: bool  # whether every version in the gap has a function body


@dataclass(frozen=True, slots=True)
class Finding:
    """One cause. `message` and `mend` are plain text, with commands between backticks."""

    code: str
    severity: Severity
    key: OperatorKey
    versions: tuple[int, ...]  # the schema versions concerned
    message: str
    location: Location
    mend: str = ""
    triage: Triage | None = None
    # What tells it from other findings of its code and versions: types as `T=float`, or a range.
    details: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # those of the registration, such as channels_last
    nodes: int | None = None  # what it costs in the user's models, if any were given

    @property
    def text(self) -> str:
        return f"{self.message} {self.mend}".rstrip()
