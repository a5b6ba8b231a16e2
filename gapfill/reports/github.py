"""Findings as GitHub Actions workflow commands, which show as annotations on a change."""

from collections.abc import Iterable
from pathlib import PurePath

from gapfill.core.findings import Finding, Severity
from gapfill.core.markup import printable

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25"})  # `printable` has already spelled out line ends
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(findings: Iterable[Finding]) -> str:
    return "".join(map(_annotation, findings))


def _annotation(finding: Finding) -> str:
    properties = {
        "file": PurePath(finding.location.file).as_posix(),
        "line": finding.location.line,
        "title": f"{finding.code} {finding.key.op} ({finding.key.provider})",
    }
    listed = ",".join(
        f"{name}={printable(str(value)).translate(_IN_PROPERTY)}"
        for name, value in properties.items()
        if value is not None
    )
    message = printable(finding.text).translate(_IN_MESSAGE)
    return f"::{_LEVELS[finding.severity]} {listed}::{message}\n"
