"""The steps of an operator's history: what changed in each, with a word diff of the prose."""

import difflib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from gapfill.core.elements import sorted_types
from gapfill.core.steps import Step, StepKind
from gapfill.reports import markdown, terminal

_CONTEXT = 6  # unchanged words on either side of an edit
_REMOVED = re.compile(r"\[-(?:(?!\[-).)*?-\]", re.DOTALL)
_ADDED = re.compile(r"\{\+.*?\+\}", re.DOTALL)


def as_text(steps: Sequence[Step], width: int | None, colour: bool) -> str:
    blocks = []
    for step in steps:
        lines = [terminal.paragraph(f"{step.old} -> {step.new}: {_verdict(step)}", width)]
        lines += (terminal.paragraph(change, width, "  ") for change in _changes(step))
        for place, texts in step.prose_changes.items():
            lines.append(f"  {place}:")
            text = "\n".join(
                terminal.paragraph(excerpt, width, "    ", commands=False)
                for excerpt in word_diff(*texts)
            )
            lines.append(_painted(text) if colour else text)
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def as_markdown(steps: Sequence[Step]) -> str:
    blocks = []
    for step in steps:
        link = markdown.changelog_link(step.new.domain, step.new.op, step.new.version)
        lines = [f"## {step.new.op} {step.old.version} to {link}: {_verdict(step)}", ""]
        lines += (f"- {markdown.escape(change)}" for change in _changes(step))
        for place, texts in step.prose_changes.items():
            excerpts = word_diff(*texts, markdown.escape, "<del>{}</del>", "<ins>{}</ins>")
            lines.append(f"- {markdown.escape(place)}: {' '.join(excerpts)}")
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def as_json(steps: Sequence[Step], onnx: str) -> str:
    return json.dumps({"onnx": onnx, "steps": list(map(_record, steps))}, indent=2) + "\n"


def word_diff(
    old: str,
    new: str,
    escape: Callable[[str], str] = str,
    removed: str = "[-{}-]",
    added: str = "{{+{}+}}",
) -> Iterator[str]:
    """Each changed stretch with a little context, marked as `git diff --word-diff` marks it."""
    before, after = old.split(), new.split()
    matcher = difflib.SequenceMatcher(None, before, after, autojunk=False)
    for group in matcher.get_grouped_opcodes(_CONTEXT):
        pieces = ["..."] if group[0][1] else []
        for tag, old_start, old_end, new_start, new_end in group:
            gone = escape(" ".join(before[old_start:old_end]))
            come = escape(" ".join(after[new_start:new_end]))
            if tag == "equal":
                pieces.append(gone)
            else:
                pieces.append((gone and removed.format(gone)) + (come and added.format(come)))
        if group[-1][2] < len(before):
            pieces.append("...")
        yield " ".join(filter(None, pieces))


def _painted(text: str) -> str:
    text = _REMOVED.sub(lambda found: terminal.paint(found[0], "red"), text)
    return _ADDED.sub(lambda found: terminal.paint(found[0], "green"), text)


def _verdict(step: Step) -> str:
    if step.kind is StepKind.TYPES:
        return "types, mechanical"
    if step.is_cosmetic:
        return "text, known to be cosmetic, mechanical"
    return f"{step.kind}, needs a review"


def _changes(step: Step) -> list[str]:
    gained = _lists(step.gained_types)
    introduced = _lists({n: t for n, t in step.new.types.items() if n not in step.old.types})
    changes = [
        *step.signature_changes,
        *(f"{name} allows {', '.join(types)}" for name, types in introduced.items()),
        *(f"{name} gains {', '.join(types)}" for name, types in gained.items()),
    ]
    return changes if changes or step.prose_changes else ["nothing changes"]


def _record(step: Step) -> dict[str, Any]:
    return {
        "domain": step.new.domain,
        "op": step.new.op,
        "from": step.old.version,
        "to": step.new.version,
        "kind": step.kind,
        "needs_review": step.needs_review,
        "cosmetic": step.is_cosmetic,
        "signature": step.signature_changes,
        "gained_types": _lists(step.gained_types),
        "lost_types": _lists(step.lost_types),
        "prose": {place: list(word_diff(*texts)) for place, texts in step.prose_changes.items()},
    }


def _lists(types: Mapping[str, frozenset[str]]) -> dict[str, list[str]]:
    return {name: sorted_types(listed) for name, listed in types.items()}
