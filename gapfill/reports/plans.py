"""Says what `generate` did at each version, and why it stopped where it did."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gapfill.analysis.mends import diff
from gapfill.analysis.plan import Crossing, Plan
from gapfill.analysis.support import Ground
from gapfill.core.changes import Change
from gapfill.core.elements import Types, sorted_types
from gapfill.core.kernels import KernelSet, OperatorKey, short_provider
from gapfill.core.markup import printable
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.core.steps import Step
from gapfill.reports import steps
from gapfill.reports.terminal import count, paragraph

_MOST_FILES = 5  # generated files that are named one by one
_MOST_CONTAINERS = 3


def describe_plan(plan: Plan, kernels: KernelSet, width: int | None) -> str:
    edits = dict.fromkeys(f"{edit.old.versions} becomes {edit.new.versions}" for edit in plan.edits)
    added = ", ".join(dict.fromkeys(str(addition.new.versions) for addition in plan.additions))
    done = [*edits, *([f"adds {added}"] if added else [])]
    lines = [paragraph(f"{title(plan.key, kernels)}: {'; '.join(done)}", width)]
    if plan.key in kernels.operators:
        lines += (paragraph(_crossing(crossing), width, "  ") for crossing in plan.crossings)
    return "\n".join(lines)


def describe_obstacles(plan: Plan, kernels: KernelSet, width: int | None, *, brief: bool) -> str:
    registrations = kernels.operators.get(plan.key)
    place = f"{registrations[-1].location}: " if registrations else ""
    lines = [paragraph(f"{place}{title(plan.key, kernels)} was not filled", width)]
    for obstacle in plan.obstacles:
        change = f": it {_change(obstacle.step)}" if obstacle.step and brief else ""
        lines.append(paragraph(f"{obstacle.cause}{change}.", width, "  "))
        if obstacle.step:
            lines += (paragraph(new, width, "    ") for new in _new_values(obstacle.step))
        if obstacle.step and not brief:
            shown = steps.as_text([obstacle.step], width and width - 2, colour=False)
            lines += (f"  {line}" for line in shown.splitlines()[1:])
    lines += (paragraph(mend, width, "  ") for mend in _mends(plan, brief=brief))
    return "\n".join(lines)


def describe_changes(changes: Sequence[Change], kernels: KernelSet, *, written: bool) -> str:
    if not changes:
        return "Nothing to do: every file is up to date."
    verbs = (
        ("Wrote", "Updated", "Deleted")
        if written
        else ("Would write", "Would update", "Would delete")
    )
    groups: dict[str, list[Path]] = {verb: [] for verb in verbs}
    for change in changes:
        kind = 2 if change.after is None else int(change.before is not None)
        groups[verbs[kind]].append(change.path)
    generated = kernels.folders.generated if kernels.folders else None
    return "\n".join(
        f"{verb} {printable(name)}"
        for verb, paths in groups.items()
        for name in _file_names(paths, generated)
    )


def unmarked_providers(kernels: KernelSet, named: Iterable[str]) -> Iterator[str]:
    """Someone who names a provider of their own may well expect its kernels to be written."""
    is_taken = any(map(kernels.is_generated, kernels.providers))
    for provider in named or kernels.providers:
        is_marked = provider in (kernels.generated_provider, *kernels.implemented_elsewhere)
        if kernels.kind == "manifest" and not is_marked:
            adopt = f" To have them generated instead, add `generated_provider: {provider}`."
            yield (
                f"gapfill writes kernels only for {kernels.generated_provider}, so it edits the "
                f"ranges of {provider} and takes its kernels to be yours. "
                f"If they are, list it under `implemented_elsewhere`.{'' if is_taken else adopt}"
            )


def _file_names(paths: Sequence[Path], generated: Path | None) -> list[str]:
    """Each of the user's own files, and only a count of the generated ones if they are many."""
    inside = [path for path in paths if generated and path.is_relative_to(generated)]
    if generated is None or len(inside) <= _MOST_FILES:
        return list(map(str, paths))
    parts = (path.relative_to(generated).parts for path in inside)
    folders = Counter(first for first, *below in parts if below)
    tally = ", ".join(f"{number} in {name}/" for name, number in sorted(folders.items()))
    summary = f"{count(len(inside), 'file')} in {generated}/{f' ({tally})' if tally else ''}"
    return [*(str(path) for path in paths if path not in inside), summary]


def title(key: OperatorKey, kernels: KernelSet) -> str:
    """The operator, with its provider and domain wherever they do not go without saying."""
    several = len(kernels.providers) > 1 or kernels.kind != "manifest"
    details = [key.provider] if several else []
    if key.domain != ONNX_DOMAIN:
        details.append(key.domain)
    return f"{key.op} ({', '.join(details)})" if details else key.op


def _crossing(crossing: Crossing) -> str:
    step = crossing.step
    if step is None:
        return f"{crossing.schema}: the first version"
    parts = [] if crossing.ground is Ground.MECHANICAL else [f"{_change(step)} ({crossing.ground})"]
    parts += (f"{name} may be {', '.join(new)}" for name, new in step.new_values.items())
    if crossing.gained:
        parts.append(f"gains {_types(crossing.gained)}")
    if crossing.dropped:
        parts.append(f"drops {_types(crossing.dropped)}")
    declined = {
        name: left
        for name, listed in step.gained_types.items()
        if (left := listed - crossing.gained.get(name, frozenset()))
    }
    if declined:
        parts.append(f"the schema also gains {_types(declined)}")
    return f"{step}: {'; '.join(parts) or 'nothing that a kernel would notice changes'}"


def _types(types: Types) -> str:
    return " and ".join(f"{name} = {_some(sorted_types(each))}" for name, each in types.items())


def _some(names: list[str]) -> str:
    """Every element type, and only a count of the many containers that come with them."""
    containers = [name for name in names if "(" in name]
    if len(containers) > _MOST_CONTAINERS:
        names = [*names[: -len(containers)], count(len(containers), "container type")]
    return ", ".join(names)


def _change(step: Step) -> str:
    if step.signature_changes:
        return f"changes the signature: {', '.join(step.signature_changes)}"
    return f"changes the text of the {', '.join(step.prose_changes)}"


def _new_values(step: Step) -> Iterator[str]:
    for name, values in step.new_values.items():
        yield f"The kernel must handle {name} = {', '.join(values)}."


def _mends(plan: Plan, *, brief: bool) -> Iterator[str]:
    blocked = [obstacle.step for obstacle in plan.obstacles if obstacle.step]
    if not blocked:
        return
    first = blocked[0]
    if brief:
        yield f"{diff(blocked)} shows the change."
    if all(obstacle.reviewable for obstacle in plan.obstacles):
        flags = " ".join(f"--reviewed {step}" for step in blocked)
        provider = short_provider(plan.key.provider)
        yield f"Once the kernel handles it, add `--provider {provider} {flags}`."
    else:
        yield "Upgrade gapfill, or implement it in a template folder of your own."
    if plan.missing[0] < first.new.version:
        yield f"`--to {first.new.version - 1}` fills the versions before it."
