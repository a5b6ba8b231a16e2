"""Expand a file's own macros, keeping the tree of calls and the span of each."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gapfill.core.cpp.source import LITERAL, Macro, Source
from gapfill.core.errors import InputError

# Limits for one file, each more than ten times what ONNX Runtime needs.
MAX_DEPTH = 64
MAX_CALLS = 50_000  # of one macro by another
MAX_CALL_LENGTH = 50_000

_FEW_NAMES = 100  # up to which a search for them beats a look at every word
_NAME = re.compile(r'"[^"\n]*"|(\w+(?:\s*##\s*\w+)*)')
_FLAT_ARGUMENTS = re.compile(r"\s*(\()[^()]*\)")
_OPENING = re.compile(r"\s*(\()")
_PARENTHESES = re.compile(r"[()]")
_SEPARATORS = re.compile(r"[(),]")
_REPLACEABLE = re.compile(rf"{LITERAL}|(?P<paste>\s*##\s*)|(?P<quote>#\s*)?(?P<word>\w+)")
_LAYOUT = re.compile(r"[\s;]+")


@dataclass(slots=True, eq=False)
class Call:
    """Where a macro is used. Without parentheses, `opening` equals `end`."""

    start: int
    opening: int
    end: int


@dataclass(slots=True, eq=False)
class Expansion:
    """One use of a macro, with the arguments that reach it and the uses that it leads to."""

    call: Call
    name: str
    arguments: tuple[str, ...]
    macro: Macro | None = None  # None for a leaf
    children: tuple["Expansion", ...] = ()

    def chains(self) -> Iterator["Chain"]:
        """Each path from here down to a leaf."""
        if self.macro is None:
            yield (self,)
        for child in self.children:
            for chain in child.chains():
                yield (self, *chain)


Chain = tuple[Expansion, ...]


def split_arguments(text: str) -> list[str]:
    """Split at the commas outside parentheses. The pieces keep their spaces, and so their spans."""
    if "(" not in text:
        return text.split(",")
    pieces, depth, start = [], 0, 0
    for found in _SEPARATORS.finditer(text):
        if found[0] != ",":
            depth += 1 if found[0] == "(" else -1
        elif depth == 0:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [*pieces, text[start:]]


def call_at(text: str, start: int, name_end: int, limit: int) -> Call | None:
    """The call whose name spans `start` to `name_end`; None if it has no closed parentheses."""
    if flat := _FLAT_ARGUMENTS.match(text, name_end, limit):
        return Call(start, flat.start(1), flat.end())
    if opening := _OPENING.match(text, name_end, limit):
        depth = 0
        for found in _PARENTHESES.finditer(text, name_end, min(limit, start + MAX_CALL_LENGTH)):
            depth += 1 if found[0] == "(" else -1
            if depth == 0:
                return Call(start, opening.start(1), found.end())
    return None


def bind(macro: Macro, arguments: Sequence[str]) -> dict[str, str] | None:
    """Each parameter's argument, or None if the numbers differ."""
    parameters = macro.parameters or ()
    if parameters[-1:] == ("...",) and len(arguments) >= len(parameters) - 1:
        rest = ", ".join(arguments[len(parameters) - 1 :])
        return {**dict(zip(parameters[:-1], arguments, strict=False)), "__VA_ARGS__": rest}
    if not parameters:
        return None if any(arguments) else {}
    if len(parameters) != len(arguments):
        return None
    return dict(zip(parameters, arguments, strict=True))


def substitute(text: str, bound: Mapping[str, str]) -> str:
    """Part of a macro's body with its parameters replaced, and `#` and `##` carried out."""
    pieces = _pieces(text, tuple(bound))
    return "".join([plain + bound.get(parameter, "") for plain, parameter in pieces])


