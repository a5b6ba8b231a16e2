"""Takes out of an audit what the user has accepted, and reports acceptances that went stale."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from gapfill.analysis.audit import Audit, ranked
from gapfill.analysis.subject import listed
from gapfill.core.baselines import Entry, Fact, facts
from gapfill.core.errors import InputError, suggest
from gapfill.core.findings import CODES, GAP_CODES, Finding, Severity
from gapfill.core.kernels import Ignore, OperatorKey, names_provider, schema_domain
from gapfill.core.schemas import ONNX_DOMAIN


def without_ignored(
    audit: Audit, ignores: Sequence[Ignore], unaudited: Collection[str], threshold: Severity
) -> Audit:
    """`unaudited` are the providers that a filter left out, whose ignores cannot be judged."""
    for ignore in ignores:
        if ignore.code not in (None, *CODES):
            mend = suggest(ignore.code or "", CODES)
            raise InputError(f"unknown code {ignore.code!r}", ignore.location, mend)
    kept = [
        _with_outgrown(finding, ignores)
        for finding in audit.findings
        if not any(each.covers(finding.key, finding.code, finding.versions) for each in ignores)
    ]
    judged = (each for each in ignores if not any(_may_concern(each, name) for name in unaudited))
    stale = [found for each in judged if (found := _stale_ignore(each, audit, threshold))]
    return replace(audit, findings=ranked(kept + stale), ignored=len(audit.findings) - len(kept))


def without_baselined(audit: Audit, entries: Sequence[Entry], unaudited: Collection[str]) -> Audit:
    known = {fact for entry in entries for fact in facts(entry)}
    found = {fact for finding in audit.findings for fact in facts(finding)}
    kept = [finding for finding in audit.findings if not facts(finding) <= known]
    judged = [entry for entry in entries if entry.key.provider not in unaudited]
    findings = ranked([*kept, *_stale_entries(audit, judged, found)])
    return replace(audit, findings=findings, baselined=len(audit.findings) - len(kept))


def new_baseline(
    audit: Audit, old: Sequence[Entry], unaudited: Collection[str], threshold: Severity
) -> list[Finding | Entry]:
    """The errors, the warnings and whatever else would fail, beside other providers' entries."""
    current = (
        finding
        for finding in audit.findings
        if finding.code != "stale"
        and (finding.severity is not Severity.NOTE or threshold is Severity.NOTE)
    )
    return [*current, *(entry for entry in old if entry.key.provider in unaudited)]


def _may_concern(ignore: Ignore, provider: str) -> bool:
    name = ignore.operators.provider
    return name is None or names_provider(name, provider)


def _touches(ignore: Ignore, finding: Finding) -> bool:
    """Whether it accepts some of a finding, or would at an opset that made the finding a gap."""
    if not ignore.operators.matches(finding.key):
        return False
    codes = (finding.code, *GAP_CODES) if finding.code == "beyond-opset" else (finding.code,)
    parts = [[version] for version in finding.versions] or [[]]
    return any(ignore.covers(finding.key, code, part) for code in codes for part in parts)


def _with_outgrown(finding: Finding, ignores: Sequence[Ignore]) -> Finding:
    """Tells the new versions of a gap from those that are accepted."""
    if finding.code not in GAP_CODES:
        return finding
    for ignore in ignores:
        if ignore.versions and _touches(ignore, finding):
            accepted = listed(sorted(ignore.versions.intersection(finding.versions)))
            remark = f"The ignore at {ignore.location} accepts only {accepted}."
            return replace(finding, message=f"{finding.message} {remark}")
    return finding


def _stale_ignore(ignore: Ignore, audit: Audit, threshold: Severity) -> Finding | None:
    """A note that nobody asked for does not keep an ignore alive once its gap is filled."""
    selector, versions = ignore.operators, tuple(sorted(ignore.versions or ()))
    touched = [finding for finding in audit.findings if _touches(ignore, finding)]
    opset = audit.opsets.get(schema_domain(selector.domain or ONNX_DOMAIN), 0)
    wants_notes = ignore.code or threshold is Severity.NOTE
    if any(version > opset for version in versions) or any(
        wants_notes or each.severity is not Severity.NOTE or each.code == "beyond-opset"
        for each in touched
    ):
        return None
    what, mend = "no finding", "Remove it."
    if notes := sorted({finding.code for finding in touched}):
        what, mend = f"only notes, {listed(notes)}", "Remove it, or name the note as its `code`."
    key = OperatorKey(selector.provider or "", selector.domain or "", selector.op or "")
    message = f"This ignore matches {what} ({ignore.reason})."
    return Finding("stale", Severity.WARNING, key, versions, message, ignore.location, mend)


def _stale_entries(audit: Audit, entries: Sequence[Entry], found: set[Fact]) -> Iterator[Finding]:
    for entry in entries:
        opset = audit.opsets.get(schema_domain(entry.key.domain), 0)
        gone = [version for _, _, version, _ in facts(entry) - found]
        # A run at a lower opset says nothing of the versions beyond it.
        versions = tuple(sorted({v for v in gone if v is not None and v <= opset}))
        if versions or None in gone:
            where = f" at {listed(versions)}" if versions else ""
            yield Finding(
                "stale",
                Severity.WARNING,
                entry.key,
                versions,
                f"The baseline's {entry.code} entry for {entry.key.op} no longer holds{where}.",
                entry.location,
                "Shrink the baseline with --write-baseline.",
            )
