"""Changes as a unified diff."""

import difflib
import re
from collections.abc import Iterable, Iterator

from gapfill.core.changes import Change, pending

_WINDOW = 100  # lines searched at first for the place where two texts agree again
_AGREEMENT = 10  # equal lines that count as that place


def unified_diff(changes: Iterable[Change]) -> str:
    return "".join(map(_patch, pending(changes)))


def _patch(change: Change) -> str:
    old, new = _lines(change.before), _lines(change.after)
    name = change.path.as_posix()
    lines = [
        f"--- {'/dev/null' if change.before is None else name}\n",
        f"+++ {'/dev/null' if change.after is None else name}\n",
    ]
    for hunk in _LocalMatcher(old, new).get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        lines.append(f"@@ -{_span(first[1], last[2])} +{_span(first[3], last[4])} @@\n")
        for tag, old_start, old_end, new_start, new_end in hunk:
            lines += ((" " if tag == "equal" else "-") + line for line in old[old_start:old_end])
            if tag != "equal":
                lines += ("+" + line for line in new[new_start:new_end])
    unended = "\n\\ No newline at end of file\n"
    return "".join(line if line.endswith("\n") else line + unended for line in lines)


def _lines(text: str | None) -> list[str]:
    """Lines as `patch` counts them: `str.splitlines` would also break at a form feed."""
    return re.findall(r"[^\n]*\n|[^\n]+", text or "")


def _span(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


class _LocalMatcher(difflib.SequenceMatcher[str]):
    """Matches near each edit only. Registrations repeat, which makes a global search quadratic."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, old, new)
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[difflib.Match]:
        return [*self._blocks(), difflib.Match(len(self._old), len(self._new), 0)]

    def _blocks(self) -> Iterator[difflib.Match]:
        old, new = self._old, self._new
        i = j = size = 0
        while True:
            while i + size < len(old) and j + size < len(new) and old[i + size] == new[j + size]:
                size += 1
            if size:
                yield difflib.Match(i, j, size)
            if not (blocks := self._until_agreement(i + size, j + size)):
                return
            yield from blocks[:-1]
            i, j, size = blocks[-1]

    def _until_agreement(self, i: int, j: int) -> list[difflib.Match]:
        window = _WINDOW
        while True:
            near = difflib.SequenceMatcher(
                None, self._old[i : i + window], self._new[j : j + window]
            )
            blocks = []
            for a, b, size in near.get_matching_blocks()[:-1]:
                blocks.append(difflib.Match(i + a, j + b, size))
                if size >= _AGREEMENT:
                    return blocks
            if window >= max(len(self._old) - i, len(self._new) - j):
                return blocks
            window *= 4
