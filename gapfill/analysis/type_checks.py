"""The audit's checks of types and options. A variable that is left out claims no type."""

from collections.abc import Iterator
from itertools import product

from gapfill.analysis.carry import ancestor_of
from gapfill.analysis.subject import Subject, named, spelled, type_details, versions_have
from gapfill.core.elements import Types, shared_union
from gapfill.core.findings import Finding, Severity
from gapfill.core.kernels import Registration
from gapfill.core.schemas import Schema
from gapfill.core.steps import Step, steps

_NONE: frozenset[str] = frozenset()


def type_changes(subject: Subject) -> Iterator[Finding]:
    """What each version's kernels lack, of what the ones before had or the schema has gained."""
    served = [schema for schema in subject.audited if subject.serving[schema.version]]
    types = {s.version: shared_union([r.types for r in subject.serving[s.version]]) for s in served}
    for step in steps(served):
        older, newer = types[step.old.version], types[step.new.version]
        yield from _lost_types(subject, step, older, newer)
        yield from _lost_combinations(subject, step, older, newer)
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
            f"{named(registration)} lacks {spelled(lost)}, which {step.old} has a kernel for.",
            f"Register that for {step.new} too.",
            details=type_details(lost),
        )


def _lost_combinations(
    subject: Subject, step: Step, older: Types, newer: Types
) -> Iterator[Finding]:
    """Each type is still there, as Cast's float and int32, but no kernel takes them together."""
    before, after = subject.serving[step.old.version], subject.serving[step.new.version]
    if len(after) < 2 or len(newer) < 2:
        return
    ancestors = {
        name: ancestor
        for name in step.new.types
        if name in newer and (ancestor := ancestor_of(name, step)) in older and ancestor
    }
    kept = {old: step.old.types.get(old, _NONE) for old in ancestors.values()}
    for name, old in ancestors.items():
        kept[old] &= newer[name] & step.new.types[name]
    lost = set()
    for registration in before:
        for chosen in product(*(registration.types[old] & kept[old] for old in kept)):
            by_ancestor = dict(zip(kept, chosen, strict=True))
            types = [(name, by_ancestor[old]) for name, old in ancestors.items()]
            if not any(all(each in r.types[name] for name, each in types) for r in after):
                lost.add(" with ".join(f"{name}={each}" for name, each in types))
    if details := sorted(lost):
        more = f", and {len(details) - 1} more such" if details[1:] else ""
        message = f"{named(after[0])} lacks {details[0]}{more}, which {step.old} has a kernel for."
        mend = f"Register that for {step.new} too."
        yield subject.finding(
            "lost-type", Severity.WARNING, after[0], [step.new], message, mend, details=details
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
            f"{step.new} also allows {spelled(gained)}, which {named(registration)} lacks.",
            "Register the types that the kernel handles.",
            details=type_details(gained),
        )


def unusable_versions(subject: Subject) -> Iterator[Finding]:
    """Versions that a range matches, but with no types that a valid node could have."""
    unusable = {
        schema.version
        for schema in subject.audited
        if (serving := subject.serving[schema.version])
        and all(_refused(registration, schema) for registration in serving)
    }
    if not unusable:
        return
    for versions, (registration, *_) in subject.ranges.items():
        matched = [schema for schema in subject.audited if versions.matches(schema.version)]
        if not (schemas := [schema for schema in matched if schema.version in unusable]):
            continue
        first = schemas[0]
        refused = _refused(registration, first)
        message = (
            f"{named(registration)} lists {spelled(refused)}, which {first} does not allow: "
            f"{versions_have(schemas)} no kernel."
        )
        if first is matched[0]:
            allowed = {name: first.types[name] for name in refused}
            mend = f"List a type that it allows: {spelled(allowed)}."
        else:
            mend = f"End the range at {first.version - 1}, and register {first} apart."
        yield subject.finding("no-type", Severity.ERROR, registration, schemas, message, mend)


def _refused(registration: Registration, schema: Schema) -> Types:
    """The variables for which the schema allows none of the listed types."""
    return {
        name: listed
        for name, listed in registration.types.items()
        if listed and listed.isdisjoint(schema.types.get(name, listed))
    }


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
                f"{named(group[0])} registers {spelled(forbidden)}, which its schema forbids.",
                "No valid model can use that, so it may go.",
                details=type_details(forbidden),
            )
