"""Reads a baseline. It is written as JSON, and may be turned into YAML or given comments."""

from pathlib import Path

from gapfill.core import yaml_tree
from gapfill.core.baselines import FORMAT, Entry
from gapfill.core.errors import suggest
from gapfill.core.findings import CODES
from gapfill.core.kernels import KernelSet, OperatorKey, schema_domain
from gapfill.core.schemas import History
from gapfill.core.text import plain
from gapfill.sources.files import read_required
from gapfill.sources.json_text import strict_json
from gapfill.sources.manifest import check_format
from gapfill.sources.spelling import read_domain, slip_for

_MEND = "Write it with --write-baseline."
_REQUIRED = ("provider", "domain", "op", "code", "versions")


def read_baseline(path: Path, kernels: KernelSet, history: History) -> tuple[Entry, ...]:
    text = read_required(path, _MEND)
    return parse_baseline(text, path, kernels, history)


def parse_baseline(
    text: str, path: Path, kernels: KernelSet, history: History
) -> tuple[Entry, ...]:
    text = plain(text)
    is_json = text.lstrip().startswith(("{", "/"))
    root = yaml_tree.parse(strict_json(text) if is_json else text, str(path))
    if root.is_null:
        raise root.error("the file is empty", _MEND)
    check_format(root, "the baseline", FORMAT)
    fields = root.fields("the baseline", ("format", "findings"), required=("format", "findings"))
    return tuple(_entry(node, kernels, history) for node in fields["findings"].items("`findings`"))


def _entry(node: yaml_tree.Node, kernels: KernelSet, history: History) -> Entry:
    fields = node.fields("a baseline's entry", (*_REQUIRED, "details"), required=_REQUIRED)
    provider, domain, op = (_name(fields[name], name) for name in OperatorKey._fields)
    code = fields["code"].text("`code`")
    if code not in CODES:
        raise fields["code"].error(f"unknown code {code!r}", suggest(code, CODES))
    key = OperatorKey(kernels.full_name(provider), read_domain(domain) if op else domain, op)
    known = history.operators.get(schema_domain(key.domain), {})
    if op not in known and key not in kernels.operators and (meant := slip_for(op, known)):
        raise fields["op"].error(f"onnx has no operator {op}", f"Did you mean {meant}?")
    details = fields["details"].items("`details`") if "details" in fields else []
    return Entry(
        key,
        code,
        tuple(item.number("a version") for item in fields["versions"].items("`versions`")),
        tuple(item.text("a detail") for item in details),
        node.location,
    )


def _name(node: yaml_tree.Node, key: str) -> str:
    """It is empty for a finding about no operator in particular."""
    return "" if node.kind == "scalar" and not node.value else node.text(f"`{key}`")
