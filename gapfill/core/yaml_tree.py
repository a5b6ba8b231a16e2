"""YAML as a tree that knows where each node stands, for error messages and in-place edits.

Every scalar stays text, so `18`, `"18"` and `18+` are read alike. The tree is built from the
parser's events because PyYAML's own composer forgets where an alias stood, accepts duplicate keys,
and has no limit on nesting.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

import yaml

from gapfill.core.errors import InputError, Location, suggest
from gapfill.core.text import BOM, without_lone_returns

MAX_DEPTH = 32
MAX_NODES = 1_000_000  # with every alias expanded

Kind = Literal["scalar", "list", "mapping"]
_DESCRIPTIONS = {"scalar": "a single value", "list": "a list", "mapping": "`key: value` pairs"}
_TABS_BEFORE_NOTHING = re.compile(r"^ *\t[ \t]*(?=#|\r?$)", re.MULTILINE)
_MERGE = "<<"


@dataclass(slots=True, eq=False)
class Node:
    """`start` and `end` are offsets into the text. An alias is its target at the alias's place."""

    kind: Kind
    file: str = ""
    line: int = 1
    start: int = 0
    end: int = 0
    value: str = ""
    style: str = ""  # a scalar's quote, or "flow" for a collection in brackets
    children: list["Node"] = field(default_factory=list)  # a mapping's keys and values alternate
    anchor: str | None = None
    target: "Node | None" = None  # set on an alias
    size: int = 1
    height: int = 0

    @property
    def location(self) -> Location:
        return Location(self.file, self.line)

    @property
    def alias(self) -> str | None:
        """The name by which the node can be repeated further down."""
        return (self.target or self).anchor

    @property
    def is_null(self) -> bool:
        return self.kind == "scalar" and not self.style and self.value in ("", "~", "null")

    def error(self, cause: str, mend: str = "") -> InputError:
        return InputError(cause, self.location, mend)

    def text(self, what: str) -> str:
        self._expect("scalar", what)
        if self.is_null or not self.value.strip():
            raise self.error(f"{what} is empty")
        return self.value

    def number(self, what: str) -> int:
        text = self.text(what)
        if not re.fullmatch("[0-9]{1,10}", text) or not int(text):
            raise self.error(f"{what} must be a whole number from 1 up, not {text!r}")
        return int(text)

    def items(self, what: str) -> list["Node"]:
        """A list's items. A single value stands for a list of one."""
        if self.kind == "scalar":
            return [] if self.is_null else [self]
        self._expect("list", what)
        return self.children

    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        """A mapping's keys and values as they are written, with merge keys left unresolved."""
        return zip(self.children[::2], self.children[1::2], strict=True)

    def entries(self, what: str) -> dict[str, tuple["Node", "Node"]]:
        """A mapping's keys and values by name, with merge keys resolved."""
        if self.is_null:
            return {}
        self._expect("mapping", what)
        own: dict[str, tuple[Node, Node]] = {}
        for key, value in self.pairs():
            key._expect("scalar", f"a key of {what}")
            if key.value in own:
                first = own[key.value][0].line
                raise key.error(
                    f"{key.value!r} appears twice in {what}, first on line {first}", "Join the two."
                )
            own[key.value] = (key, value)
        if _MERGE not in own:
            return own
        _, merged = own.pop(_MERGE)
        inherited: dict[str, tuple[Node, Node]] = {}
        for source in reversed(merged.children) if merged.kind == "list" else [merged]:
            inherited |= source.entries(f"what `<<` merges into {what}")
        return inherited | own

    def fields(
        self, what: str, known: Collection[str], required: Collection[str] = ()
    ) -> dict[str, "Node"]:
        """The values of a mapping whose keys are fixed."""
        entries = self.entries(what)
        for name, (key, _) in entries.items():
            if name not in known:
                mend = suggest(name, known) or f"The keys are {', '.join(known)}."
                raise key.error(f"unknown key {name!r} in {what}", mend)
        for name in required:
            if name not in entries:
                raise self.error(f"{what} has no `{name}`")
        return {name: value for name, (_, value) in entries.items()}

    def _expect(self, kind: Kind, what: str) -> None:
        if self.kind != kind:
            found = repr(self.value[:60]) if self.kind == "scalar" else _DESCRIPTIONS[self.kind]
            raise self.error(f"{what} must be {_DESCRIPTIONS[kind]}, not {found}")


