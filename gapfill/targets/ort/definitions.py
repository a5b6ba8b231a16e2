"""Splits kernel definitions, at the call where each one's version is written.

That call may be inside a wrapper macro. If the wrapper also serves kernels that are to stay as
they are, the uses of it that are to change are first written out in full.
"""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from gapfill.core.cpp.macros import Call, Expansion, bind, substitute
from gapfill.core.ort.scan import Mention, Role, ScannedFile, scan
from gapfill.targets.ort.growth import CannotSplitError, Growth, Piece
from gapfill.targets.ort.layout import (
    Splice,
    apply,
    indent_at,
    line_end,
    line_start,
    plain,
    written_arguments,
)
from gapfill.targets.ort.variants import Speller, terminator

_NEXT_LINE = re.compile(r"[ \t]*\\?\r?\n[ \t]*")


@dataclass(frozen=True, slots=True)
class _Split:
    """A call, with what it becomes for each piece."""

    mention: Mention
    call: Call
    end: int  # after its semicolon
    pieces: tuple[Piece, ...]
    texts: tuple[str, ...]


def rewrite_definitions(
    file: ScannedFile, growth: Growth, known_macros: Collection[str]
) -> ScannedFile:
    speller = Speller(file, known_macros)
    splits: list[_Split] = []
    shared: dict[int, Mention] = {}
    for targets in _by_owner(speller, growth):
        try:
            split = _split(speller, targets, growth)
        except CannotSplitError:
            if len(targets[0].chain) == 1:
                raise
            split = None  # what a wrapper cannot be made to say, its body still may
        if split:
            splits.append(split)
        else:
            shared |= {target.offset: target for target in targets}
    if shared:
        splices = [_written_out(file, target) for target in shared.values()]
    elif splits:
        splices = [
            *speller.splices,
            *(s for run in _runs(file, splits) for s in _splices(file, run)),
        ]
    else:
        return file
    after = scan(file.source.name, apply(file.source.text, splices))
    return rewrite_definitions(after, growth, known_macros) if shared else after


def _by_owner(speller: Speller, growth: Growth) -> Iterator[list[Mention]]:
    owners: dict[int, list[Mention]] = {}
    for mention in speller.file.mentions:
        if mention.role is Role.DEFINITION and mention.kernel in growth:
            try:
                owner = mention.chain[min(speller.slots(mention))]
            except CannotSplitError:
                owner = mention.chain[0]  # `_split` meets the same error, and deals with it
            owners.setdefault(owner.call.start, []).append(mention)
    return (targets for _, targets in sorted(owners.items()))


def _split(speller: Speller, targets: Sequence[Mention], growth: Growth) -> _Split | None:
    """None if the call cannot change without changing other kernels, or other code, with it."""
    by_use: dict[Expansion, list[Mention]] = {}
    for target in targets:
        by_use.setdefault(target.chain[min(speller.slots(target))], []).append(target)
    use, pieces = next(iter(by_use)), growth[targets[0].kernel]
    every_use = {
        each
        for mention in speller.file.mentions
        for each in mention.chain
        if each.call.start == use.call.start
    }
    if every_use != set(by_use) or any(growth[target.kernel] != pieces for target in targets):
        return None

    # The call itself goes on, once, since it may carry other kernels or the kernel's code.
    heir = pieces[-1] if targets[0].kernel.versions.is_open else pieces[0]
    moved = [speller.moved(group, group[0].chain.index(u), heir) for u, group in by_use.items()]
    survives = all(moved)
    if not survives and any(
        speller.file.expander.residue(each) or speller.mentions_under(each) != group
        for each, group in by_use.items()
    ):
        return None

    group, ending = by_use[use], terminator(speller.file, use)
    joint = f"{ending}\n{indent_at(speller.file.source.text, use.call.start)}"
    texts = tuple(
        f"{moved[0]}{ending}"
        if survives and piece is heir
        else joint.join(speller.variant(group, group[0].chain.index(use), piece)) + ending
        for piece in pieces
    )
    return _Split(targets[0], use.call, use.call.end + len(ending), pieces, texts)


def _written_out(file: ScannedFile, target: Mention) -> Splice:
    """A use in the file replaced by its macro's body."""
    source, site = file.source, target.chain[0]
    if site.macro is None or len(source.macros_at(site.name, target.offset)) > 1:
        raise CannotSplitError(target, f"{site.name} is defined differently for different builds")
    written = [each.strip() for each in written_arguments(source, site.call)]
    bound = bind(site.macro, written if site.macro.parameters else []) or {}
    body = textwrap.dedent(plain(source.text[site.macro.body : site.macro.end])).strip()
    text = substitute(body, bound).replace("\n", "\n" + indent_at(source.text, target.offset))
    if terminator(file, site):
        text = text.removesuffix(";")
    return Splice(site.call.start, site.call.end, text)


def _runs(file: ScannedFile, splits: Sequence[_Split]) -> list[list[_Split]]:
    """Calls on neighbouring lines, one for each type, which are copied as a block."""
    runs: list[list[_Split]] = []
    for split in splits:
        last = runs[-1][-1] if runs else None
        if (
            last
            and (last.mention.kernel.key, last.pieces) == (split.mention.kernel.key, split.pieces)
            and _NEXT_LINE.fullmatch(file.source.text, last.end, split.call.start)
        ):
            runs[-1].append(split)
        else:
            runs.append([split])
    return runs


def _splices(file: ScannedFile, run: Sequence[_Split]) -> Iterator[Splice]:
    source, start, end = file.source, run[0].call.start, run[-1].end
    macro = source.macro_around(start)
    newline = "\n" + indent_at(source.text, start)
    if macro and line_start(source.text, start) <= macro.start:
        newline += "  "
    for split in run:
        yield Splice(split.call.start, split.end, split.texts[0], macro)
    blocks = [newline.join(texts) for texts in zip(*(split.texts for split in run), strict=True)][
        1:
    ]
    gap = f"\n{newline}" if not macro and "\n" in run[0].texts[0] else newline
    if not macro and _newest_first(file, run[0].mention):
        top = _above_comments(source.text, start)
        yield Splice(top, top, "".join(block + gap for block in reversed(blocks)))
    else:
        stop = line_end(source.text, end)
        if not macro and not source.masked[end:stop].strip():
            end = stop  # a comment at the end of the line stays with the range that it describes
        yield Splice(end, end, "".join(gap + block for block in blocks), macro)


def _newest_first(file: ScannedFile, mention: Mention) -> bool:
    """Whether the file lists this operator's ranges from new to old."""
    older = [
        other.offset
        for other in file.mentions
        if other.role is Role.DEFINITION
        and other.kernel.key == mention.kernel.key
        and other.kernel.versions.start < mention.kernel.versions.start
    ]
    return bool(older) and min(older) > mention.offset


def _above_comments(text: str, offset: int) -> int:
    """Where the `//` lines directly above a statement begin."""
    while (start := line_start(text, offset)) and not text[start:offset].strip():
        above = line_start(text, start - 1)
        if not text[above:start].lstrip().startswith("//"):
            break
        offset = text.index("//", above)
    return offset
