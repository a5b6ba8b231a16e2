"""Compares a kernel set with ONNX's schema history."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from gapfill.analysis import range_checks, type_checks
from gapfill.analysis.mends import Mends
from gapfill.analysis.subject import Subject, named
from gapfill.analysis.support import implemented, template_of
from gapfill.core.errors import InputError, Location
from gapfill.core.families import Catalog
from gapfill.core.findings import Finding, Severity
from gapfill.core.kernels import NEEDS_NO_KERNEL, KernelSet, OperatorKey, schema_domain
from gapfill.core.schemas import History, Schema


@dataclass(frozen=True, slots=True)
class Audit:
    source: str
    onnx: str
    opsets: Mapping[str, int]
    audited: tuple[OperatorKey, ...]
    skipped: tuple[OperatorKey, ...]  # the operators that onnx does not define
    options: Mapping[OperatorKey, tuple[str, ...]]  # the further forms that operators offer
    findings: tuple[Finding, ...]
    ignored: int = 0
    baselined: int = 0

    def fails(self, threshold: Severity) -> bool:
        return any(finding.severity.reaches(threshold) for finding in self.findings)


def audit(
    kernels: KernelSet,
    history: History,
    opsets: Mapping[str, int],
    catalog: Catalog,
    mends: Mends | None = None,
) -> Audit:
    """Every finding, before ignores and baselines. `opsets` has each domain of `history`."""
    mends = mends or Mends(kernels)
    found = list(subjects(kernels, history, opsets, catalog))
    if not found:
        cause = f"nothing to audit: onnx {history.onnx} defines none of the operators"
        raise InputError(f"{cause} of {', '.join(kernels.providers)}", Location(kernels.source))
    findings = [
        *_unimplemented(kernels, history, catalog, mends, found),
        *_absent(kernels, history, opsets, mends),
        *_unreadable(kernels),
    ]
    for subject in found:
        findings += _check(subject, history, mends)
    audited = dict.fromkeys(subject.key for subject in found)
    options = {
        key: tuple(sorted({option for each in registrations for option in each.options}))
        for key, registrations in kernels.operators.items()
    }
    return Audit(
        source=kernels.registrations[0].location.file
        if kernels.kind == "installed"
        else kernels.source,
        onnx=history.onnx,
        opsets=opsets,
        audited=tuple(audited),
        skipped=tuple(key for key in kernels.operators if key not in audited),
        options={key: offered for key, offered in options.items() if offered},
        findings=ranked(findings),
    )


def subjects(
    kernels: KernelSet, history: History, opsets: Mapping[str, int], catalog: Catalog
) -> Iterator[Subject]:
    """The registered operators that onnx defines."""
    for key, registrations in kernels.operators.items():
        domain = schema_domain(key.domain)
        if schemas := history.schemas(domain, key.op):
            template = template_of(key, kernels, catalog)
            reviewed = kernels.reviews.get(key, frozenset())
            yield Subject(key, registrations, schemas, opsets[domain], reviewed, template)


def left_out(kernels: KernelSet, history: History, catalog: Catalog) -> dict[OperatorKey, str]:
    """A sentence for each operator that claims more than is implemented."""
    opsets = {**history.opsets, **kernels.opsets}
    by_key = {subject.key: subject for subject in subjects(kernels, history, opsets, catalog)}
    _, shortfalls = implemented(kernels, history, catalog)
    sentences = {}
    for key, (first, *others) in groupby(shortfalls, lambda each: each.registration.key):
        rest = f", like {len(others)} more that the audit lists" if others else ""
        mend = Mends(kernels).implement(first, by_key.get(key))
        place = first.registration.location
        sentences[key] = f"{place}: {first.cause}, so it is left out{rest}. {mend}"
    for subject in by_key.values():
        for finding in type_checks.unusable_versions(subject) if subject.implementation else ():
            sentences.setdefault(
                subject.key, f"{finding.location}: {finding.message} {finding.mend}"
            )
    return sentences


def ranked(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """The weightiest first, in an order that does not depend on the source's."""

    def rank(finding: Finding) -> tuple[object, ...]:
        priority = finding.triage.priority if finding.triage else ""
        return finding.severity.rank, priority, finding.key, finding.versions, finding.code

    return tuple(sorted(findings, key=rank))


def is_unlisted(kernels: KernelSet, schema: Schema) -> bool:
    """Whether the source may have a kernel that it cannot show: tables list only typed ones."""
    return kernels.kind == "table" and not schema.types


def _check(subject: Subject, history: History, mends: Mends) -> Iterator[Finding]:
    yield from range_checks.gaps(subject, mends, mends.kernels.priority(subject.key))
    yield from range_checks.overlaps(subject)
    yield from range_checks.idle_ranges(subject, history.opsets[subject.schemas[0].domain])
    yield from range_checks.unreviewed_spans(subject, mends)
    yield from range_checks.gaps_beyond(subject, mends)
    yield from range_checks.versions_before_first(subject)
    yield from type_checks.type_changes(subject)
    yield from type_checks.unusable_versions(subject)
    yield from type_checks.forbidden_types(subject)


def _unimplemented(
    kernels: KernelSet, history: History, catalog: Catalog, mends: Mends, found: Iterable[Subject]
) -> Iterator[Finding]:
    by_key = {subject.key: subject for subject in found}
    _, shortfalls = implemented(kernels, history, catalog)
    for shortfall in shortfalls:
        registration = shortfall.registration
        yield Finding(
            "unimplemented",
            Severity.ERROR,
            registration.key,
            shortfall.versions,
            f"{named(registration)} is registered, but {shortfall.cause}.",
            registration.location,
            mends.implement(shortfall, by_key.get(registration.key)),
            options=tuple(sorted(registration.options)),
        )


def _unreadable(kernels: KernelSet) -> Iterator[Finding]:
    for unread in kernels.unread:
        if unread.key is None or unread.key.provider in kernels.providers:
            yield Finding(
                "unreadable",
                Severity.WARNING,
                unread.key or OperatorKey("", "", ""),
                (),
                f"This registration was not understood: {unread.cause}.",
                unread.location,
                "Check it by hand, since the audit may be wrong about its operator.",
                details=(" ".join(sorted(unread.words)),) if unread.words else (),
            )


def _absent(
    kernels: KernelSet, history: History, opsets: Mapping[str, int], mends: Mends
) -> Iterator[Finding]:
    """The operators that a model at the audited opset can use, and a provider lacks."""
    location = Location(kernels.source)
    for domain, operators in history.operators.items():
        for op, schemas in operators.items():
            within = [schema for schema in schemas if schema.version <= opsets.get(domain, 0)]
            if not within or within[-1].deprecated or op in NEEDS_NO_KERNEL:
                continue
            if is_unlisted(kernels, within[-1]):
                continue
            versions = tuple(schema.version for schema in within if not schema.deprecated)
            body = ", but ONNX has a function body for it" if within[-1].has_function else ""
            message = f"{op} has no kernel{body}."
            for provider in kernels.providers:
                key = OperatorKey(provider, domain, op)
                if key not in kernels.operators:
                    mend = mends.add(key)
                    yield Finding(
                        "no-kernel", Severity.NOTE, key, versions, message, location, mend
                    )