@lru_cache(maxsize=1)  # an edit starts from the text that was just read
def parse(text: str, file: str) -> Node:
    """The file's one document; a null node if it has none."""
    body = without_lone_returns(text.removeprefix(BOM))
    spaced = _without_idle_tabs(body)
    try:
        return _build(yaml.parse(spaced, yaml.CSafeLoader), file, len(text) - len(body))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, body, file) from None
    except yaml.reader.ReaderError as error:
        line = body.encode()[: error.position].count(b"\n") + 1
        raise InputError(f"not valid YAML: {error.reason}", Location(file, line)) from None


def _without_idle_tabs(text: str) -> str:
    """YAML forbids a tab even on a blank line. Spaces in their place keep every offset."""
    return _TABS_BEFORE_NOTHING.sub(lambda tabs: " " * len(tabs[0]), text)


def _build(events: Iterator[Any], file: str, shift: int) -> Node:
    stream = Node("list", file)
    stack = [stream]
    anchors: dict[str, Node] = {}
    count = 0
    for event in events:
        mark, end = event.start_mark, event.end_mark.index + shift
        line, start = mark.line + 1, mark.index + shift
        if isinstance(event, yaml.ScalarEvent):
            node = Node("scalar", file, line, start, end, event.value, event.style or "")
            node.anchor = event.anchor
        elif isinstance(event, yaml.CollectionStartEvent):
            kind: Kind = "mapping" if isinstance(event, yaml.MappingStartEvent) else "list"
            style = "flow" if event.flow_style else ""
            stack.append(Node(kind, file, line, start, end, style=style, anchor=event.anchor))
            _check_depth(stack[-1], len(stack))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            node = stack.pop()
            # The parser ends a block at the next token, past any comments.
            node.end = end if node.style else node.children[-1].end
        elif isinstance(event, yaml.AliasEvent):
            if (target := anchors.get(event.anchor or "")) is None:
                cause = f"*{event.anchor} refers to no finished anchor above it"
                raise InputError(cause, Location(file, line))
            node = replace(target, line=line, start=start, end=end, anchor=None, target=target)
            count += node.size
            _check_depth(node, len(stack) + node.height)
        else:
            continue
        count += 1
        if count > MAX_NODES:
            raise node.error(f"more than {MAX_NODES:,} values, with aliases expanded")
        if node.anchor:
            if node.anchor in anchors:
                first = anchors[node.anchor].line
                raise node.error(
                    f"the anchor &{node.anchor} is also on line {first}", "Rename one."
                )
            anchors[node.anchor] = node
        parent = stack[-1]
        parent.children.append(node)
        parent.size += node.size
        if node.height >= parent.height:
            parent.height = node.height + 1
    documents = [document for document in stream.children if not document.is_null]
    if len(documents) > 1:
        raise documents[1].error("a second YAML document starts here", "Remove the `---` above.")
    return documents[0] if documents else Node("scalar", file)


def _check_depth(node: Node, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise node.error(f"nested more than {MAX_DEPTH} levels deep")


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> InputError:
    mark = error.problem_mark or error.context_mark
    number = mark.line + 1 if mark else 1
    lines = text.split("\n")
    line = "".join(lines[number - 1 : number])
    if conflict := re.search(r"^<{7} ", text, re.MULTILINE):
        location = Location(file, text.count("\n", 0, conflict.start()) + 1)
        return InputError("an unresolved merge conflict starts here", location)
    if re.match(r"[ -]*\t", line):
        cause = "a tab indents this line, which YAML forbids"
        return InputError(cause, Location(file, number), "Indent with spaces.")
    if line.startswith("```"):
        return InputError(
            "a Markdown fence is not YAML", Location(file, number), "Remove the line."
        )
    for earlier, content in enumerate(lines[:number], 1):
        if "\N{NO-BREAK SPACE}" in content.partition("#")[0]:
            cause = "this line has a no-break space, which YAML does not take for a space"
            return InputError(cause, Location(file, earlier), "Type a plain one.")
    cause = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line + 1 != number:
        cause += f", {error.context} that starts on line {error.context_mark.line + 1}"
    return InputError(cause, Location(file, number))
