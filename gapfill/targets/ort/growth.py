"""A plan in the checkout's terms: the ranges that each kernel class is to be split into."""

from collections.abc import Mapping
from dataclasses import dataclass

from gapfill.core.cpp.macros import tokens_only
from gapfill.core.errors import Location
from gapfill.core.kernels import OperatorKey
from gapfill.core.ort.builders import constraints
from gapfill.core.ort.scan import KernelClass, Mention
from gapfill.core.versions import VersionRange


class RefusalError(Exception):
    """An operator cannot be rewritten safely. The message says where, why and what to do."""

    def __init__(self, key: OperatorKey, location: Location, cause: str, edit: str) -> None:
        super().__init__(f"{location}: {cause}. {edit}")
        self.key = key


class CannotSplitError(Exception):
    """Why a mention cannot be split. It may be one of a file that is already partly edited."""

    def __init__(self, mention: Mention, phrase: str) -> None:
        super().__init__(phrase)
        self.mention = mention


@dataclass(frozen=True, slots=True)
class Piece:
    """One of the ranges that a registration becomes."""

    versions: VersionRange
    # Where the schema has renamed its type variables: each constraint to write, and the existing
    # one whose types it takes. Otherwise None, and the builder stays as it is.
    variables: tuple[tuple[str, str], ...] | None = None

    def builder(self, builder: str) -> str:
        """A builder's text as this piece needs it."""
        found = constraints(builder)
        if self.variables is None or not found:
            return builder
        types = {each.variable: each.types for each in found}
        wanted = [
            f'.TypeConstraint("{new}",{types[old]})' for new, old in self.variables if old in types
        ]
        before_last = builder[: found[-1].start]
        gap = before_last[len(before_last.rstrip()) :]
        slots = [*wanted[: len(found) - 1], gap.join(wanted[len(found) - 1 :])]
        slots += [""] * (len(found) - len(slots))
        for each, text in reversed(list(zip(found, slots, strict=True))):
            builder = builder[: each.start] + text + builder[each.end :]
        return builder


# The first piece is the existing range, capped or not.
Growth = Mapping[KernelClass, tuple[Piece, ...]]

Meaning = tuple[KernelClass, str, str]


def meaning(mention: Mention, piece: Piece | None = None) -> Meaning:
    """What the compiler makes of a mention, or should make of its copy for `piece`."""
    kernel, builder = mention.kernel, mention.builder
    if piece:
        kernel, builder = kernel._replace(versions=piece.versions), piece.builder(builder)
    return kernel, tokens_only(builder), tokens_only(mention.implementation)


def by_hand(mention: Mention, pieces: tuple[Piece, ...]) -> str:
    """The edit that a person has to make in gapfill's stead."""
    first, *added = (piece.versions for piece in pieces)
    steps = [] if first == mention.kernel.versions else [f"change its range to {first}"]
    if added:
        steps.append(f"add the same for {', '.join(map(str, added))}")
    return f"By hand, {' and '.join(steps)}, in the definition, the declaration and the table."
