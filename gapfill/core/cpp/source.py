"""A C++ file split into code, `#if` branches and `#define`s, with every offset kept.

Nothing is ever removed from the text. What does not count is overwritten with spaces, so that an
offset found in one view of the file is good in all of them.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gapfill.core.errors import InputError, Location

MAX_NESTING = 200

LITERAL = (
    r'"(?<=R")(?P<fence>\w{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)'
    r'|"(?:[^"\\\n]+|\\\r?(?s:.))*+"'
    r"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'"
)
_REST_OF_LINE = r"(?:[^\n\\]+|\\[ \t]*\r?\n|\\)*+"
_COMMENT_OR_LITERAL = re.compile(rf"//{_REST_OF_LINE}|/\*(?s:.*?)(?:\*/|\Z)|{LITERAL}")
_PUNCTUATION = re.compile(r"[^\w./]")
_DIRECTIVE = re.compile(rf"#[ \t]*(\w*)({_REST_OF_LINE})")
_DEFINE = re.compile(r"\s*(\w+)(?:\(([^()]*)\))?")
_DEFINED = re.compile(r"defined\(?(\w+)\)?")


@dataclass(frozen=True, slots=True, eq=False)
class Branch:
    """One branch of an `#if`."""

    opening: int  # the offset of the `#if`, which all of its branches share
    directive: str  # the line that begins this branch, as written
    # What the `#if` and each `#elif` up to this branch test, without spaces; "" for an `#else`.
    tests: tuple[str, ...]

    @property
    def is_first(self) -> bool:
        return len(self.tests) == 1

    @property
    def never_compiled(self) -> bool:
        return self.tests[-1] == "0" or "1" in self.tests[:-1]


Guards = tuple[Branch, ...]  # the branches around a place, outermost first


def exclusive(one: Guards, other: Guards) -> bool:
    """Whether two places lie in different branches of an `#if`, so that no build has both."""
    return any(a.opening == b.opening and a is not b for a in one for b in other)


def conditions(guards: Guards) -> tuple[tuple[str, ...], ...]:
    """Guards in a form that compares equal wherever in a file they stand."""
    return tuple(branch.tests for branch in guards)


@dataclass(frozen=True, slots=True)
class Macro:
    """A `#define`, which runs from `start` to `end`, its body from `body`."""

    name: str
    parameters: tuple[str, ...] | None  # None for a macro that takes no parentheses
    start: int
    body: int
    end: int
    guards: Guards


class Source:
    """One file. `masked` lacks its comments, and `code` its directives too."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.macros: dict[str, list[Macro]] = {}
        # Each #define and #undef of a name: its offset, its guards, and what it defines.
        self._directives: dict[str, list[tuple[int, Guards, Macro | None]]] = {}
        self._offsets = [0]
        self._guards: list[Guards] = [()]
        uncommented = _COMMENT_OR_LITERAL.sub(_mask, text)
        self.masked = uncommented.replace("\\", " ")
        self.code = _DIRECTIVE.sub(self._follow, uncommented)
        if unclosed := self._guards[-1]:
            raise InputError("this #if has no #endif", self.location(unclosed[-1].opening))

    def location(self, offset: int) -> Location:
        return Location(self.name, bisect_right(self._line_starts, offset))

    def guards_at(self, offset: int) -> Guards:
        return self._guards[bisect_right(self._offsets, offset) - 1]

    def regions(self) -> Iterator[tuple[int, int, Guards]]:
        """The stretches between conditional directives: start, end and guards."""
        ends = [*self._offsets[1:], len(self.text)]
        return zip(self._offsets, ends, self._guards, strict=True)

    def macros_at(self, name: str, offset: int) -> list[Macro]:
        """The definitions of a name that some build has in force at a place."""
        here = self.guards_at(offset)
        live: list[Macro] = []
        for start, guards, defined in self._directives.get(name, ()):
            if start > offset:
                break
            # A directive ends a definition only if every build that has both it and this place
            # passes through the directive.
            needed = {*conditions(guards)}.difference(conditions(here)) if guards else set()
            live = [macro for macro in live if not needed.issubset(conditions(macro.guards))]
            if defined and not exclusive(guards, here):
                live.append(defined)
        return live

    def macro_around(self, offset: int) -> Macro | None:
        every = (macro for group in self.macros.values() for macro in group)
        return next((macro for macro in every if macro.start <= offset < macro.end), None)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def _follow(self, directive: re.Match[str]) -> str:
        """Take note of a directive, and return the spaces that stand for it."""
        keyword = directive[1]
        end = directive.end() - self.text.endswith("\r", 0, directive.end())
        if keyword in ("define", "undef"):
            self._define(directive, end)
        elif keyword.startswith(("if", "el", "endif")):
            self._guards.append(self._guards_after(directive))
            self._offsets.append(end)
        return " " * len(directive[0])

    def _guards_after(self, directive: re.Match[str]) -> Guards:
        keyword, start, guards = directive[1], directive.start(), self._guards[-1]
        test = "".join(self.masked[directive.start(2) : directive.end()].split())
        if keyword.endswith("def"):
            test = f"!defined({test})" if keyword.endswith("ndef") else f"defined({test})"
        elif "(" not in test:
            test = _DEFINED.sub(r"defined(\1)", test)
        line = self.text[start : directive.end()].rstrip()
        if keyword.startswith("if"):
            if len(guards) >= MAX_NESTING:
                raise InputError(f"#if is nested over {MAX_NESTING} deep", self.location(start))
            return (*guards, Branch(start, line, (test,)))
        if not guards:
            raise InputError(f"this #{keyword} has no #if", self.location(start))
        if keyword == "endif":
            return guards[:-1]
        return (*guards[:-1], Branch(guards[-1].opening, line, (*guards[-1].tests, test)))

    def _define(self, directive: re.Match[str], end: int) -> None:
        head, guards = _DEFINE.match(self.masked, directive.start(2), end), self._guards[-1]
        if not head or any(branch.never_compiled for branch in guards):
            return
        name, start, macro = head[1], directive.start(), None
        if directive[1] == "define":
            parameters = None if head[2] is None else tuple(head[2].replace(",", " ").split())
            macro = Macro(name, parameters, start, head.end(), end, guards)
            self.macros.setdefault(name, []).append(macro)
        self._directives.setdefault(name, []).append((start, guards, macro))


def _mask(found: re.Match[str]) -> str:
    """Blank a comment. Keep a literal's words, but nothing that could pass for syntax."""
    text = found[0]
    if text[0] == "/":
        return " " * len(text)
    return f"{text[0]}{_PUNCTUATION.sub('_', text[1:-1])}{text[0]}"[: len(text)]
