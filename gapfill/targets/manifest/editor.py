"""Edits YAML by splicing its text, so that comments, order and every other byte stay."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gapfill.core import yaml_tree
from gapfill.core.text import BOM, line_end, without_lone_returns
from gapfill.core.yaml_tree import Node
from gapfill.targets.manifest.yaml_text import Layout, indented, mapping, scalar

KeyPath = tuple[str | int, ...]
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_COMMENT_LINE = re.compile(r"\r?\n( *)#[^\r\n]*")
_COMMENT_AFTER_ITEM = re.compile(r"[ \t]*(,?)[ \t]*#[^\r\n]*+(?!\s*,)")


class Editor:
    """Call `own` with the paths to be changed, then queue edits, then take the `result`."""

    def __init__(self, text: str, file: str) -> None:
        self._file = file
        self._newline = line_end(text)
        self._load(text)
        self.layout = self._habits()

    def find(self, path: KeyPath) -> Node | None:
        trail = list(self._trail(path))
        return trail[-1] if len(trail) > len(path) else None

    def own(self, paths: Sequence[KeyPath]) -> None:
        """Write out aliases until no node on these paths is shared with another place."""
        while True:
            aliases: dict[Node, list[tuple[Node, Node]]] = {}
            for parent, alias in _aliases(self._root):
                assert alias.target
                aliases.setdefault(alias.target, []).append((parent, alias))
            copies: dict[Node, Node] = {}
            overrides: dict[tuple[Node, str], Node] = {}
            for path in paths:
                trail = list(self._trail(path))
                for parent, step, node in zip(trail, path, trail[1:], strict=False):
                    if node not in parent.children:  # it comes through a merge key
                        overrides[parent, str(step)] = node
                    elif node.target:
                        copies[node] = parent
                    elif node in aliases:
                        copies |= {alias: holder for holder, alias in aliases[node]}
                    else:
                        continue
                    break
            if not copies and not overrides:
                return
            for alias, parent in copies.items():
                self._replace(parent, alias, _copy(alias))
            for (parent, name), node in overrides.items():
                self._insert(parent, len(parent.children), [scalar(name), _copy(node)])
            self._load(self.result())

    def replace(self, path: KeyPath, new: Node) -> None:
        *_, parent, old = self._trail(path)
        self._replace(parent, old, new)

    def insert(self, path: KeyPath, index: int, items: Iterable[Node]) -> None:
        """Put items into a list that has some already, before the one at `index`."""
        *_, parent = self._trail(path)
        for item in items:
            self._insert(parent, index, [item])

    def add(self, values: dict[KeyPath, Node]) -> None:
        """Add keys, with whatever mappings above them are missing."""
        by_parent: dict[KeyPath, dict[KeyPath, Node]] = {}
        for path, value in values.items():
            depth = len(list(self._trail(path))) - 1
            by_parent.setdefault(path[:depth], {})[path[depth:]] = value
        # Where two insertions meet at one offset, the deeper must come first.
        for path in sorted(by_parent, key=len, reverse=True):
            *_, parent = self._trail(path)
            added = _nested(by_parent[path])
            if not parent.children:
                self.replace(path, added)
                continue
            for key, value in added.pairs():
                self._insert(parent, self._place(parent, key.value), [key, value])

    def result(self) -> str:
        pieces, position = [], 0
        for start, end, text in sorted(self._splices, key=lambda splice: splice[:2]):
            pieces += [self._exact[position:start], text]
            position = end
        return "".join([*pieces, self._exact[position:]])

    def _load(self, text: str) -> None:
        self._exact, self._text = text, without_lone_returns(text)
        self._root = yaml_tree.parse(text, self._file)
        self._entries: dict[Node, dict[str, tuple[Node, Node]]] = {}
        self._splices: list[tuple[int, int, str]] = []

    def _trail(self, path: KeyPath) -> Iterator[Node]:
        """The nodes from the root along `path`, as far as it exists."""
        node = self._root
        yield node
        for step in path:
            if isinstance(step, int):
                node = node.children[step]
            else:
                if node not in self._entries:
                    self._entries[node] = node.entries("the manifest")
                if step not in self._entries[node]:
                    return
                _, node = self._entries[node][step]
            yield node

    def _place(self, parent: Node, name: str) -> int:
        """Keys that are in alphabetical order stay so, which also lets two branches merge."""
        names = [key.value for key, _ in parent.pairs()]
        if parent is self._root:
            return 2 * (names.index("providers") if "providers" in names[1:] else len(names))
        if names != sorted(names):
            return 2 * len(names)
        return 2 * sum(other < name for other in names)

    def _replace(self, parent: Node, old: Node, new: Node) -> None:
        if parent.style or new.style or not new.children:
            # Dashes may stand in their key's own column, but no other value may.
            is_flush = not parent.style and self._column(old.start) <= self._own_column(parent)
            space = " " * self.layout.step if is_flush else " " if old.start == old.end else ""
            end = old.start + len(self._text[old.start : old.end].rstrip())
            self._splices.append((old.start, end, space + self.layout.inline(new)))
        elif parent.kind == "list":
            column = self._column(old.start)
            first, *rest = self.layout.block(new, column)
            self._splices.append((old.start, old.end, first + self._below(rest, column)))
        else:
            column = self._own_column(parent)
            column += self.layout.dash if new.kind == "list" else self.layout.step
            start = len(self._text[: old.start].rstrip(" \t"))
            end = self._line_end(old.end)
            lines = self._below(self.layout.block(new, column), column)
            self._splices.append((start, end, self._text[old.end : end] + lines))

    def _insert(self, parent: Node, index: int, new: list[Node]) -> None:
        """`new` is one item, or a key and its value. `index` counts the parent's children."""
        layout, first = self.layout, parent.children[0]
        if parent.style:
            text = layout.inline(new[0]) if len(new) == 1 else layout.inline_entry(*new)
            self._insert_in_brackets(parent, index, text, like=parent.children[-len(new)])
            return
        column = self._own_column(parent)
        lines = (
            layout.item(new[0], column) if len(new) == 1 else layout.entry(new[0], new[1], column)
        )
        if index:
            self._put(self._after(parent.children[index - 1], column), self._below(lines, column))
        else:
            # Above the first entry and the comments that introduce it.
            above = re.search(r"(\r?\n *#[^\r\n]*)*\r?\n[^\n]*\Z", self._text[: first.start])
            self._put(above.start() if above else 0, self._below(lines, column))

    def _insert_in_brackets(self, parent: Node, index: int, text: str, like: Node) -> None:
        """On a line of its own if `like` has one, and then below a neighbour's comment."""
        indent = self._text[like.start - self._column(like.start) : like.start]
        gap = " " if indent.strip() else self._newline + indent
        if not index:
            self._put(parent.children[0].start, f"{text},{gap}")
            return
        end = parent.children[index - 1].end
        comment = _COMMENT_AFTER_ITEM.match(self._text, end)
        if gap == " " or not comment:
            self._put(end, f",{gap}{text}")
            return
        if not comment[1] and (end, end, ",") not in self._splices:
            self._put(end, ",")
        self._put(comment.end(), f"{gap}{text},")

    def _put(self, offset: int, text: str) -> None:
        self._splices.append((offset, offset, text))

    def _below(self, lines: Iterable[str], column: int) -> str:
        return "".join(self._newline + line for line in indented(lines, column))

    def _after(self, node: Node, column: int) -> int:
        """The end of a node's last line, and of the comments that are indented as its own."""
        end = node.end
        while self._text[end - 1].isspace():  # a block scalar takes its line ends with it
            end -= 1
        end = self._line_end(end)
        while (comment := _COMMENT_LINE.match(self._text, end)) and len(comment[1]) > column:
            end = comment.end()
        return end

    def _line_end(self, offset: int) -> int:
        found = _REST_OF_LINE.match(self._text, offset)
        assert found
        return found.end()

    def _column(self, offset: int) -> int:
        start = self._text.rfind("\n", 0, offset) + 1
        return len(self._text[start:offset].removeprefix(BOM))

    def _own_column(self, block: Node) -> int:
        """The column of a block's keys or dashes."""
        first = block.children[0].start
        if block.kind == "mapping":
            return self._column(first)
        dash = re.compile(r"(?:\A|(?<=\s))-(?=\s)")
        before = re.sub(
            "#.*", lambda comment: " " * len(comment[0]), self._text[block.start : first]
        )
        found = dash.search(before)
        return self._column(block.start + (found.start() if found else 0))

    def _habits(self) -> Layout:
        """The indents of the first operator that is written as a block."""
        root = self._root
        width = max(Layout().width, *map(len, self._text.split("\n")))
        is_json = bool(root.style and root.children and root.children[0].style == '"')
        layout = Layout(width, json=is_json)
        node = self.find(("providers",))
        parent = root
        while node and node.children and not node.style and not node.target:
            offset = self._own_column(node) - self._own_column(parent)
            if parent.kind == "list":
                return replace(layout, gap=max(offset, 2))
            if node.kind == "list":
                layout = replace(layout, dash=offset)
            else:
                layout = replace(layout, step=offset, dash=offset)
            parent, node = node, node.children[node.kind == "mapping"]
        return layout


def _aliases(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each alias below `node`, with its parent."""
    for child in node.children:
        if child.target:
            yield node, child
        elif child.children:
            yield from _aliases(child)


def _copy(node: Node) -> Node:
    """The node to be spelled out in full, where it would otherwise be spelled as an alias."""
    return replace(node, anchor=None, target=None)


def _nested(values: dict[KeyPath, Node]) -> Node:
    if () in values:
        return values[()]
    groups: dict[str, dict[KeyPath, Node]] = {}
    for path, value in values.items():
        groups.setdefault(str(path[0]), {})[path[1:]] = value
    return mapping((name, _nested(groups[name])) for name in sorted(groups))
