"""Works out the types that a `TypeConstraint` lists, from the checkout's own type lists.

This is no C++ compiler. It knows the few ways in which ONNX Runtime builds a list, follows names
to their definitions, and gives up on anything else, so that a type is known or is marked unknown
and is never guessed. Where `#if` offers alternatives, the list is that of the fullest build.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from gapfill.core.cpp.macros import split_arguments
from gapfill.core.cpp.source import Branch, Source, exclusive
from gapfill.core.elements import onnx_type
from gapfill.core.ort.builders import CPP_TYPES
from gapfill.sources.checkout.tree import Tree

_MAX_DEPTH = 40
_FRAMEWORK = ("element_type_lists.h", "data_types.cc")

# Templates whose types are those of their arguments, each put in a pattern.
_TEMPLATES = {
    **dict.fromkeys(("GetTensorType", "GetType", "GetTensorTypesFromTypeList"), ""),
    **dict.fromkeys(("BuildKernelDefConstraints", "BuildKernelDefConstraintsFromTypeList"), ""),
    **dict.fromkeys(("TypeList", "TypeSetUnion", "mp_push_back", "mp_append", "mp_unique"), ""),
    "GetSequenceTensorType": "seq({})",
    "GetSequenceTensorTypesFromTypeList": "seq({})",
    "GetOptionalTensorTypesFromTypeList": "optional({})",
    "GetOptionalSequenceTensorTypesFromTypeList": "optional(seq({}))",
    "vector": "seq({})",
}
_TERM = re.compile(r"[\s,{}]*(?:(?:\w*::)*(\w+)\s*|\Z)")
_TERM_IN_BODY = re.compile(r"\b((?:Get|All|Build)[A-Z]\w*)\s*(?=[<(])")
_NOT_A_UNION = re.compile(r"\b(?:if|for|while|erase|clear|pop_back|resize)\b|\?")
_CONTROLLED = re.compile(r"ORT_OP_KERNEL_ARG_(?:ENABLED|DEFAULT|SUPPORTED)_TYPE_LIST(_ALL_OPSETS)?")
_CLOSERS = {"(": ")", "<": ">", "{": "}"}


class _UnknownError(Exception):
    """The list is built in a way that is not followed here."""


class TypeLists:
    def __init__(self, tree: Tree, sources: dict[str, Source]) -> None:
        self._tree = tree
        self._sources = sources
        self._framework = [tree.name(f"onnxruntime/core/framework/{name}") for name in _FRAMEWORK]
        self._known: dict[tuple[str, str], frozenset[str] | None] = {}

    def evaluate(self, expression: str, path: str, depth: int = 0) -> frozenset[str] | None:
        """The types of an expression in a file, or None if they cannot be known."""
        if (path, expression) not in self._known and depth < _MAX_DEPTH:
            self._known[path, expression] = None  # which also ends a circular definition
            try:
                types = frozenset(self._list(expression, path, depth + 1))
            except _UnknownError:
                return None
            self._known[path, expression] = types
        return self._known.get((path, expression))

    def _need(self, expression: str, path: str, depth: int) -> frozenset[str]:
        types = self.evaluate(expression, path, depth)
        if types is None:
            raise _UnknownError
        return types

    def _list(self, text: str, path: str, depth: int) -> Iterator[str]:
        position = 0
        while (term := _TERM.match(text, position)) and term[1]:
            template, position = _bracketed(text, term.end(), "<")
            call, position = _bracketed(text, position, "(")
            yield from self._term(term[1], template, call, path, depth)
        if not term:
            raise _UnknownError

    def _term(self, name: str, template: str, call: str, path: str, depth: int) -> Iterator[str]:
        if name in CPP_TYPES:
            yield CPP_TYPES[name]
        elif name == "vector" and template.strip() == "MLDataType":
            yield from self._need(call, path, depth)
        elif name == "map":
            keys, _, values = template.partition(",")
            for key in self._need(keys, path, depth):
                yield from (f"map({key},{onnx_type(v)})" for v in self._need(values, path, depth))
        elif name == "mp_remove":
            listed, _, removed = template.rpartition(",")
            yield from self._need(listed, path, depth) - self._need(removed, path, depth)
        elif name in _TEMPLATES:
            pattern = _TEMPLATES[name]
            for each in self._need(template, path, depth):
                yield pattern.format(onnx_type(each)) if pattern else each
        elif controlled := _CONTROLLED.fullmatch(name):
            yield from self._controlled(controlled[1] or "", call, path, depth)
        elif template or call.strip():
            raise _UnknownError
        else:
            yield from self._named(name, path, depth)

    def _controlled(self, suffix: str, call: str, path: str, depth: int) -> frozenset[str]:
        """The default types that a reduced build may cut down."""
        key = r"\s*,\s*".join(re.escape(part.strip()) for part in split_arguments(call))
        code = self._source(path).code
        head = rf"ORT_SPECIFY_OP_KERNEL_ARG_(?:DEFAULT|SUPPORTED)_TYPE(?:S|_LIST){suffix}"
        lists = re.findall(rf"{head}\s*\(\s*{key}\s*,([^;]*)\)\s*;", code)
        if not lists:
            raise _UnknownError
        return self._need(",".join(lists), path, depth)

    def _named(self, name: str, path: str, depth: int) -> frozenset[str]:
        for home in self._scope(name, path):
            if name not in self._tree.text(home):
                continue
            source = self._source(home)
            definitions = [
                (source.guards_at(offset), text)
                for offset, text in _definitions(name, source)
                if not any(map(_is_reduced, source.guards_at(offset)))
            ]
            if not all(exclusive(a, b) for (a, _), (b, _) in combinations(definitions, 2)):
                raise _UnknownError  # one name in several scopes
            if definitions:
                return self._need(",".join(text for _, text in definitions), home, depth)
        raise _UnknownError

    def _scope(self, name: str, path: str) -> Iterator[str]:
        yield path
        if name.startswith("All"):  # the common case, which then costs no header
            yield from self._framework
        yield from self._tree.includes(path)
        yield from self._framework

    def _source(self, path: str) -> Source:
        if path not in self._sources:
            self._sources[path] = Source(path, self._tree.text(path))
        return self._sources[path]


def _is_reduced(branch: Branch) -> bool:
    """Whether only a build with some `DISABLE_` switch compiles this branch."""
    first = branch.tests[0]
    if "&&" in first or "||" in first:
        return False
    return first.startswith("defined(DISABLE_" if branch.is_first else "!defined(DISABLE_")


def _definitions(name: str, source: Source) -> Iterator[tuple[int, str]]:
    """Where a macro, alias, variable or function of this name is defined, and the list it gives."""
    for macro in source.macros.get(name, ()):
        yield macro.start, source.masked[macro.body : macro.end]
    code = source.code
    for found in re.finditer(rf"{name}(?<!\w{name})\s*(?:=([^;]*);|(\(\s*\)\s*)?(?=\{{))", code):
        if found[1] is not None:
            yield found.start(), found[1]
        else:
            body, _ = _bracketed(code, found.end(), "{")
            yield found.start(), _returned(body) if found[2] else body


def _returned(body: str) -> str:
    """The lists that a function joins. One that does more than join them is not followed."""
    terms, position = [], 0
    while found := _TERM_IN_BODY.search(body, position):
        _, position = _bracketed(body, found.end(), "<")
        _, position = _bracketed(body, position, "(")
        terms.append(body[found.start() : position])
    if not terms or _NOT_A_UNION.search(body):
        raise _UnknownError
    return ",".join(terms)


def _bracketed(text: str, start: int, opener: str) -> tuple[str, int]:
    """What stands in the brackets that open at `start`, if any do, and where they end."""
    if not text.startswith(opener, start):
        return "", start
    depth = 0
    for found in re.compile(f"[{opener}{_CLOSERS[opener]}]").finditer(text, start):
        depth += 1 if found[0] == opener else -1
        if depth == 0:
            return text[start + 1 : found.start()], found.end()
    raise _UnknownError
