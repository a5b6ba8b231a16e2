"""`gapfill import`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from gapfill.cli import options
from gapfill.core.errors import InputError, Location

if TYPE_CHECKING:
    from gapfill.core.changes import Change


@click.command("import")
@click.argument("source", type=click.Path(readable=False))
@options.provider_option
@options.opset_option
@options.config_option
@options.output_option("Where the manifest goes.  [default: -, which prints it]")
@click.option("--force", is_flag=True, help="Replace a different file at --output.")
def import_(
    source: str,
    providers: tuple[str, ...],
    opsets: dict[str, int],
    config: Path | None,
    output: Path | None,
    force: bool,
) -> None:
    """Write a runtime's kernels as a manifest.

    SOURCE is an OperatorKernels.md, a JSON dump, an ONNX Runtime checkout, or the word 'installed'.
    """
    from gapfill.analysis.importing import as_manifest, blanks
    from gapfill.core.markup import printable
    from gapfill.sources.manifest import parse_manifest
    from gapfill.sources.onnx_defs import load_history
    from gapfill.sources.selection import cautions, open_source, source_opsets
    from gapfill.targets.manifest.text import dump_manifest

    if output and output.suffix.lower() in (".json", ".md"):
        raise click.UsageError(f"A manifest is YAML, so name it {output.with_suffix('.yaml')}.")
    options.require_whole(source)
    history = load_history()
    kernels = open_source(source, history, providers, config)
    if kernels.kind == "manifest":
        raise InputError("is a manifest already", Location(source))
    if opsets:
        source_opsets(kernels, history, opsets)  # refuses one that onnx has not got
    options.warn(cautions(kernels, history))
    options.warn(blanks(kernels))
    manifest = as_manifest(kernels, history, opsets)
    name = printable(Path(source).resolve().name)
    text = dump_manifest(manifest, f"Imported by gapfill from {name}.")
    try:
        parse_manifest(text, Path(), history)
    except InputError as error:
        cause = f"cannot be written as a manifest: {error.cause}"
        raise InputError(cause, Location(source)) from None
    if output is None or output == options.STANDARD_OUTPUT:
        click.echo(text.encode(), nl=False)
    else:
        options.write(output, lambda: [_change(output, text, force)])


def _change(path: Path, text: str, force: bool) -> "Change":
    from gapfill.core.changes import rewritten
    from gapfill.sources.files import read_exact

    change = rewritten(path, read_exact(path), text)
    if change.before and change.before != change.after and not force:
        mend = "Its reviews, ignores and comments would be lost. Give --force to replace it."
        raise InputError("already exists", Location(str(path)), mend)
    return change
