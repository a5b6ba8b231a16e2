"""The options that several commands share, and how they print."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gapfill import DEFAULT_MANIFEST
from gapfill.core.errors import InputError, Location
from gapfill.core.markup import printable

if TYPE_CHECKING:
    from gapfill.core.changes import Change

FORMATS = ("table", "json", "markdown", "github", "sarif")
STANDARD_OUTPUT = Path("-")


def _opsets(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> dict[str, int]:
    opsets = {}
    for value in values:
        domain, _, number = value.rpartition("=")
        opsets[domain or "ai.onnx"] = click.IntRange(min=1)(
            click.INT(number, param, ctx), param, ctx
        )
    return opsets


kernels_option = click.option(
    "--kernels",
    "source",
    metavar="SOURCE",
    type=click.Path(readable=False),
    default=DEFAULT_MANIFEST,
    show_default=True,
    help="A manifest, an OperatorKernels.md, a JSON dump, an ONNX Runtime checkout, "
    "or the word 'installed'.",
)
provider_option = click.option(
    "--provider",
    "providers",
    metavar="NAME",
    multiple=True,
    help="Only this provider: 'cuda' is enough for CUDAExecutionProvider. May be repeated.",
)
config_option = click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Reviews, ignores and priorities for a source that is not a manifest.",
)
opset_option = click.option(
    "--opset",
    "opsets",
    metavar="[DOMAIN=]N",
    multiple=True,
    callback=_opsets,
    help="The opset to work at.  [default: the source's, else the newest in onnx]",
)
fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "note"]),
    default="error",
    show_default=True,
    help="The lightest finding that makes the exit status 1.",
)


def complete_operator(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from gapfill.sources.onnx_defs import load_history

    domains = load_history().operators.values()
    return sorted(op for operators in domains for op in operators if op.startswith(typed))


def format_option(*formats: str) -> Callable[[Any], Any]:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats or FORMATS),
        default="table",
        show_default=True,
        help="How to print the result.",
    )


def output_option(meaning: str) -> Callable[[Any], Any]:
    file = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
    return click.option("--output", "-o", type=file, help=meaning)


def project_root(source: str) -> Path:
    """The folder that a run keeps other runs out of."""
    path = Path(source)
    return path if path.is_dir() else path.parent


def require_whole(source: str) -> None:
    from gapfill import writer

    writer.require_whole(Path(source), project_root(source), tell)


def write(path: Path, changes: Callable[[], Iterable["Change"]]) -> None:
    """Make the changes to `path` and the files beside it, worked out while no other run writes."""
    from gapfill import writer

    if path.exists() and not path.is_file():
        raise InputError("is not a regular file", Location(str(path)))
    with writer.exclusive(path.parent, tell):
        written = writer.apply(changes(), path.parent)
    names = " and ".join(str(change.path) for change in written)
    tell(f"Wrote {names}." if written else f"{path} is up to date.")


def terminal_width() -> int | None:
    """The columns that results may take, or None in a pipe."""
    return shutil.get_terminal_size().columns if _is_terminal() else None


def wants_colour() -> bool:
    return _is_terminal() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def _is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def warn(cautions: Iterable[str]) -> None:
    for caution in cautions:
        tell(f"Warning: {printable(caution)}")


def tell(message: str) -> None:
    """Print something that is not the result."""
    click.echo(message, err=True)
