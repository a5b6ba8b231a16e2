"""Pieces of Markdown, in which the user's text stays text."""

import re
from collections.abc import Iterable, Sequence

from gapfill.core.kernels import schema_domain
from gapfill.core.markup import escape_markdown, printable
from gapfill.core.schemas import ONNX_DOMAIN

_DOCS = "https://github.com/onnx/onnx/blob/main/docs"
_CHANGELOGS = {"ai.onnx.ml": "Changelog-ml.md"}


escape = escape_markdown


def code(text: str) -> str:
    """A code span that is also safe in a table's cell."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if "`" in text else ""
    return fence + pad + printable(text).replace("|", "\\|") + pad + fence


def prose(text: str) -> str:
    """A finding's message or mend: text, with commands between backticks."""
    parts = text.split("`")
    return "".join(code(p) if index % 2 and p else escape(p) for index, p in enumerate(parts))


def changelog_link(domain: str, op: str, version: int) -> str:
    """A link to a schema version's entry in ONNX's changelog."""
    domain = schema_domain(domain)
    anchor = f"{op}-{version}" if domain == ONNX_DOMAIN else f"{domain}.{op}-{version}"
    return f"[{version}]({_DOCS}/{_CHANGELOGS.get(domain, 'Changelog.md')}#{anchor})"


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are already Markdown."""
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
