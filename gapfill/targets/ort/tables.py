"""Caps forward declarations and table entries, and files the new ones under their opsets."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from gapfill.core.cpp.source import Guards, Source, conditions
from gapfill.core.ort.scan import Mention, Role, ScannedFile, lead_in
from gapfill.targets.ort.growth import CannotSplitError, Growth
from gapfill.targets.ort.layout import Splice, apply, indent_at, line_end, line_start, plain
from gapfill.targets.ort.variants import Speller

_ENDING = {Role.DECLARATION: re.compile(r"\s*;"), Role.ENTRY: re.compile(r"\s*>(?:\s*,|(?=\s*\}))")}
_BETWEEN = re.compile(r"(?:[\s;,>]+|class|BuildKernelCreateInfo\s*<)*+")
_HEADING = re.compile(
    r"//[ \t]*op ?set[ \t]*(\d{1,9})(?:[ \t]*(?:-|to)[ \t]*(\d{1,9}))?\.?(?=[ \t]*\r?\n)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class _Section:
    """The lines under a comment such as `// Opset 22`."""

    first: int
    last: int
    heading: re.Match[str]
    end: int  # where a new line goes: after its last line, and after the #endifs that follow


@dataclass(frozen=True, slots=True)
class _Line:
    """A new statement, and where it goes."""

    at: int
    version: int
    op: str
    text: str
    guards: Guards = ()  # the #ifs that it needs beyond those around `at`
    heading: str = ""  # that of a section which does not exist yet


def rewrite_tables(file: ScannedFile, growth: Growth, known_macros: Collection[str]) -> str:
    speller = Speller(file, known_macros)
    splices: list[Splice] = []
    for listing in _listings(file):
        if any(mention.kernel in growth for mention in listing):
            splices += _edits(speller, listing, growth)
    return apply(file.source.text, [*speller.splices, *splices])


def _edits(speller: Speller, listing: Sequence[Mention], growth: Growth) -> Iterator[Splice]:
    source, lines = speller.file.source, []
    sections = _sections(source, listing)
    for run in _runs(listing, growth):
        for mention in run:
            capped, *added = _statements(speller, mention, growth)
            yield capped
            for piece, new in zip(growth[mention.kernel][1:], added, strict=True):
                lines.append(_line(mention, piece.versions.start, new, sections, run[-1]))
    last = _ENDING[listing[-1].role].match(source.code, listing[-1].chain[0].call.end)
    if last and last[0].endswith(">") and any(line.at >= last.end() for line in lines):
        yield Splice(last.end(), last.end(), ",")  # the table's last entry is the last no more
    yield from _insertions(lines)


def _listings(file: ScannedFile) -> list[list[Mention]]:
    """Each table, and each unbroken series of declarations."""
    listings: list[list[Mention]] = []
    for mention in file.mentions:
        last = listings[-1][-1] if listings else None
        if mention.role is Role.DEFINITION:
            continue
        if last and last.role is mention.role and _are_neighbours(last, mention):
            listings[-1].append(mention)
        else:
            listings.append([mention])
    return listings


def _are_neighbours(one: Mention, other: Mention) -> bool:
    start = one.chain[0].call.end
    return other.offset < start or bool(_BETWEEN.fullmatch(one.source.code, start, other.offset))


def _runs(listing: Sequence[Mention], growth: Growth) -> Iterator[list[Mention]]:
    """The statements to change, grouped where one operator's follow each other."""
    keyed = groupby(listing, lambda m: m.kernel in growth and (m.kernel.key, m.guards))
    return (list(run) for key, run in keyed if key)


