"""What a source becomes when it is written as a manifest."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from gapfill.analysis.audit import is_unlisted
from gapfill.core.errors import Location
from gapfill.core.kernels import Ignore, KernelSet, OperatorKey, Selector
from gapfill.core.schemas import History


def as_manifest(kernels: KernelSet, history: History, opsets: Mapping[str, int]) -> KernelSet:
    """The kernel set to write, without what concerns the providers that were filtered out."""
    keys, providers = kernels.operators, frozenset(kernels.providers)
    return replace(
        kernels,
        opsets={**kernels.opsets, **opsets},
        reviews={key: steps for key, steps in kernels.reviews.items() if key.provider in providers},
        implemented_elsewhere=kernels.implemented_elsewhere & providers,
        external_domains=kernels.external_domains & {key.domain for key in keys},
        external_operators=kernels.external_operators & {(key.domain, key.op) for key in keys},
        ignores=(*kernels.ignores, *_unlisted(kernels, history)),
    )


def blanks(kernels: KernelSet) -> Iterator[str]:
    """What the source could not work out, which a manifest or a table has no way to say."""
    yield from (f"{each.location}: {each.cause}." for each in kernels.unread)
    if unsure := sorted({each.key.op for each in kernels.registrations if not each.types_known}):
        yield (
            f"not all types of {', '.join(unsure)} could be worked out, and a type variable "
            "that is left out reads as unconstrained. Fill those in by hand."
        )


def _unlisted(kernels: KernelSet, history: History) -> Iterator[Ignore]:
    """A manifest is taken to be complete, so it has to say what its table could not show."""
    reason = "The table that this came from leaves out kernels without type constraints"
    for domain, operators in history.operators.items():
        for op, schemas in operators.items():
            keys = (OperatorKey(provider, domain, op) for provider in kernels.providers)
            if is_unlisted(kernels, schemas[-1]) and any(k not in kernels.operators for k in keys):
                yield Ignore(Selector(op, domain), reason, Location(kernels.source), "no-kernel")
