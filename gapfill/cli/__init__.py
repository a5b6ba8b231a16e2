"""The command line: it parses, calls and prints.

Each command imports what it needs when it runs, so that `--help` never waits for onnx.
"""

import errno
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from gapfill import __version__
from gapfill.cli.audit import audit
from gapfill.cli.diff import diff
from gapfill.cli.docs import docs
from gapfill.cli.generate import generate
from gapfill.cli.import_ import import_
from gapfill.cli.model import model
from gapfill.core.errors import InputError
from gapfill.core.markup import printable


class _BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _BadInput("\n".join(map(printable, str(error).split("\n")))) from None
    except BrokenPipeError:
        raise  # the reader has had enough, and click ends quietly
    except OSError as error:  # such as a full disk behind standard output
        raise _BadInput(str(error)) from None
    except RuntimeError as error:  # how pathlib reports a loop of links before Python 3.13
        if getattr(error.__context__, "errno", None) != errno.ELOOP:
            raise
        raise _BadInput(str(error.__context__)) from None


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _without_traceback():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _without_traceback():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gapfill")
def main() -> None:
    """Find and fill the opset gaps in an ONNX runtime's kernel registrations."""
    # A command builds many small values and no cycles, so looking for cycles often is wasted.
    gc.set_threshold(100_000)
    # A name that the terminal's encoding lacks must not cost the whole result.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


main.add_command(audit)
main.add_command(diff)
main.add_command(docs)
main.add_command(generate)
main.add_command(import_)
main.add_command(model)
