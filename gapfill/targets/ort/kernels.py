"""Carries plans out in a checkout's C++, and sets aside the operators where that is not safe."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from gapfill.analysis.plan import Plan
from gapfill.core.kernels import KernelSet, OperatorKey, Registration
from gapfill.core.ort.checkout import Checkout
from gapfill.core.ort.scan import KernelClass, Mention, Role, ScannedFile, scan
from gapfill.targets.ort.definitions import rewrite_definitions
from gapfill.targets.ort.growth import CannotSplitError, Growth, Piece, RefusalError, by_hand
from gapfill.targets.ort.tables import rewrite_tables
from gapfill.targets.ort.variables import UnsafeBuilderError, carried_variables
from gapfill.targets.ort.verify import check_agreement, check_result


@dataclass(frozen=True, slots=True)
class Rewrite:
    growth: Growth  # of the operators that were not refused
    files: Mapping[str, ScannedFile]  # the changed files, afterwards
    refused: Mapping[OperatorKey, tuple[str, ...]]


def rewrite_kernels(
    checkout: Checkout, kernels: KernelSet, plans: Sequence[Plan], known_macros: Collection[str]
) -> Rewrite:
    """All plans go together, so that a macro which serves several of them is edited once."""
    growth: dict[KernelClass, tuple[Piece, ...]] = {}
    refusals: list[RefusalError] = []
    for plan in plans:
        try:
            growth |= _growth(plan, checkout.mentions[plan.key], kernels)
        except RefusalError as refusal:
            refusals.append(refusal)
    while True:
        # One kernel serves an operator and its NHWC form, so neither goes on without the other.
        stopped = {(each.key.provider, each.key.op): each for each in refusals}
        growth = {k: v for k, v in growth.items() if (k.key.provider, k.key.op) not in stopped}
        try:
            files = dict(_rewritten(checkout, growth, known_macros))
        except RefusalError as refusal:
            refusals.append(refusal)
            continue
        refused = {
            plan.key: (str(cause),)
            for plan in plans
            if (cause := stopped.get((plan.key.provider, plan.key.op)))
        }
        return Rewrite(growth, files, refused)


def _rewritten(
    checkout: Checkout, growth: Growth, known_macros: Collection[str]
) -> Iterator[tuple[str, ScannedFile]]:
    for name, before in checkout.files.items():
        targets = [mention for mention in before.mentions if mention.kernel in growth]
        if not targets:
            continue
        try:
            after = rewrite_definitions(before, growth, known_macros)
            if any(mention.role is not Role.DEFINITION for mention in targets):
                after = scan(name, rewrite_tables(after, growth, known_macros))
            check_result(before, after, growth)
        except CannotSplitError as error:
            role, kernel = error.mention.role, error.mention.kernel
            own = next((m for m in targets if (m.role, m.kernel) == (role, kernel)), targets[0])
            cause = f"the {own.role} of {own.kernel} cannot be split, since {error}"
            edit = by_hand(own, growth[own.kernel])
            raise RefusalError(own.kernel.key, own.location, cause, edit) from None
        yield name, after


def _growth(plan: Plan, mentions: Sequence[Mention], kernels: KernelSet) -> Growth:
    for unread in kernels.unread:
        if unread.key is None and unread.concerns(plan.key):
            edit = "Write that registration with the usual macros, or extend the operator by hand."
            raise RefusalError(plan.key, unread.location, unread.cause, edit)
    growth: dict[KernelClass, tuple[Piece, ...]] = {}
    entries = [mention for mention in mentions if mention.role is Role.ENTRY]
    for old in kernels.operators[plan.key]:
        for entry in entries:
            if (entry.kernel.versions, entry.location) == (old.versions, old.location):
                pieces = _pieces(plan, old, entry, mentions)
                if pieces != (Piece(old.versions),):
                    growth[entry.kernel] = pieces
    # A wrapper often defines more types than the table lists. Those keep pace, and stay unlisted.
    listed = {entry.kernel for entry in entries}
    longest = {k.versions: growth[k] for k in sorted(growth, key=lambda k: len(growth[k]))}
    for mention in mentions:
        if mention.kernel not in listed and mention.kernel.versions in longest:
            growth[mention.kernel] = longest[mention.kernel.versions]
    check_agreement(mentions, growth)
    return growth


def _pieces(
    plan: Plan, old: Registration, entry: Mention, mentions: Sequence[Mention]
) -> tuple[Piece, ...]:
    first = next((edit.new.versions for edit in plan.edits if edit.old is old), old.versions)
    ranges = [first, *(each.new.versions for each in plan.additions if each.basis is old)]
    steps = [c.step for c in plan.crossings if c.step and c.schema.version > old.versions.start]
    pieces = []
    for versions in ranges:
        reach = versions.end or versions.start
        try:
            crossed = [step for step in steps if step.new.version <= reach]
            pieces.append(Piece(versions, carried_variables(old, crossed)))
        except UnsafeBuilderError as error:
            own = (m for m in mentions if (m.role, m.kernel) == (Role.DEFINITION, entry.kernel))
            cause = f"{entry.kernel} cannot be copied as it is: {error}"
            edit = by_hand(entry, tuple(map(Piece, ranges)))
            edit += (
                " Give the new builder a TypeConstraint that lists only what the kernel handles."
            )
            raise RefusalError(plan.key, next(own, entry).location, cause, edit) from None
    return tuple(pieces)
