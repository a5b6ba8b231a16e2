"""Spells a use of a registration macro again, for another range.

A wrapper macro's name says nothing reliable about what it registers: the "versioned" sibling of a
wrapper may well have another builder or other types. So no sibling is trusted by its name. Each
candidate is expanded, and is taken only if it gives exactly the kernels wanted and no other code.
Where the file has none, one is derived from the wrapper.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count
from typing import NamedTuple

from gapfill.core.cpp.macros import Chain, Expansion, bind, substitute
from gapfill.core.cpp.source import Macro, conditions
from gapfill.core.ort.forms import form_of
from gapfill.core.ort.scan import Mention, ScannedFile, read_chain
from gapfill.core.versions import VersionRange
from gapfill.targets.ort.growth import CannotSplitError, Meaning, Piece, meaning
from gapfill.targets.ort.layout import (
    Splice,
    continued,
    indent_at,
    render_call,
    written_arguments,
)

_COMMENT = re.compile(r"/\*.*?\*/|//.*")


class Slots(NamedTuple):
    """Which of a call's arguments give the range."""

    start: int
    end: int | None


class Bounds(NamedTuple):
    """A range as it is to be written: numbers, or a macro's parameters."""

    start: str
    end: str | None

    @classmethod
    def of(cls, versions: VersionRange) -> "Bounds":
        return cls(str(versions.start), None if versions.end is None else str(versions.end))


def terminator(file: ScannedFile, use: Expansion) -> str:
    """The semicolon after a use, if it has one."""
    return ";" if file.source.masked.startswith(";", use.call.end) else ""