@lru_cache(maxsize=4096)  # a body is cut up once, however often its macro is used
def _pieces(text: str, parameters: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each stretch that stays, with the parameter that follows it if one does."""
    pieces, start = [], 0
    for found in _REPLACEABLE.finditer(text):
        if found["paste"] or found["word"] in parameters:
            quote = '"' if found["quote"] else ""
            pieces += [(text[start : found.start()] + quote, found["word"] or ""), (quote, "")]
            start = found.end()
    return [*filter(any, pieces), (text[start:], "")]


def tokens_only(text: str) -> str:
    """Code without its layout, for comparing. A semicolon after a macro call is layout too."""
    return _LAYOUT.sub("", text)


class Expander:
    """Follows the macros of one file down to the calls that `is_leaf` picks out by name.

    Every branch of an `#if` is followed, since an edit has to be right for every build.
    """

    def __init__(self, source: Source, is_leaf: Callable[[str], object]) -> None:
        self.source = source
        self._is_leaf = is_leaf
        self._budget = MAX_CALLS
        self._names: dict[int, list[re.Match[str]]] = {}

    def fresh(self) -> "Expander":
        """An expander of the same file whose limit on calls starts anew."""
        other = Expander(self.source, self._is_leaf)
        other._names = self._names
        return other

    def sites(self, leaf_prefix: str) -> Iterator[Expansion]:
        """The uses outside any macro that lead to a leaf, in the file's order."""
        source, position = self.source, 0
        names = "|".join([rf"{leaf_prefix}\w*", *source.macros])
        if len(source.macros) > _FEW_NAMES:
            names = r"\w+"
        for found in re.finditer(rf"(?:{names})\b", source.code):
            start = found.start()
            if start < position or _continues_word(source.code, start):
                continue
            if not any(branch.never_compiled for branch in source.guards_at(start)):
                for site in self._uses(source.code, found, len(source.code), None, start, ()):
                    position = site.call.end
                    yield site

    def expand(
        self, call: Call, name: str, arguments: Sequence[str], at: int, active: tuple[str, ...] = ()
    ) -> list[Expansion]:
        """What a use at offset `at` comes to: one result for each definition that has a leaf."""
        self._budget -= bool(active)
        if self._budget < 0 or len(active) > MAX_DEPTH:
            raise self._too_large(at)
        if self._is_leaf(name):
            return [Expansion(call, name, tuple(arguments))]
        if name in active:  # the preprocessor leaves a macro's own name alone
            return []
        results = []
        for macro in self.source.macros_at(name, at):
            bound = bind(macro, arguments)
            if bound is not None and (children := self._inside(macro, bound, at, (*active, name))):
                results.append(Expansion(call, name, tuple(arguments), macro, children))
        return results

    def constant(self, text: str, at: int) -> str:
        """A word with any macro that stands for it replaced, as in `#define SINCE 13`."""
        for _ in range(MAX_DEPTH):
            macros = self.source.macros_at(text, at) if text in self.source.macros else ()
            if len(macros) != 1 or macros[0].parameters is not None:
                break
            text = self.source.masked[macros[0].body : macros[0].end].strip()
        return text

    def residue(self, use: Expansion) -> str:
        """The code that a use produces beside its leaves, such as a template's instantiation."""
        if use.macro is None:
            return ""
        bound = bind(use.macro, use.arguments) or {}
        return self.residue_of(
            self.source.masked, use.macro.body, use.macro.end, use.children, bound
        )

    def residue_of(
        self, text: str, start: int, end: int, uses: Sequence[Expansion], bound: Mapping[str, str]
    ) -> str:
        """The same for a stretch of text that holds `uses`."""
        pieces = []
        for use in uses:
            between = text[start : use.call.start]
            pieces += [substitute(between, bound) if bound else between, self.residue(use)]
            start = use.call.end
        pieces.append(substitute(text[start:end], bound) if bound else text[start:end])
        return tokens_only("".join(pieces))

    def _inside(
        self, macro: Macro, bound: Mapping[str, str], at: int, active: tuple[str, ...]
    ) -> tuple[Expansion, ...]:
        text = self.source.masked
        if macro.start not in self._names:
            words = _NAME.finditer(text, macro.body, macro.end)
            self._names[macro.start] = [
                found
                for found in words
                if found[1]
                and (found[1] in self.source.macros or _OPENING.match(text, found.end(), macro.end))
            ]
        children: list[Expansion] = []
        for found in self._names[macro.start]:
            if not children or found.start() >= children[-1].call.end:
                children += self._uses(text, found, macro.end, bound, at, active)
        return tuple(children)

    def _uses(
        self,
        text: str,
        word: re.Match[str],
        limit: int,
        bound: Mapping[str, str] | None,
        at: int,
        active: tuple[str, ...],
    ) -> list[Expansion]:
        name = word[0]
        if bound is not None:
            name = substitute(name, bound) if "#" in name else bound.get(name, name)
        macros = self.source.macros.get(name)
        if not macros and not self._is_leaf(name):
            return []
        bare = bool(macros and macros[-1].parameters is None)
        call = None if bare else call_at(text, word.start(), word.end(), limit)
        if call is None:
            # A leaf without arguments is still a result, so that it is reported as not understood.
            call = Call(word.start(), word.end(), word.end())
            return self.expand(call, name, (), at, active)
        inside = text[call.opening + 1 : call.end - 1]
        if bound is not None:
            inside = substitute(inside, bound)
        if len(inside) > MAX_CALL_LENGTH:
            raise self._too_large(at)
        arguments = [argument.strip() for argument in split_arguments(inside)]
        return self.expand(call, name, arguments, at, active)

    def _too_large(self, at: int) -> InputError:
        return InputError(
            f"this macro expands past gapfill's limits ({MAX_DEPTH} levels, {MAX_CALLS:,} calls a "
            f"file, {MAX_CALL_LENGTH:,} characters a call)",
            self.source.location(at),
        )


def _continues_word(text: str, start: int) -> bool:
    before = text[start - 1 : start]
    return before.isalnum() or before in ("_", '"')
