"""`gapfill audit`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gapfill.cli import options

if TYPE_CHECKING:
    from gapfill.analysis.audit import Audit
    from gapfill.core.changes import Change
    from gapfill.core.findings import Severity
    from gapfill.core.kernels import KernelSet
    from gapfill.core.schemas import History

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@options.kernels_option
@options.provider_option
@options.opset_option
@options.config_option
@options.format_option()
@click.option("--notes", is_flag=True, help="List the notes instead of counting them.")
@options.fail_on_option
@click.option("--baseline", type=_FILE, help="Accept the findings that this file lists.")
@click.option("--write-baseline", type=_FILE, help="Write today's findings as a baseline.")
@click.option(
    "--model",
    "models",
    type=_FILE,
    multiple=True,
    help="Rank the gaps by the nodes that they cost in this model. May be repeated.",
)
def audit(
    source: str,
    providers: tuple[str, ...],
    opsets: dict[str, int],
    config: Path | None,
    output_format: str,
    notes: bool,
    fail_on: str,
    baseline: Path | None,
    write_baseline: Path | None,
    models: tuple[Path, ...],
) -> None:
    """Find the schema versions that have no kernel.

    Exits 1 if there is an error, and 2 for bad input.
    """
    from gapfill.analysis import accepted
    from gapfill.analysis.audit import audit as run_audit
    from gapfill.analysis.mends import Mends
    from gapfill.core.findings import Severity
    from gapfill.sources.baseline import read_baseline
    from gapfill.sources.onnx_defs import load_history
    from gapfill.sources.selection import cautions, only_providers, open_source, source_opsets
    from gapfill.sources.templates import catalog_for

    if write_baseline == options.STANDARD_OUTPUT:
        raise click.UsageError("--write-baseline needs a file's name.")
    if baseline and write_baseline and baseline != write_baseline:
        raise click.UsageError("--baseline and --write-baseline name different files: give one.")
    options.require_whole(source)
    history = load_history()
    whole = open_source(source, history, config=config)
    kernels = only_providers(whole, providers)
    unaudited = set(whole.providers) - set(kernels.providers)
    resolved = source_opsets(kernels, history, opsets)
    options.warn(cautions(kernels, history))

    mends = Mends(whole, str(config) if config else None)
    result = run_audit(kernels, history, resolved, catalog_for(kernels), mends)
    threshold = Severity(fail_on)
    result = accepted.without_ignored(result, kernels.ignores, unaudited, threshold)
    if write_baseline:
        update = partial(_baseline, write_baseline, result, whole, history, unaudited, threshold)
        options.write(write_baseline, update)
    if path := write_baseline or baseline:
        result = accepted.without_baselined(result, read_baseline(path, whole, history), unaudited)
    if models:
        from gapfill.analysis.model.ranking import ranked
        from gapfill.cli.model import each_model, runtime_of

        runtime = runtime_of(whole, kernels.providers, {})
        result = ranked(result, each_model(models, whole), runtime)
    _print(result, output_format, notes or threshold is Severity.NOTE)
    sys.exit(int(result.fails(threshold)))


def _baseline(
    path: Path,
    result: "Audit",
    kernels: "KernelSet",
    history: "History",
    unaudited: set[str],
    threshold: "Severity",
) -> list["Change"]:
    from gapfill.analysis.accepted import new_baseline
    from gapfill.sources.baseline import parse_baseline
    from gapfill.sources.files import read_exact
    from gapfill.targets.baseline import baseline_change

    before = read_exact(path)
    # Reading it first also keeps a file that is no baseline from being overwritten.
    old = parse_baseline(before, path, kernels, history) if before and before.strip() else ()
    return [baseline_change(path, before, old, new_baseline(result, old, unaudited, threshold))]


def _print(result: "Audit", output_format: str, notes: bool) -> None:
    from gapfill.reports import audit as report
    from gapfill.reports import github, sarif, terminal
    from gapfill.sources.links import file_links

    findings = report.shown(result, notes)
    match output_format:
        case "table":
            text = report.as_text(result, notes, options.terminal_width(), options.wants_colour())
        case "json":
            text = report.as_json(result)
        case "markdown":
            links = file_links(finding.location.file for finding in findings)
            text = report.as_markdown(result, notes, links)
            if len(text) > report.ISSUE_LENGTH:
                options.warn(["This is too long for a GitHub issue. Make one for each --provider."])
        case "github":
            text = github.render(findings)
        case _:
            text = sarif.render(findings, report.context(result))
    click.echo(text, nl=False)
    if output_format in ("github", "sarif"):
        options.tell("\n".join(map(terminal.printable, report.summary(result, notes))))
