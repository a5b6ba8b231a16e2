"""Pieces of text for a terminal or a pipe. A `width` of None, as in a pipe, never wraps."""

import textwrap
from collections.abc import Iterable, Sequence

import click
from tabulate import tabulate

from gapfill.core.markup import printable as printable


def paint(text: str, colour: str) -> str:
    return click.style(text, fg=colour, bold=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def paragraph(text: str, width: int | None, indent: str = "", *, commands: bool = True) -> str:
    """Wrapped text. A command between backticks stays on one line, so that it can be pasted."""
    text = printable(text)
    if width is None:
        return indent + text
    parts = text.split("`") if commands else [text]
    parts[1::2] = [command.replace(" ", "\0") for command in parts[1::2]]
    wrapped = textwrap.fill(
        "`".join(parts),
        max(width, len(indent) + 1),
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return wrapped.replace("\0", " ")


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], width: int | None) -> str:
    """Aligned columns, or one paragraph a row where the terminal is too narrow for them."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    text = tabulate(cells, headers, disable_numparse=True)
    if width is None or max(map(len, text.splitlines())) <= width:
        return text
    return "\n".join(_record(headers, row, width) for row in cells)


def _record(headers: Sequence[str], row: Sequence[str], width: int) -> str:
    fields = (f"{name}: {cell}" for name, cell in zip(headers[1:], row[1:], strict=True) if cell)
    return f"{row[0]}\n{paragraph('; '.join(fields), width, '  ')}"
