"""Takes out of an audit what the user has accepted, and reports acceptances that went stale."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from gapfill.analysis.audit import Audit, ranked
from gapfill.analysis.subject import listed
from gapfill.core.baselines import Entry, Fact, facts
from gapfill.core.errors import InputError, suggest
from gapfill.core.findings import CODES, Finding, Severity
from gapfill.core.kernels import Ignore, OperatorKey, names_provider, schema_domain


def without_ignored(audit: Audit, ignores: Sequence[Ignore], unaudited: Collection[str]) -> Audit:
    """`unaudited` are the providers that a filter left out, whose ignores cannot be judged."""
    kept, used = [], set()
    for ignore in ignores:
        if ignore.code not in (None, *CODES):
            mend = suggest(ignore.code or "", CODES)
            raise InputError(f"unknown code {ignore.code!r}", ignore.location, mend)
    for finding in audit.findings:
        covering = {i for i in ignores if i.covers(finding.key, finding.code, finding.versions)}
        used |= covering
        if not covering:
            kept.append(finding)
    stale = [
        _stale_ignore(ignore)
        for ignore in ignores
        if ignore not in used and not any(_may_concern(ignore, name) for name in unaudited)
    ]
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


def _stale_ignore(ignore: Ignore) -> Finding:
    selector = ignore.operators
    key = OperatorKey(selector.provider or "", selector.domain or "", selector.op or "")
    versions = tuple(sorted(ignore.versions or ()))
    message = f"This ignore matches no finding ({ignore.reason})."
    return Finding("stale", Severity.WARNING, key, versions, message, ignore.location, "Remove it.")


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
