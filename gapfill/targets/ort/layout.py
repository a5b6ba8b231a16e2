"""Edits C++ text in the layout that ONNX Runtime's clang-format settings expect."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gapfill.core.cpp.macros import Call, split_arguments
from gapfill.core.cpp.source import Macro, Source

LINE_LIMIT = 120
_CONTINUATION = re.compile(r"[ \t]*\\[ \t]*(?=\r?\n)")


@dataclass(frozen=True, slots=True)
class Splice:
    """New text for a span. Its lines end in a bare newline, even inside `macro`."""

    start: int
    end: int
    text: str
    macro: Macro | None = None


def plain(text: str) -> str:
    """Source text without its backslashes and carriage returns, ready to go into a `Splice`."""
    return _CONTINUATION.sub("", text).replace("\r\n", "\n")


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """Where a line's own characters end, before its carriage return if it has one."""
    end = text.find("\n", offset)
    return len(text) if end < 0 else end - text.endswith("\r", offset, end)


def indent_at(text: str, offset: int) -> str:
    line = text[line_start(text, offset) : offset]
    return line[: len(line) - len(line.lstrip(" \t"))]


def written_arguments(source: Source, call: Call) -> list[str]:
    """A call's arguments as they stand in the file, each with the layout around it."""
    # Commas inside a directive do not count, unless the call is itself inside one.
    view = source.masked if source.code[call.start] == " " else source.code
    position, pieces = call.opening + 1, []
    for piece in split_arguments(view[position : call.end - 1]):
        pieces.append(plain(source.text[position : position + len(piece)]))
        position += len(piece) + 1
    return pieces


def render_call(
    source: Source, call: Call, name: str, arguments: Sequence[str], *, may_hang: bool
) -> str:
    """A call laid out like `call`: lines that were aligned with its parenthesis stay aligned.

    With `may_hang`, they move under the name instead where they would grow too long.
    """
    first, *rest = ",".join(arguments).split("\n")
    margin = line_start(source.text, call.start)
    aligned = " " * (call.opening + 1 - margin)
    if not first.strip() or not any(line.startswith(aligned) for line in rest):
        return f"{name}({','.join(arguments)})"

    def moved(indent: str) -> list[str]:
        return [
            indent + line[len(aligned) :] if line.startswith(aligned) else line for line in rest
        ]

    indent = " " * (call.start - margin + len(name) + 1)
    *upper, last = indent + first, *moved(indent)
    width = max(len(line) for line in (*upper, f"{last});"))
    if may_hang and width > _room(source, call):
        indent = indent_at(source.text, call.start) + "    "
        first = f"\n{indent}{first}"
    return "\n".join([f"{name}({first}", *moved(indent)]) + ")"


def _room(source: Source, call: Call) -> int:
    """How long a line may be without moving a macro's backslashes or passing the limit."""
    text, start = source.text, line_start(source.text, call.start)
    line = text[start : line_end(text, start)]
    if line.endswith("\\"):
        return len(line) - len(" \\")
    written = plain(text[start : call.end]).split("\n")
    return max(LINE_LIMIT, *map(len, written))


def continued(text: str, column: int = 0) -> str:
    """A `#define` with its backslashes aligned after its longest line, or at `column`."""
    lines = _CONTINUATION.sub("", text).split("\n")
    bare = [line.removesuffix("\r") for line in lines[:-1]]
    width = max([column, *(len(line) + 1 for line in bare)])
    ends = (line[len(own) :] for line, own in zip(lines, bare, strict=False))
    return "".join(f"{a:<{width}}\\{b}\n" for a, b in zip(bare, ends, strict=True)) + lines[-1]


def apply(text: str, splices: Iterable[Splice]) -> str:
    """The text after edits that do not overlap. New lines end as their neighbours do."""
    by_macro: dict[Macro | None, list[Splice]] = {}
    for splice in splices:
        by_macro.setdefault(splice.macro, []).append(splice)
    edits = [_with_line_ends(text, splice) for splice in by_macro.pop(None, [])]
    for macro, inside in by_macro.items():
        assert macro
        start = line_start(text, macro.start)
        after = _spliced(text, start, macro.end, [_with_line_ends(text, s) for s in inside])
        edits.append(Splice(start, macro.end, _continued_like(text[start : macro.end], after)))
    return _spliced(text, 0, len(text), edits)


def _continued_like(before: str, after: str) -> str:
    """Backslashes that were aligned stay so. Ragged ones are left alone."""
    lines = before.replace("\r\n", "\n").split("\n")[:-1]
    columns = {len(line) - 1 for line in lines}
    if len(columns) > 1:
        return re.sub(r"(?<![\\\r])(?=\r?\n)", r" \\", after)
    return continued(after, 0 if continued(before) == before else columns.pop())


def _with_line_ends(text: str, splice: Splice) -> Splice:
    near = text.find("\n", splice.start)
    near = text.rfind("\n") if near < 0 else near
    newline = "\r\n" if text.endswith("\r", 0, max(near, 0)) else "\n"
    return Splice(splice.start, splice.end, splice.text.replace("\n", newline))


def _spliced(text: str, start: int, end: int, splices: Sequence[Splice]) -> str:
    pieces = []
    for splice in sorted(splices, key=lambda each: (each.start, each.end)):
        pieces += [text[start : splice.start], splice.text]
        start = splice.end
    return "".join([*pieces, text[start:end]])