def _statements(speller: Speller, mention: Mention, growth: Growth) -> list[Splice]:
    """The statement for each piece, each with the span of the existing one."""
    source, site, pieces = mention.source, mention.chain[0], growth[mention.kernel]
    lead = lead_in(source, site)
    ending = _ENDING[mention.role].match(source.code, site.call.end)
    if not lead or len(list(site.chains())) > 1 or 0 not in speller.slots(mention):
        raise CannotSplitError(mention, f"the macro {site.name} writes it")
    if not ending:
        raise CannotSplitError(mention, "it does not end as the others do")
    calls = [
        speller.moved([mention], 0, piece) or speller.variant([mention], 0, piece)[0]
        for piece in pieces
    ]
    before = plain(source.text[lead.start() : site.call.start])
    after = plain(source.text[site.call.end : ending.end()])
    return [Splice(lead.start(), ending.end(), before + call + after) for call in calls]


def _after(mention: Mention) -> int:
    """The end of a statement, or of its line if nothing but a comment follows it."""
    source, end = mention.source, mention.chain[0].call.end
    if ending := _ENDING[mention.role].match(source.code, end):
        end = ending.end()
    stop = line_end(source.text, end)
    rest = source.text[end:stop].strip()
    return stop if not rest or rest.startswith("//") else end


def _sections(source: Source, listing: Sequence[Mention]) -> list[_Section]:
    top = len(source.code[: line_start(source.text, listing[0].offset)].rstrip())
    headings = [
        found
        for found in _HEADING.finditer(source.text, top, listing[-1].offset)
        if not source.text[line_start(source.text, found.start()) : found.start()].strip()
    ]
    limits = [*(heading.start() for heading in headings[1:]), len(source.text)]
    sections = []
    for heading, limit in zip(headings, limits, strict=False):
        inside = [mention for mention in listing if heading.start() < mention.offset < limit]
        end = _after(inside[-1]) if inside else line_end(source.text, heading.end())
        depth = len(source.guards_at(heading.start()))
        for start, _, _ in source.regions():
            leaves_guard = len(source.guards_at(end)) > depth and end < start < limit
            if leaves_guard and not source.code[end:start].strip():
                end = line_end(source.text, start - 1)
        sections.append(_Section(int(heading[1]), int(heading[2] or heading[1]), heading, end))
    return sections


def _line(
    mention: Mention, version: int, new: Splice, sections: Sequence[_Section], neighbour: Mention
) -> _Line:
    """Place a statement in its opset's section or, where there can be none, after `neighbour`."""
    source, op = mention.source, mention.kernel.key.op
    text = indent_at(source.text, new.start) + new.text + "," * new.text.endswith(">")
    earlier = [section for section in sections if section.first <= version]
    if earlier:
        section = max(earlier, key=lambda each: (each.first, each.end))
        around = source.guards_at(section.end)
        shared, own = mention.guards[: len(around)], mention.guards[len(around) :]
        if conditions(shared) == conditions(around) and all(branch.is_first for branch in own):
            heading = "" if version <= section.last else _heading(source, section, version, text)
            return _Line(section.end, version, op, text, own, heading)
    return _Line(_after(neighbour), version, op, text)


def _heading(source: Source, model: _Section, version: int, statement: str) -> str:
    found = model.heading
    words = source.text[found.start() : found.start(1)]
    stop = "." if found[0].endswith(".") else ""
    return f"{indent_at(statement, len(statement))}{words}{version}{stop}"


def _insertions(lines: Sequence[_Line]) -> Iterator[Splice]:
    ordered = sorted(lines, key=lambda line: (line.at, bool(line.heading), line.version, line.op))
    for at, here in groupby(ordered, lambda line: line.at):
        rows = []
        for heading, section in groupby(here, lambda line: line.heading):
            rows += ["", heading] if heading else []
            for _, group in groupby(section, lambda line: conditions(line.guards)):
                guarded = list(group)
                rows += (branch.directive.replace("\r\n", "\n") for branch in guarded[0].guards)
                rows += (line.text for line in guarded)
                rows += ["#endif"] * len(guarded[0].guards)
        yield Splice(at, at, "".join(f"\n{row}" for row in rows))
