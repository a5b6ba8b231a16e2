"""The audit's checks of version ranges."""

from collections.abc import Iterator, Sequence
from itertools import islice

from gapfill.analysis.carry import overlap
from gapfill.analysis.mends import Mends
from gapfill.analysis.subject import (
    Subject,
    listed,
    named,
    spelled,
    type_details,
    versions_have,
)
from gapfill.analysis.triage import triage
from gapfill.core.elements import narrowed, united
from gapfill.core.findings import Finding, Severity
from gapfill.core.kernels import NEEDS_NO_KERNEL, Registration
from gapfill.core.schemas import Schema
from gapfill.core.steps import StepKind, steps
from gapfill.core.versions import VersionRange


def gaps(subject: Subject, mends: Mends, priority: str | None) -> Iterator[Finding]:
    """One finding for each range that stops short, with all the versions that it leaves out."""
    within = [schema for schema in subject.gaps if schema.version <= subject.opset]
    for registration, gap in _by_cause(subject, within):
        if registration.versions.is_open:
            code, cause = "unbounded", "is unbounded"
        else:
            code, cause = "missing", "ends too early"
        message = f"{named(registration)} {cause}: {versions_have(gap)} no kernel."
        assessed = triage(subject, gap, priority)
        if assessed.has_function:
            message += " ONNX has a function body for it, used only if no provider takes the node."
        mend = mends.fill(subject, gap[-1].version)
        yield subject.finding(
            code, Severity.ERROR, registration, gap, message, mend, triage=assessed
        )


def gaps_beyond(subject: Subject, mends: Mends) -> Iterator[Finding]:
    beyond = [schema for schema in subject.gaps if schema.version > subject.opset]
    for registration, gap in _by_cause(subject, beyond):
        message = (
            f"Beyond opset {subject.opset}, {named(registration)} stops short: "
            f"{versions_have(gap)} no kernel."
        )
        if mends.kernels.kind == "manifest":
            mend = mends.fill(subject, gap[-1].version)
        else:
            mend = f"Fill it when the runtime moves to opset {gap[0].version}."
        yield subject.finding("beyond-opset", Severity.NOTE, registration, gap, message, mend)


def _by_cause(
    subject: Subject, schemas: Sequence[Schema]
) -> list[tuple[Registration, list[Schema]]]:
    """Each gap goes to the range that came nearest to it, an open one before a capped one."""
    causes: dict[VersionRange, list[Schema]] = {}
    for schema in schemas:
        earlier = (versions for versions in subject.ranges if versions.start <= schema.version)
        nearest = max(earlier, key=lambda each: (each.end or each.start, each.is_open))
        causes.setdefault(nearest, []).append(schema)
    return [(subject.ranges[versions][0], gap) for versions, gap in causes.items()]


def versions_before_first(subject: Subject) -> Iterator[Finding]:
    first = subject.registrations[0]
    before = [schema for schema in subject.audited if schema.version < first.versions.start]
    if before and subject.key.op not in NEEDS_NO_KERNEL:
        message = f"{named(first)} is the first range: {versions_have(before)} no kernel."
        mend = "Register them only if you run models that old."
        yield subject.finding("before-first", Severity.NOTE, first, before, message, mend)


def idle_ranges(subject: Subject, newest_opset: int) -> Iterator[Finding]:
    """Ranges that match nothing.

    One that starts beyond the installed onnx cannot be judged, unless a template is to serve it.
    """
    known = [schema.version for schema in subject.schemas]
    for versions, (registration, *_) in subject.ranges.items():
        is_beyond = versions.start > newest_opset
        if not subject.is_idle(versions) or (is_beyond and not subject.implementation):
            continue
        if versions.start < known[0]:
            severity = Severity.NOTE
            message = f"{named(registration)} starts before ONNX's first version, {known[0]}."
            mend = "Keep it only if the runtime has an older schema of its own."
        else:
            severity = Severity.ERROR
            message = f"{named(registration)} matches no schema version: ONNX has {listed(known)}."
            meant = max(version for version in known if version < versions.start)
            mend = f"Opset {versions.start} means version {meant}: start there, or remove it."
            if is_beyond:
                mend = f"The installed onnx ends at opset {newest_opset}: correct it, or upgrade."
        yield subject.finding(
            "no-schema", severity, registration, (), message, mend, details=[str(versions)]
        )


def overlaps(subject: Subject) -> Iterator[Finding]:
    clashes: dict[tuple[VersionRange, VersionRange], list[tuple[Registration, Registration]]] = {}
    groups = (subject.serving[schema.version] for schema in subject.audited)
    # Versions that the same registrations serve have the same clashes.
    for group in {tuple(map(id, group)): group for group in groups}.values():
        serving = [each for each in group if each.types_known]
        for index, later in enumerate(serving):
            earlier = next(
                (r for r in islice(serving, index) if overlap(r.types, later.types)), None
            )
            if earlier:
                clashes.setdefault((earlier.versions, later.versions), []).append((earlier, later))
    for pairs in clashes.values():
        earlier, later = pairs[0]
        types = united(narrowed({**one.types, **other.types}, one.types) for one, other in pairs)
        shared = [
            schema
            for schema in subject.audited
            if earlier.versions.matches(schema.version) and later.versions.matches(schema.version)
        ]
        place = f" at {earlier.location}" if earlier.location.line else ""
        message = (
            f"{named(later)} and {named(earlier)}{place} both match "
            f"{listed(shared)} with {spelled(types) or 'any type'}."
        )
        mend = "Narrow the versions or the types of one of them."
        yield subject.finding(
            "overlap", Severity.ERROR, later, shared, message, mend, details=type_details(types)
        )


def unreviewed_spans(subject: Subject, mends: Mends) -> Iterator[Finding]:
    """A template's unreviewed versions are not implemented at all, which is an error instead."""
    if mends.kernels.is_generated(subject.key.provider):
        return
    for versions, (registration, *_) in subject.ranges.items():
        matched = [schema for schema in subject.audited if versions.matches(schema.version)]
        unreviewed = [
            step
            for step in steps(matched)
            if step.kind is StepKind.SIGNATURE and not subject.ground(step)
        ]
        if unreviewed:
            changes = "; ".join(f"{step}: {_brief(step.signature_changes)}" for step in unreviewed)
            yield subject.finding(
                "unreviewed",
                Severity.WARNING,
                registration,
                (step.new for step in unreviewed),
                f"{named(registration)} spans an unreviewed signature change ({changes}).",
                mends.review(subject, unreviewed),
            )


def _brief(changes: Sequence[str]) -> str:
    return changes[0] if len(changes) == 1 else f"{changes[0]}, and {len(changes) - 1} more"
