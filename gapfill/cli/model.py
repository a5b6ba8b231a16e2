"""`gapfill model`."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gapfill.cli import options

if TYPE_CHECKING:
    from gapfill.analysis.model.check import ModelCheck
    from gapfill.analysis.model.findings import Explainer
    from gapfill.analysis.model.placement import Runtime
    from gapfill.core.findings import Finding
    from gapfill.core.kernels import KernelSet
    from gapfill.core.models import Model


@click.command()
@click.argument(
    "models", metavar="MODEL.onnx...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@options.kernels_option
@click.option(
    "--provider",
    "providers",
    metavar="NAME",
    multiple=True,
    help="A provider to try, in the order given.  [default: the largest, then the CPU]",
)
@click.option(
    "--opset",
    type=click.IntRange(min=1),
    metavar="N",
    help="The newest opset that the runtime loads, where the source does not say.",
)
@options.config_option
@options.format_option()
@click.option("--nodes", is_flag=True, help="List the names of the nodes concerned.")
@options.fail_on_option
def model(
    models: tuple[Path, ...],
    source: str,
    providers: tuple[str, ...],
    opset: int | None,
    config: Path | None,
    output_format: str,
    nodes: bool,
    fail_on: str,
) -> None:
    """Tell which nodes of a model lose their kernel, and why.

    Exits 1 if a node leaves the first provider through a gap, and 2 for bad input.
    """
    from gapfill.analysis.audit import subjects
    from gapfill.analysis.mends import Mends
    from gapfill.analysis.model.check import check_model
    from gapfill.analysis.model.findings import Explainer
    from gapfill.analysis.model.placement import default_providers
    from gapfill.core.findings import Severity
    from gapfill.core.schemas import ONNX_DOMAIN
    from gapfill.sources.onnx_defs import load_history
    from gapfill.sources.selection import cautions, only_providers, open_source
    from gapfill.sources.templates import catalog_for

    options.require_whole(source)
    history = load_history()
    whole = open_source(source, history, config=config)
    given = only_providers(whole, providers or default_providers(whole))
    options.warn(cautions(given, history))
    runtime = runtime_of(whole, given.providers, {ONNX_DOMAIN: opset} if opset else {})
    checks = [check_model(each, runtime) for each in each_model(models, whole)]

    known = subjects(given, history, history.opsets, catalog_for(given))
    mends = Mends(whole, str(config) if config else None)
    explainer = Explainer(runtime, mends, {subject.key: subject for subject in known})
    findings = [finding for check in checks for finding in explainer.findings(check)]
    _print(checks, findings, explainer, output_format, nodes)
    sys.exit(int(any(finding.severity.reaches(Severity(fail_on)) for finding in findings)))


def runtime_of(
    kernels: "KernelSet", providers: tuple[str, ...], stated: Mapping[str, int]
) -> "Runtime":
    """`stated` holds the opset limits that the user gives."""
    from gapfill.analysis.model.placement import Runtime
    from gapfill.analysis.support import implemented
    from gapfill.sources.model import function_body, newest_ir_version
    from gapfill.sources.onnx_defs import load_history
    from gapfill.sources.templates import catalog_for

    # A project's own manifest pins an opset to keep its audit steady; that limits no loading.
    describes_runtime = kernels.kind != "manifest" or providers[0] in kernels.implemented_elsewhere
    limits = {**(kernels.opsets if describes_runtime else {}), **stated}
    ir_version = newest_ir_version(limits)
    real, _ = implemented(kernels, load_history(), catalog_for(kernels))
    return Runtime(real, providers, load_history(), function_body, limits, ir_version)


def each_model(paths: Sequence[Path], kernels: "KernelSet") -> Iterator["Model"]:
    """Read one model at a time, with a progress bar on a terminal if there are several."""
    from gapfill.sources.model import read_model

    native = {(key.domain, key.op) for key in kernels.operators}
    hidden = len(paths) < 2 or not sys.stderr.isatty()
    with click.progressbar(paths, file=sys.stderr, hidden=hidden, show_pos=True, width=0) as bar:
        for path in bar:
            yield read_model(path, native)


def _print(
    checks: Sequence["ModelCheck"],
    findings: Sequence["Finding"],
    explainer: "Explainer",
    output_format: str,
    names: bool,
) -> None:
    from gapfill.analysis.model.findings import CODES
    from gapfill.reports import github, sarif, terminal
    from gapfill.reports import models as report

    runtime = explainer.runtime
    match output_format:
        case "table":
            width, colour = options.terminal_width(), options.wants_colour()
            text = report.as_text(checks, explainer, names, width, colour)
        case "json":
            text = report.as_json(checks, explainer, names)
        case "markdown":
            text = report.as_markdown(checks, explainer, names)
        case "github":
            text = github.render(findings)
        case _:
            text = sarif.render(findings, report.context(runtime), CODES)
    click.echo(text, nl=False)
    if output_format in ("github", "sarif"):
        verdicts = [f"Model {check.file} {report.verdict(check, runtime)}." for check in checks]
        options.tell("\n".join(map(terminal.printable, [*verdicts, report.footer(runtime)])))