class Speller:
    """Spells variants for one file, and collects the macros that they need added."""

    def __init__(self, file: ScannedFile, known_macros: Collection[str]) -> None:
        self.file = file
        self.splices: list[Splice] = []
        self._known_macros = known_macros
        self._derived: dict[tuple[Macro, str], str] = {}

    def slots(self, mention: Mention) -> dict[int, Slots]:
        """The slots at each level that the first version passes through.

        The lowest level is the call that owns the version: the one where its number is written.
        """
        chain = mention.chain
        form = form_of(chain[-1].name)
        assert form
        end = form.fields.index("end") if "end" in form.fields else None
        found = {len(chain) - 1: Slots(form.fields.index("start"), end)}
        for level in range(len(chain) - 1, 0, -1):
            start, end = (self._parameter(mention, level, slot) for slot in found[level])
            if start is None:
                break
            found[level - 1] = Slots(start, None if end == start else end)
        return found

    def _parameter(self, mention: Mention, level: int, slot: int | None) -> int | None:
        """Which parameter of the macro around a call is handed on as its argument `slot`."""
        macro = mention.chain[level - 1].macro
        if slot is None or macro is None:
            return None
        written = written_arguments(self.file.source, mention.chain[level].call)
        if slot >= len(written) or any("__VA_ARGS__" in each for each in written[: slot + 1]):
            raise CannotSplitError(mention, "its version is hidden among several arguments")
        word = _COMMENT.sub("", written[slot]).strip()
        parameters = macro.parameters or ()
        return parameters.index(word) if word in parameters else None

    def moved(self, targets: Sequence[Mention], level: int, piece: Piece) -> str | None:
        """The same call with the piece's range, if that changes `targets` and nothing else."""
        chain = targets[0].chain
        use, slots, bounds = chain[level], self.slots(targets[0])[level], Bounds.of(piece.versions)
        if slots.end is None:
            bounds = bounds._replace(end=None)  # if the range has an end, the macro must supply it
        elif bounds.end is None:
            return None
        wanted = Counter(
            meaning(each, piece if each in targets else None) for each in self.mentions_under(use)
        )
        trial = self._trial(chain, level, use.name, _placed(use.arguments, slots, bounds))
        if trial != (wanted, self.file.expander.residue(use)):
            return None
        return self._render(targets[0], level, use.name, bounds)

    def variant(
        self, targets: Sequence[Mention], level: int, piece: Piece, bounds: Bounds | None = None
    ) -> list[str]:
        """Calls that can stand beside the one at `level`, and give only `targets` for the piece."""
        first = targets[0]
        use, bounds = first.chain[level], bounds or Bounds.of(piece.versions)
        if use.macro is None:
            return [self._render(first, level, self._own_macro(first, bounds), bounds, piece)]
        if sibling := self._sibling(targets, level, piece):
            return [self._render(first, level, sibling, bounds)]

        slots, parameters = self.slots(first)[level], use.macro.parameters or ()
        start = parameters[slots.start]
        end = _fresh_end(start, parameters) if slots.end is None else parameters[slots.end]
        inner = Bounds(start, bounds.end and end)
        children: dict[Expansion, list[Mention]] = {}
        for target in targets:
            children.setdefault(target.chain[level + 1], []).append(target)
            written = ",".join(written_arguments(self.file.source, target.chain[level + 1].call))
            if re.findall(r"\w+", _COMMENT.sub("", written)).count(start) > 1:
                cause = f"{use.name} also hands the version to its builder or class"
                raise CannotSplitError(target, cause)
        spelled = {
            child: self.variant(group, level + 1, piece, inner) for child, group in children.items()
        }
        only, *others = spelled
        if not others and only.macro and "\n" not in "".join(spelled[only]):
            # A macro of one short line would only be in the reader's way.
            given = [each.strip() for each in written_arguments(self.file.source, use.call)]
            bound = {**(bind(use.macro, given) or {}), start: bounds.start, end: bounds.end or ""}
            return [substitute(call, bound) for call in spelled[only]]
        name = self._derive(use.macro, _placed(parameters, slots, inner), spelled, bounds)
        return [self._render(first, level, name, bounds)]

    def mentions_under(self, use: Expansion) -> list[Mention]:
        return [mention for mention in self.file.mentions if use in mention.chain]

    def _own_macro(self, mention: Mention, bounds: Bounds) -> str:
        form = form_of(mention.chain[-1].name)
        assert form
        wanted = form.open_name if bounds.end is None else form.closed_name
        if self._known_macros and wanted not in self._known_macros:
            raise CannotSplitError(mention, f"op_kernel.h defines no {wanted}")
        return wanted

    def _sibling(self, targets: Sequence[Mention], level: int, piece: Piece) -> str | None:
        chain = targets[0].chain
        use = chain[level]
        arguments = _placed(use.arguments, self.slots(targets[0])[level], Bounds.of(piece.versions))
        wanted = Counter(meaning(target, piece) for target in targets), ""
        fitting = [
            name
            for name in self.file.source.macros
            if self._trial(chain, level, name, arguments) == wanted
        ]
        return max(fitting, key=lambda n: SequenceMatcher(None, n, use.name).ratio(), default=None)

    def _trial(
        self, chain: Chain, level: int, name: str, arguments: Sequence[str]
    ) -> tuple[Counter[Meaning], str] | None:
        """The kernels and the other code that a call would give in place of `chain[level]`."""
        at = chain[0].call.start
        expander = self.file.expander.fresh()
        results = expander.expand(chain[level].call, name, [a.strip() for a in arguments], at)
        if len(results) != 1:
            return None
        found: Counter[Meaning] = Counter()
        for below in results[0].chains():
            if not all(self._is_dependable(use, chain) for use in below):
                return None
            try:
                found[meaning(read_chain(expander, (*chain[:level], *below), at))] += 1
            except ValueError:
                return None
        return found, expander.residue(results[0])

    def _is_dependable(self, use: Expansion, chain: Chain) -> bool:
        """Whether every build that compiles `chain` has this macro, with this definition."""
        if use.macro is None or any(use.macro is each.macro for each in chain):
            return True
        source, at = self.file.source, chain[0].call.start
        given = {*conditions(source.guards_at(at))}
        given.update(*(conditions(each.macro.guards) for each in chain if each.macro))
        is_alone = len(source.macros_at(use.name, at)) == 1
        return is_alone and given.issuperset(conditions(use.macro.guards))

    def _render(
        self, target: Mention, level: int, name: str, bounds: Bounds, piece: Piece | None = None
    ) -> str:
        source, call = self.file.source, target.chain[level].call
        arguments = written_arguments(source, call)
        form = form_of(target.chain[level].name)
        if piece and form and form.defines and len(arguments) >= len(form.fields):
            builder = form.fields.index("builder")
            arguments[builder] = piece.builder(arguments[builder])
        arguments = _placed(arguments, self.slots(target)[level], bounds)
        return render_call(source, call, name, arguments, may_hang=bool(target.builder))

    def _derive(
        self,
        macro: Macro,
        parameters: Sequence[str],
        calls: dict[Expansion, list[str]],
        bounds: Bounds,
    ) -> str:
        """Define, after a macro, its counterpart for the other kind of range. Return its name."""
        text = self.file.source.text
        body = "".join(
            f"\n{indent_at(text, use.call.start) or '  '}{call}{terminator(self.file, use)}"
            for use, spelled in calls.items()
            for call in spelled
        )
        rest = f"({', '.join(each.strip() for each in parameters)}){body}"
        if (macro, rest) not in self._derived:
            taken = {*re.findall(r"\w+", text), *self._derived.values()}
            name = next(each for each in _names(macro.name, bounds) if each not in taken)
            self._derived[macro, rest] = name
            definition = continued(f"#define {name}{rest}")
            self.splices.append(Splice(macro.end, macro.end, f"\n\n{definition}"))
        return self._derived[macro, rest]


def _placed(arguments: Sequence[str], slots: Slots, bounds: Bounds) -> list[str]:
    """Arguments with another range, which may take one argument more or fewer."""

    def replaced(index: int, value: str) -> str:
        old = arguments[index]
        return old[: len(old) - len(old.lstrip())] + value

    placed = list(arguments)
    placed[slots.start] = replaced(slots.start, bounds.start)
    if slots.end is not None:
        placed[slots.end : slots.end + 1] = [replaced(slots.end, bounds.end)] if bounds.end else []
    elif bounds.end:
        placed.insert(slots.start + 1, f" {bounds.end}")
    return placed


def _fresh_end(start: str, parameters: Sequence[str]) -> str:
    name = "end_" + re.sub("(?i)^(since|start)_?(?=.)", "", start)
    name = name.upper() if start.isupper() else name
    while name in parameters:
        name += "_"
    return name


def _names(name: str, bounds: Bounds) -> Iterator[str]:
    if bounds.end is None:
        yield re.sub("_VERSIONED|VERSIONED_", "", name)
    elif "VERSIONED" not in name:
        yield f"{name}_VERSIONED"
    stem = f"{name}_{'SINCE' if bounds.end is None else 'RANGE'}"
    yield stem
    yield from (f"{stem}_{number}" for number in count(2))
