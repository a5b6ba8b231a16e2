"""`gapfill docs`."""

import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gapfill.cli import options
from gapfill.core.errors import InputError, Location

if TYPE_CHECKING:
    from gapfill.core.changes import Change
    from gapfill.core.kernels import KernelSet
    from gapfill.core.schemas import History

TABLE, PICTURE = "OperatorKernels.md", "coverage.svg"


@click.command()
@options.kernels_option
@options.provider_option
@options.opset_option
@options.config_option
@options.output_option(
    f"Where the table goes, or - to print it.  [default: docs/{TABLE} beside a manifest, else -]"
)
@click.option(
    "--picture/--no-picture",
    default=True,
    show_default=True,
    help=f"Draw {PICTURE} beside the table.",
)
@click.option("--check", is_flag=True, help="Write nothing; show a diff and exit 1 if stale.")
@click.option("--force", is_flag=True, help="Overwrite hand edits, or a table from elsewhere.")
def docs(
    source: str,
    providers: tuple[str, ...],
    opsets: dict[str, int],
    config: Path | None,
    output: Path | None,
    picture: bool,
    check: bool,
    force: bool,
) -> None:
    """Rebuild the OperatorKernels table, and draw its coverage."""
    from gapfill.analysis.audit import left_out
    from gapfill.analysis.importing import blanks
    from gapfill.analysis.support import implemented
    from gapfill.reports.patch import unified_diff
    from gapfill.sources.onnx_defs import load_history
    from gapfill.sources.selection import cautions, open_source, source_opsets
    from gapfill.sources.templates import catalog_for
    from gapfill.targets.documents import sealed
    from gapfill.targets.table import render_table

    options.require_whole(source)
    history = load_history()
    claimed = open_source(source, history, providers, config)
    resolved = source_opsets(claimed, history, opsets)
    catalog = catalog_for(claimed)
    kernels, _ = implemented(claimed, history, catalog)
    options.warn([*cautions(claimed, history), *blanks(claimed)])
    options.warn(left_out(claimed, history, catalog).values())
    changes = _changes if output else _own_changes
    if output is None and kernels.folders:
        output = kernels.folders.docs / TABLE
    if output is None or output == options.STANDARD_OUTPUT:
        if check:
            raise click.UsageError("--check needs a file to compare with: name it with --output.")
        text = render_table(kernels, history, resolved, kernels.signatures)
        click.echo(sealed(text).encode(), nl=False)
    elif check:
        stale = unified_diff(changes(kernels, history, resolved, output, picture))
        click.echo(stale.encode(errors="surrogateescape"), nl=False)
        options.tell(
            "Stale: run it again without --check." if stale else f"{output} is up to date."
        )
        sys.exit(1 if stale else 0)
    else:
        wanted = partial(changes, kernels, history, resolved, output, picture)
        options.write(output, wanted if force else lambda: _losing_nothing(wanted(), kernels))


def _losing_nothing(changes: list["Change"], kernels: "KernelSet") -> list["Change"]:
    from gapfill.sources.table import table_providers
    from gapfill.targets.documents import require_no_loss

    for change in changes:
        listed = table_providers(change.before or "")
        require_no_loss(change, [name for name in listed if name not in kernels.providers])
    return changes


def _own_changes(
    kernels: "KernelSet", history: "History", opsets: Mapping[str, int], path: Path, draws: bool
) -> list["Change"]:
    """The changes to a manifest's docs folder, which a manifest beside it has by default too."""
    from gapfill.core.changes import pending
    from gapfill.sources.files import read_exact
    from gapfill.sources.owners import is_rival, owner_name
    from gapfill.targets import seal

    manifest, owner = Path(kernels.source), seal.opened(read_exact(path) or "").owner
    if not owner or not is_rival(owner, manifest, path.parent):
        return _changes(kernels, history, opsets, path, draws, owner_name(manifest, path.parent))
    if pending(_changes(kernels, history, opsets, path, draws)):
        raise seal.taken_error(path, owner, "docs")
    return []


def _changes(
    kernels: "KernelSet",
    history: "History",
    opsets: Mapping[str, int],
    path: Path,
    draws: bool,
    owner: str | None = None,
) -> list["Change"]:
    from gapfill.analysis.coverage import coverage
    from gapfill.sources.files import read_exact
    from gapfill.sources.table import is_table, read_signatures
    from gapfill.targets import documents, picture, seal, table

    before = read_exact(path)
    if before and before.strip() and table.MARK not in before and not is_table(before):
        mend = "No file was changed. Move it, or name another file with --output."
        raise InputError("is in the way, and is no kernel table", Location(str(path)), mend)
    # Only a table knows the signatures of a runtime's own operators, so those are kept.
    signatures = {**read_signatures(before or ""), **kernels.signatures}
    name = _picture_name(path) if draws else None
    owner = owner or seal.opened(before or "").owner or seal.USUAL_OWNER
    text = table.render_table(kernels, history, opsets, signatures, name)
    changes = [documents.change(path, before, text, owner)]
    if name:
        beside = path.with_name(name)
        before = read_exact(beside)
        if beside == path or (before and picture.MARK not in before):
            mend = "No file was changed. Move it, or give --no-picture."
            raise InputError("is in the way of the picture", Location(str(beside)), mend)
        drawing = picture.render_picture(coverage(kernels, history, opsets))
        changes.append(documents.change(beside, before, drawing))
    return changes


def _picture_name(path: Path) -> str:
    """The usual name, unless another table in the folder shows the picture that has it."""
    from gapfill.sources.files import is_marked
    from gapfill.targets.table import MARK, picture_link

    others = (other for other in path.parent.glob("*.md") if other.name != path.name)
    is_taken = any(is_marked(o, MARK) and is_marked(o, picture_link(PICTURE)) for o in others)
    return f"{path.stem}-{PICTURE}" if is_taken else PICTURE
