"""`gapfill diff`."""

import click

from gapfill.cli import options


@click.command()
@click.argument("op", shell_complete=options.complete_operator)
@click.argument("start", metavar="[FROM]", type=click.IntRange(min=1), required=False)
@click.argument("end", metavar="[TO]", type=click.IntRange(min=1), required=False)
@options.format_option("table", "json", "markdown")
def diff(op: str, start: int | None, end: int | None, output_format: str) -> None:
    """Show what each version of an operator changes.

    FROM and TO are opsets. They default to the first and to the newest in onnx.
    """
    from gapfill.analysis.history import steps_between
    from gapfill.reports import steps as report
    from gapfill.sources.onnx_defs import load_history

    history = load_history()
    steps = steps_between(history, op, start, end)
    match output_format:
        case "table":
            text = report.as_text(steps, options.terminal_width(), options.wants_colour())
        case "markdown":
            text = report.as_markdown(steps)
        case _:
            text = report.as_json(steps, history.onnx)
    click.echo(text, nl=False)
    if not steps:
        options.tell(f"{op} does not change there, in onnx {history.onnx}.")
