"""Model checks as text for a terminal, as JSON and as Markdown."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from gapfill.analysis.model.check import Group, ModelCheck
from gapfill.analysis.model.findings import Explainer, destination, operator_name
from gapfill.analysis.model.opsets import Trial
from gapfill.analysis.model.placement import Runtime
from gapfill.core.kernels import short_provider
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.reports import markdown, terminal
from gapfill.reports.terminal import count

_GAP_HEADERS = ("Operator", "Nodes", "Lands on", "Reason")


def context(runtime: Runtime) -> dict[str, Any]:
    """What the models were checked against."""
    return {
        "onnx": runtime.history.onnx,
        "source": runtime.kernels.source,
        "providers": runtime.providers,
        "opset_limit": runtime.opsets.get(ONNX_DOMAIN),
    }


def footer(runtime: Runtime) -> str:
    limit = runtime.opsets.get(ONNX_DOMAIN)
    loads = f"loads up to opset {limit}" if limit else "does not say which opsets load (--opset)"
    order = ", then ".join(map(short_provider, runtime.providers))
    return f"Tried {order} of {runtime.kernels.source}, which {loads}; onnx {runtime.history.onnx}."


def verdict(check: ModelCheck, runtime: Runtime) -> str:
    first = short_provider(runtime.providers[0])
    if check.refusals:
        return "does not load"
    if check.runs is False:
        stranded = sum(gap.count for gap in check.gaps if gap.landing.provider is None)
        return f"does not run: no given provider takes {count(stranded, 'node')}"
    runs = "runs" if check.runs else "may or may not run"
    if leaving := sum(gap.count for gap in check.gaps):
        return f"{runs}, but {first} loses {count(leaving, 'node')} to gaps"
    return f"{runs}, and {first} loses no node to a {'' if check.runs else 'known '}gap"


def as_text(
    checks: Sequence[ModelCheck], explainer: Explainer, names: bool, width: int | None, colour: bool
) -> str:
    runtime = explainer.runtime
    blocks = []
    for check in checks:
        head = terminal.paragraph(f"{check.file}: {verdict(check, runtime)}", width, commands=False)
        tone = "red" if check.gaps else "green" if check.runs else "yellow"
        lines = [terminal.paint(head, tone) if colour else head]
        lines += (terminal.paragraph(line, width, "  ") for line in _facts(check))
        blocks.append("\n".join(lines))
        if check.gaps:
            blocks.append(terminal.table(_GAP_HEADERS, map(_gap_row, check.gaps), width))
        if check.gaps and check.trials:
            blocks.append(terminal.table(_trial_headers(runtime), _trial_rows(check), width))
        for title, entries in _sections(check, explainer, names):
            listed = (terminal.paragraph(f"{name}: {text}", width, "  ") for name, text in entries)
            blocks.append("\n".join([terminal.paragraph(f"{title}:", width), *listed]))
    return "\n\n".join([*blocks, terminal.paragraph(footer(runtime), width)]) + "\n"


def as_markdown(checks: Sequence[ModelCheck], explainer: Explainer, names: bool) -> str:
    runtime, escape = explainer.runtime, markdown.escape
    blocks = ["# Model check", escape(footer(runtime))]
    for check in checks:
        facts = (f"The model {verdict(check, runtime)}.", *_facts(check))
        blocks += [f"## {escape(check.file)}", " ".join(map(escape, facts))]
        tables = (
            (_GAP_HEADERS, [_gap_row(gap) for gap in check.gaps]),
            (_trial_headers(runtime), list(_trial_rows(check))),
        )
        for headers, rows in tables:
            if rows:
                cells = [[escape(cell) for cell in row] for row in (headers, *rows)]
                blocks.append(markdown.table(cells[0], cells[1:]))
        for title, entries in _sections(check, explainer, names):
            render = markdown.prose if title == "Mends" else escape
            items = (f"- **{escape(name)}**: {render(text)}" for name, text in entries)
            blocks += [f"### {title}", "\n".join(items)]
    return "\n\n".join(blocks) + "\n"


def as_json(checks: Sequence[ModelCheck], explainer: Explainer, names: bool) -> str:
    def gap_record(gap: Group) -> dict[str, Any]:
        return _group_record(gap, names) | {
            "export_opset": gap.export_opset,
            "mend": f"{explainer.for_owner(gap)} {explainer.for_maintainer(gap)}".strip(),
        }

    models = [
        {
            "file": check.file,
            "opset": check.opset,
            "ir_version": check.ir_version,
            "runs": check.runs,
            "best_opset": check.best_opset,
            "placed": {provider or "none": nodes for provider, nodes in check.placed.items()},
            "gaps": list(map(gap_record, check.gaps)),
            "harmless": [_group_record(group, names) for group in check.harmless],
            "unknown": [
                _group_record(group, names) | {"reason": "unknown", "message": group.landing.doubt}
                for group in check.unknown
            ],
            "adapted": [_group_record(group, names) for group in _adapted(check)],
            "crossings": check.crossings._asdict(),
            "opsets": list(map(_trial_record, check.trials)),
        }
        for check in checks
    ]
    return json.dumps(context(explainer.runtime) | {"models": models}, indent=2) + "\n"


def _facts(check: ModelCheck) -> Iterator[str]:
    opset = f"Opset {check.opset}" if check.opset else f"No {ONNX_DOMAIN} opset"
    placed = ", ".join(
        f"{nodes:,} on {short_provider(provider) if provider else 'no provider'}"
        for provider, nodes in check.placed.items()
    )
    yield f"{opset}, IR version {check.ir_version}." + (f" Nodes: {placed}." if placed else "")
    tensors, size = check.crossings
    if tensors:
        least = f", {size:,} bytes or more" if size else ""
        yield f"Copied between providers on each run: about {count(tensors, 'tensor')}{least}."
    if check.best_opset:
        yield f"Best opset: {check.best_opset}."


def _sections(
    check: ModelCheck, explainer: Explainer, names: bool
) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    mends = [(g, f"{explainer.for_owner(g)} {explainer.for_maintainer(g)}") for g in check.gaps]
    shapes = [(g, f"{count(g.count, 'node')}; {_reason(g)}") for g in check.harmless]
    unknown = [(g, f"{count(g.count, 'node')}; {g.landing.doubt}") for g in check.unknown]
    adapted = [
        (g, f"{count(g.count, 'node')} on {destination(g.landing)}") for g in _adapted(check)
    ]
    listed = dict.fromkeys((*check.gaps, *check.harmless, *check.unknown) if names else ())
    sections = {
        "Mends": mends,
        "Harmless, since shape computations belong on the CPU": shapes,
        "Unknown": unknown,
        "Run through float32": [entry for entry in adapted if entry[0].landing.through_float32],
        "Nodes": [(group, ", ".join(group.nodes)) for group in listed if group.nodes],
    }
    for title, entries in sections.items():
        if entries:
            yield title, [(operator_name(group.landing), text.strip()) for group, text in entries]


def _adapted(check: ModelCheck) -> list[Group]:
    """What stays on the first provider only through a function body or through float32."""
    return [
        group
        for group in check.groups
        if not group.landing.miss and (group.landing.within or group.landing.through_float32)
    ]


def _reason(group: Group) -> str:
    miss = group.landing.miss
    return f"{miss.reason}: {miss.detail}" if miss else ""


def _gap_row(gap: Group) -> tuple[str, ...]:
    return operator_name(gap.landing), f"{gap.count:,}", destination(gap.landing), _reason(gap)


def _trial_headers(runtime: Runtime) -> tuple[str, ...]:
    return "Opset", f"Nodes leaving {short_provider(runtime.providers[0])}", "Remark"


def _trial_rows(check: ModelCheck) -> Iterator[tuple[str, ...]]:
    """One row for each run of opsets with the same outcome."""
    best = check.best_opset

    def outcome(trial: Trial) -> tuple[str, str]:
        remarks = (
            trial.opset == check.opset and "now",
            trial.opset == best and "best",
            trial.stranded and "does not run",
            trial.obstacle,
        )
        leaving = "-" if trial.obstacle else f"{trial.leaving:,}"
        return leaving, ", ".join(str(remark) for remark in remarks if remark)

    for cells, run in groupby(check.trials, outcome):
        first, *rest = (trial.opset for trial in run)
        yield (f"{first}-{rest[-1]}" if rest else str(first), *cells)


def _group_record(group: Group, names: bool) -> dict[str, Any]:
    landing = group.landing
    record: dict[str, Any] = {
        "op": landing.op,
        "domain": landing.domain,
        "version": landing.version,
        "count": group.count,
        "lands_on": landing.provider,
        "through_float32": landing.through_float32,
        "within": landing.within or None,
    }
    if landing.miss:
        record |= {"reason": landing.miss.reason, "message": landing.miss.detail}
    return record | ({"nodes": group.nodes} if names else {})


def _trial_record(trial: Trial) -> dict[str, Any]:
    if trial.obstacle:
        return {"opset": trial.opset, "leaving": None, "obstacle": trial.obstacle}
    return {"opset": trial.opset, "leaving": trial.leaving, "stranded": trial.stranded}
