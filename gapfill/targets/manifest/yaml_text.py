"""Builds YAML nodes and spells them, each in its own style: in brackets or as a block."""

import json
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from gapfill.core.yaml_tree import Node

_PLAIN = re.compile(r"[\w.][\w.()/+-]*|<<", re.ASCII)
_NUMBER = re.compile("[1-9][0-9]*")
# Text that other YAML readers would take for a boolean or for nothing.
_KEYWORDS = frozenset(["", "~", "null", "true", "false", "yes", "no", "on", "off"])


def scalar(text: object, quote: str = "") -> Node:
    is_keyword = str(text).lower() in _KEYWORDS
    return Node("scalar", value=str(text), style=quote or ('"' if is_keyword else ""))


def sequence(items: Iterable[Node | str | int], *, flow: bool = True) -> Node:
    return Node("list", style="flow" if flow else "", children=list(map(_node, items)))


def mapping(pairs: Iterable[tuple[Node | str, Node | str | int]], *, flow: bool = False) -> Node:
    children = [_node(part) for pair in pairs for part in pair]
    return Node("mapping", style="flow" if flow else "", children=children)


def _node(value: Node | str | int) -> Node:
    return value if isinstance(value, Node) else scalar(value)


def indented(lines: Iterable[str], columns: int) -> list[str]:
    return [" " * columns + line for line in lines]


@dataclass(frozen=True, slots=True)
class Layout:
    """A file's habits. A node that has an anchor is spelled as an alias of it."""

    width: int = 100
    step: int = 2  # from a key to the keys below it
    dash: int = 2  # from a key to the dashes below it
    gap: int = 2  # from a dash to its item
    json: bool = False

    def inline(self, node: Node) -> str:
        if node.alias:
            return f"*{node.alias}"
        if node.kind == "list":
            return f"[{', '.join(map(self.inline, node.children))}]"
        if node.kind == "mapping":
            return f"{{{', '.join(self.inline_entry(*pair) for pair in node.pairs())}}}"
        if node.is_null:
            return "null"
        text = node.value
        if node.style == "'" and text.isprintable():
            return "'{}'".format(text.replace("'", "''"))
        if (_NUMBER if self.json else _PLAIN).fullmatch(text) and not node.style:
            return text
        return json.dumps(text, ensure_ascii=not text.isprintable())

    def inline_entry(self, key: Node, value: Node) -> str:
        return f"{self.inline(key)}{' ' if key.alias else ''}: {self.inline(value)}"

    def block(self, node: Node, column: int = 0) -> list[str]:
        """A collection's lines, to be indented by `column`."""
        if node.kind == "list":
            return [line for item in node.children for line in self.item(item, column)]
        return [line for pair in node.pairs() for line in self.entry(*pair, column)]

    def entry(self, key: Node, value: Node, column: int) -> list[str]:
        head = self.inline_entry(key, sequence([])).removesuffix(" []")
        if lines := self._flowed(f"{head} ", value, column):
            return lines
        offset = self.dash if value.kind == "list" else self.step
        return [head, *indented(self.block(value, column + offset), offset)]

    def item(self, node: Node, column: int) -> list[str]:
        head = "-".ljust(self.gap)
        if lines := self._flowed(head, node, column):
            return lines
        first, *rest = self.block(node, column + self.gap)
        return [head + first, *indented(rest, self.gap)]

    def _flowed(self, head: str, node: Node, column: int) -> list[str]:
        """The node after `head`, or no lines if it has to be a block."""
        if node.alias or not node.children:
            return [head + self.inline(node)]
        if not node.style:
            return []
        line = head + self.inline(node)
        if column + len(line) <= self.width:
            return [line]
        if node.kind == "mapping" or any(child.children for child in node.children):
            return []
        # A NUL keeps a quoted item whole.
        words = ", ".join(self.inline(child).replace(" ", "\0") for child in node.children)
        lines = textwrap.wrap(
            f"[{words}]",
            max(self.width - column, len(head) + 2),
            initial_indent=head,
            subsequent_indent=" " * (len(head) + 1),
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [line.replace("\0", " ") for line in lines]
