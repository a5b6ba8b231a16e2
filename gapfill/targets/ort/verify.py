"""Checks a rewrite by scanning its result, before anything is written."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from gapfill.core.cpp.source import conditions
from gapfill.core.ort.scan import Mention, Role, ScannedFile
from gapfill.targets.ort.growth import (
    CannotSplitError,
    Growth,
    Meaning,
    RefusalError,
    by_hand,
    meaning,
)

_Fact = tuple[Role, Meaning, tuple[tuple[str, ...], ...]]
_STATEMENT = re.compile(r"class|BuildKernelCreateInfo<>(?:,|(?=\}))")


def check_agreement(mentions: Sequence[Mention], growth: Growth) -> None:
    """One operator's entries need declarations and definitions, and its new ranges must be new."""
    present = {(mention.role, mention.kernel): mention for mention in mentions}
    for mention in (each for each in mentions if each.kernel in growth):
        kernel = mention.kernel
        for role in (Role.DEFINITION, Role.DECLARATION):
            if mention.role is Role.ENTRY and (role, kernel) not in present:
                cause = f"the table lists {kernel}, but no {role} of it was found"
                edit = by_hand(mention, growth[kernel])
                raise RefusalError(kernel.key, mention.location, cause, edit)
        for piece in growth[kernel]:
            new = kernel._replace(versions=piece.versions)
            if new != kernel and (other := present.get((mention.role, new))):
                cause = f"there is already a {mention.role} of {new}, beside that of {kernel}"
                edit = (
                    "Finish that edit in the definition, the declaration and the table, or undo it."
                )
                raise RefusalError(kernel.key, other.location, cause, edit)


def check_result(before: ScannedFile, after: ScannedFile, growth: Growth) -> None:
    """With its macros expanded, a file must differ by exactly the planned ranges."""
    wanted, found = Counter(_facts(before, growth)), Counter(_facts(after, {}))
    wrong = [kernel for _, (kernel, _, _), _ in (wanted - found) + (found - wanted)]
    if wrong:
        harm = f"get {wrong[0]} wrong"
    elif len(after.unread) != len(before.unread) or _other_code(before) != _other_code(after):
        harm = "change other code"
    else:
        return
    targets = [mention for mention in before.mentions if mention.kernel in growth]
    keys = {kernel.key for kernel in wrong}
    culprit = next((each for each in targets if each.kernel.key in keys), targets[0])
    raise CannotSplitError(culprit, f"gapfill's own check found that the edit would {harm}")


def _facts(file: ScannedFile, growth: Growth) -> Iterator[_Fact]:
    for mention in file.mentions:
        for piece in growth.get(mention.kernel, (None,)):
            yield mention.role, meaning(mention, piece), conditions(mention.guards)


def _other_code(file: ScannedFile) -> str:
    code = file.source.code
    return _STATEMENT.sub("", file.expander.residue_of(code, 0, len(code), file.sites, {}))
