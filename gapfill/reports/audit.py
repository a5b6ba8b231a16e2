"""An audit as text for a terminal, as JSON and as a tracking issue."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gapfill.analysis.audit import Audit
from gapfill.core.errors import Location
from gapfill.core.findings import Finding, Severity, Triage
from gapfill.core.kernels import OperatorKey, schema_domain, short_provider
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.reports import markdown, terminal
from gapfill.reports.terminal import count

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
ISSUE_LENGTH = 65_536  # the most characters that GitHub takes in an issue
_COST_HEADERS = ("Operator", "Provider", "Finding", "Nodes in the models")


def shown(audit: Audit, notes: bool) -> list[Finding]:
    return [f for f in audit.findings if notes or f.nodes or f.severity is not Severity.NOTE]


def context(audit: Audit) -> dict[str, Any]:
    """What the audit was run against."""
    return {"onnx": audit.onnx, "opset": audit.opsets[ONNX_DOMAIN], "opsets": dict(audit.opsets)}


def summary(audit: Audit, notes: bool) -> list[str]:
    """Sentences on what was audited and what was found, the verdict last."""
    domains = sorted({schema_domain(key.domain) for key in audit.audited} - {ONNX_DOMAIN})
    others = "".join(f", {domain} {audit.opsets[domain]}" for domain in domains)
    lines = [
        f"Audited {count(len(audit.audited), 'operator')} in {audit.source} against "
        f"onnx {audit.onnx}, opset {audit.opsets[ONNX_DOMAIN]}{others}."
    ]
    if audit.skipped:
        by_domain = _tally(Counter(key.domain for key in audit.skipped))
        lines.append(f"Skipped {len(audit.skipped)} that this onnx does not define: {by_domain}.")
    for option in sorted({option for offered in audit.options.values() for option in offered}):
        offering = sorted({key.op for key, offered in audit.options.items() if option in offered})
        lines.append(f"Registered with {option}: {', '.join(offering)}.")
    if audit.ignored or audit.baselined:
        accepted = Counter({"ignored": audit.ignored, "in the baseline": audit.baselined})
        lines.append(f"Accepted findings: {_tally(+accepted)}.")
    if any(f.nodes == 0 for f in audit.findings) and not _cost_rows(audit):
        lines.append("None of the findings costs a node in the given models.")
    hidden = Counter(f.code for f in audit.findings if f.severity is Severity.NOTE)
    if hidden and not notes:
        lines.append(f"Notes, which --notes lists: {_tally(hidden)}.")
    totals = Counter(finding.severity for finding in audit.findings)
    return [*lines, f"{', '.join(count(totals[each], each) for each in Severity)}."]


def as_text(audit: Audit, notes: bool, width: int | None, colour: bool) -> str:
    blocks = ["\n".join(_entry(finding, width, colour)) for finding in shown(audit, notes)]
    rows = [
        (
            _operator(finding.key),
            short_provider(finding.key.provider),
            triage.priority,
            triage.highest,
            triage.newest,
            _numbers(finding.versions),
            _work(triage),
        )
        for finding in audit.findings
        if (triage := finding.triage)
    ]
    if rows:
        headers = ("Operator", "Provider", "Priority", "Highest", "Newest", "No kernel", "Work")
        blocks.append(terminal.table(headers, rows, width))
    if costs := _cost_rows(audit):
        blocks.append(terminal.table(_COST_HEADERS, costs, width))
    blocks.append("\n".join(terminal.paragraph(line, width) for line in summary(audit, notes)))
    return "\n\n".join(blocks) + "\n"


def as_json(audit: Audit) -> str:
    report = context(audit) | {
        "source": audit.source,
        "findings": [_record(finding) for finding in audit.findings],
        "audited": len(audit.audited),
        "skipped": [key._asdict() for key in audit.skipped],
        "options": [key._asdict() | {"options": each} for key, each in audit.options.items()],
        "ignored": audit.ignored,
        "baselined": audit.baselined,
    }
    return json.dumps(report, indent=2) + "\n"


def as_markdown(audit: Audit, notes: bool, links: Mapping[str, str]) -> str:
    """A tracking issue. `links` holds the address of each file that has one."""
    blocks = ["# Opset gaps", " ".join(map(markdown.escape, summary(audit, notes)))]
    if costs := _cost_rows(audit):
        cells = ([markdown.escape(cell) for cell in row] for row in costs)
        blocks += ["## Cost in the given models", markdown.table(_COST_HEADERS, cells)]
    by_provider: dict[str, list[Finding]] = {}
    for finding in shown(audit, notes):
        by_provider.setdefault(finding.key.provider, []).append(finding)
    for provider, findings in sorted(by_provider.items()):
        blocks.append(f"## {markdown.escape(provider or 'Any provider')}")
        if rows := [_gap_row(f, f.triage) for f in findings if f.triage]:
            headers = ("Priority", "Operator", "Highest", "Newest", "No kernel", "Work")
            blocks.append(markdown.table(headers, rows))
        for severity in Severity:
            if tasks := [_task(f, links) for f in findings if f.severity is severity]:
                blocks += [f"### {severity.capitalize()}s", "\n".join(tasks)]
    return "\n\n".join(blocks) + "\n"


def _cost_rows(audit: Audit) -> list[tuple[str, ...]]:
    return [
        (_operator(f.key), short_provider(f.key.provider), f.code, f"{f.nodes:,}")
        for f in audit.findings
        if f.nodes
    ]


def _entry(finding: Finding, width: int | None, colour: bool) -> Iterator[str]:
    label = f"{finding.severity}[{finding.code}]"
    subject = f" {finding.key.provider} {_operator(finding.key)}".rstrip()
    head = terminal.paragraph(f"{finding.location}: {label}{subject}", width)
    yield head.replace(label, terminal.paint(label, _COLOURS[finding.severity])) if colour else head
    yield from (terminal.paragraph(t, width, "  ") for t in (finding.message, finding.mend) if t)


def _record(finding: Finding) -> dict[str, Any]:
    record = {
        "code": finding.code,
        "severity": finding.severity,
        **finding.key._asdict(),
        "versions": finding.versions,
        "message": finding.text,
        "mend": finding.mend,
        "file": finding.location.file,
        "line": finding.location.line,
        "details": finding.details,
        "options": finding.options,
    }
    if finding.nodes is not None:
        record["nodes"] = finding.nodes
    if triage := finding.triage:
        record |= {
            "priority": triage.priority,
            "highest": triage.highest,
            "newest": triage.newest,
            "mechanical": not triage.reviews,
            "reviews": triage.reviews,
            "has_function": triage.has_function,
        }
    return record


def _gap_row(finding: Finding, triage: Triage) -> Sequence[str]:
    _, domain, op = finding.key
    return (
        triage.priority,
        markdown.escape(_operator(finding.key)),
        str(triage.highest),
        str(triage.newest),
        ", ".join(markdown.changelog_link(domain, op, version) for version in finding.versions),
        _work(triage),
    )


def _task(finding: Finding, links: Mapping[str, str]) -> str:
    name = markdown.escape(_operator(finding.key) or "Any operator")
    text = f"{markdown.prose(finding.message)} {markdown.prose(finding.mend)}".rstrip()
    return f"- [ ] **{name}**, {finding.code}, at {_place(finding.location, links)}: {text}"


def _place(location: Location, links: Mapping[str, str]) -> str:
    name = location.file.replace("\\", "/").rpartition("/")[2] or location.file
    label = markdown.escape(str(Location(name, location.line)))
    if location.file not in links:
        return label
    return f"[{label}]({links[location.file]}{f'#L{location.line}' if location.line else ''})"


def _operator(key: OperatorKey) -> str:
    return key.op if key.domain in (ONNX_DOMAIN, "") else f"{key.op} ({key.domain})"


def _work(triage: Triage) -> str:
    return f"review {_numbers(triage.reviews)}" if triage.reviews else "mechanical"


def _numbers(versions: Sequence[int]) -> str:
    return ", ".join(map(str, versions))


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{number} {name}" for name, number in sorted(counts.items()))
