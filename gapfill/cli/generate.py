"""`gapfill generate`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gapfill.cli.options import (
    complete_operator,
    config_option,
    kernels_option,
    project_root,
    provider_option,
    require_whole,
    tell,
    terminal_width,
    warn,
)

if TYPE_CHECKING:
    from gapfill.analysis.request import Request
    from gapfill.cli.projects import Project


@click.command()
@click.argument("ops", metavar="OP...", nargs=-1, shell_complete=complete_operator)
@click.option("--all", "everything", is_flag=True, help="Every operator that is registered.")
@click.option(
    "--to",
    type=click.IntRange(min=1),
    metavar="N",
    help="The opset to reach.  [default: the source's, else the newest in onnx]",
)
@click.option(
    "--reviewed",
    metavar="STEP",
    multiple=True,
    help="State that the kernel handles a step, such as Pad-19. May be repeated.",
)
@click.option("--merge", is_flag=True, help="Let versions that differ only in types share a range.")
@click.option("--keep-types", is_flag=True, help="Do not add the types that new versions bring.")
@kernels_option
@provider_option
@config_option
@click.option("--dry-run", is_flag=True, help="Show the diff and write nothing.")
@click.option("--check", is_flag=True, help="As --dry-run, but exit 1 if a file is stale.")
@click.option("--force", is_flag=True, help="Overwrite hand edits to generated files.")
def generate(
    ops: tuple[str, ...],
    everything: bool,
    to: int | None,
    reviewed: tuple[str, ...],
    merge: bool,
    keep_types: bool,
    source: str,
    providers: tuple[str, ...],
    config: Path | None,
    dry_run: bool,
    check: bool,
    force: bool,
) -> None:
    """Fill operators' gaps: split their ranges, and write their kernels and tests.

    It exits 1 at a step that needs a review. Given operators, it then writes nothing; given
    --all, it fills the other operators.
    """
    if bool(ops) == everything:
        raise click.UsageError("Name the operators to generate, or give --all.")
    from gapfill import writer
    from gapfill.analysis.request import Request
    from gapfill.cli.projects import open_project
    from gapfill.sources.onnx_defs import load_history

    writes = not (dry_run or check)
    root = project_root(source)
    if not writes:
        require_whole(source)
    with writer.exclusive(root, tell) if writes else nullcontext():
        project = open_project(source, load_history(), config, may_start=bool(ops), force=force)
        full_names = tuple(map(project.provider, providers))
        request = Request(ops, full_names, to, reviewed, merge, keep_types)
        stale, refused = _run(project, request, root if writes else None)
    if refused or (check and stale):
        sys.exit(1)


def _run(project: "Project", request: "Request", root: Path | None) -> tuple[bool, bool]:
    """Whether a file changes, and whether an operator was refused. With no `root`, only show."""
    from gapfill import writer
    from gapfill.core.changes import pending
    from gapfill.reports import plans as report
    from gapfill.reports.patch import unified_diff
    from gapfill.reports.terminal import paragraph

    kernels, width = project.kernels, terminal_width()
    warn(report.unmarked_providers(kernels, request.providers))
    plans, reviews = project.plan(request)
    blocked = [plan for plan in plans if plan.obstacles]
    if blocked and request.ops:
        refusals = [report.describe_obstacles(p, kernels, width, brief=False) for p in blocked]
        tell("\n".join([*refusals, "Nothing was written."]))
        return False, True
    plans = [plan for plan in plans if not plan.obstacles]
    outcome = project.carry_out(plans, reviews)
    on_disk = (root and outcome.kernels) or kernels
    refusals = [report.describe_obstacles(plan, on_disk, width, brief=True) for plan in blocked]
    for key, reasons in outcome.refused.items():
        lines = (paragraph(reason, width, "  ") for reason in reasons)
        refusals.append("\n".join([f"{report.title(key, kernels)} was not filled", *lines]))

    changes = pending(outcome.changes)
    if root is None:
        click.echo(unified_diff(changes).encode(errors="surrogateescape"), nl=False)
    elif outcome.conflict:
        raise outcome.conflict
    else:
        writer.apply(changes, root)
    # Beside a diff, the summary is no longer the result.
    say = tell if root is None else click.echo
    for plan in plans:
        if plan.key not in outcome.refused:
            say(report.describe_plan(plan, kernels, width))
    if changes or not refusals:
        say(report.describe_changes(changes, kernels, written=root is not None))
    if outcome.checklist:
        say("\nLeft to do:")
        say("\n".join(paragraph(f"- {item}", width, "  ") for item in outcome.checklist))
    warn([*outcome.warnings, *([str(outcome.conflict)] if outcome.conflict else [])])
    for refusal in refusals:
        tell(refusal)
    return bool(changes), bool(refusals)
