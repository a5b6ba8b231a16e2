"""Splits an operator's rows in docs/OperatorKernels.md, as a full build would regenerate them."""

import re
from collections.abc import Iterator, Sequence

from gapfill.core.kernels import OperatorKey, Registration
from gapfill.core.versions import VersionRange
from gapfill.targets.ort.growth import Growth, Piece
from gapfill.targets.table import types_cell, versions_cell

_CELL_BORDER = re.compile(r"(?<!\\)\|")


def rewrite_rows(
    text: str, rows: Sequence[Registration], growth: Growth
) -> tuple[str, list[tuple[OperatorKey, VersionRange]]]:
    """The new text, and the ranges for which it has no row to split."""
    wanted: dict[tuple[OperatorKey, VersionRange], tuple[Piece, ...]] = {}
    for kernel, pieces in sorted(growth.items(), key=lambda item: len(item[1])):
        wanted[kernel.key, kernel.versions] = pieces  # a row stands for all of a range's types
    lines = text.split("\n")
    for row in rows:
        assert row.location.line
        line = lines[row.location.line - 1]
        cells = _CELL_BORDER.split(line)
        if len(cells) == 6 and (row.key, row.versions) in wanted:
            pieces = wanted.pop((row.key, row.versions))
            lines[row.location.line - 1] = "\n".join(_rows(cells, row, pieces))
    return "\n".join(lines), list(wanted)


def _rows(cells: Sequence[str], row: Registration, pieces: Sequence[Piece]) -> Iterator[str]:
    """Newest first. Only the top row keeps the operator's name and parameters."""
    before, op, parameters, versions, types, after = cells
    for piece in reversed(pieces):
        listed = types
        if piece.variables is not None:
            renamed = {new: row.types[old] for new, old in piece.variables if old in row.types}
            listed = types.replace(types.strip(), types_cell(renamed, row.options))
        cell = versions.replace(versions.strip(), versions_cell(piece.versions))
        yield "|".join([before, op, parameters, cell, listed, after])
        op, parameters = (" " * len(each) if each[:1] == " " else "" for each in (op, parameters))
