"""The audit's checks of types and options. A variable that is left out claims no type."""

from collections.abc import Iterator

from gapfill.analysis.carry import ancestor_of
from gapfill.analysis.subject import Subject, named
from gapfill.core.elements import Types, shared_union, sorted_types
from gapfill.core.findings import Finding, Severity
from gapfill.core.steps import Step, steps

_NONE: frozenset[str] = frozenset()


def type_changes(subject: Subject) -> Iterator[Finding]:
    """What each version's kernels lack, of what the ones before had or the schema has gained."""
    served = [schema for schema in subject.audited if subject.serving[schema.version]]
    types = {s.version: shared_union([r.types for r in subject.serving[s.version]]) for s in served}
    for step in steps(served):
        older, newer = types[step.old.version], types[step.new.version]
        yield from _lost_types(subject, step, older, newer)
        yield from _lost_options(subject, step)
        yield from _gained_types(subject, step, newer)


def _lost_types(subject: Subject, step: Step, older: Types, newer: Types) -> Iterator[Finding]:
    lost = {}
    for name, allowed in step.new.types.items():
        ancestor = ancestor_of(name, step) or ""
        if name in newer and ancestor in older and ancestor in step.old.types:
            lost[name] = (older[ancestor] & step.old.types[ancestor] & allowed) - newer[name]
    if any(lost.values()):
        registration = subject.serving[step.new.version][0]
        yield subject.finding(
            "lost-type",
            Severity.WARNING,
            registration,
            [step.new],
            f"{named(registration)} lacks {_spelled(lost)}, which {step.old} has a kernel for.",
            f"Register that for {step.new} too.",
            details=_pairs(lost),
        )


def _lost_options(subject: Subject, step: Step) -> Iterator[Finding]:
    older, newer = subject.serving[step.old.version], subject.serving[step.new.version]
    had = _NONE.union(*(registration.options for registration in older))
    if lost := had.difference(*(registration.options for registration in newer)):
        message = f"{named(newer[0])} lacks {', '.join(sorted(lost))}, which {step.old} offers."
        mend = "Add that to its `options`."
        yield subject.finding("lost-option", Severity.WARNING, newer[0], [step.new], message, mend)


def _gained_types(subject: Subject, step: Step, registered: Types) -> Iterator[Finding]:
    gained = {
        name: types - registered[name]
        for name, types in step.gained_types.items()
        if name in registered
    }
    if any(gained.values()):
        registration = subject.serving[step.new.version][0]
        yield subject.finding(
            "gained-type",
            Severity.NOTE,
            registration,
            [step.new],
            f"{step.new} also allows {_spelled(gained)}, which {named(registration)} lacks.",
            "Register the types that the kernel handles.",
            details=_pairs(gained),
        )


def forbidden_types(subject: Subject) -> Iterator[Finding]:
    for versions, group in subject.ranges.items():
        matched = [schema for schema in subject.audited if versions.matches(schema.version)]
        forbidden: dict[str, frozenset[str]] = {}
        for registration in group:
            for name, types in registration.types.items():
                # A later version in the range may allow the type, even beyond the opset.
                allowed = [
                    schema.types[name]
                    for schema in subject.schemas
                    if name in schema.types and versions.matches(schema.version)
                ]
                if allowed and (extra := types.difference(*allowed)):
                    forbidden[name] = extra | forbidden.get(name, _NONE)
        if matched and forbidden:
            yield subject.finding(
                "forbidden-type",
                Severity.NOTE,
                group[0],
                matched,
                f"{named(group[0])} registers {_spelled(forbidden)}, which its schema forbids.",
                "No valid model can use that, so it may go.",
                details=_pairs(forbidden),
            )


def _spelled(types: Types) -> str:
    return "; ".join(
        f"{name} = {', '.join(sorted_types(listed))}" for name, listed in types.items() if listed
    )


def _pairs(types: Types) -> list[str]:
    return [f"{name}={each}" for name, listed in types.items() for each in sorted_types(listed)]
