"""Picks the steps of one operator's history that `diff` shows."""

from gapfill.core.errors import InputError, suggest
from gapfill.core.opsets import require_opset
from gapfill.core.schemas import History
from gapfill.core.steps import Step, steps


def domain_of(op: str, history: History) -> str:
    """No two of onnx's domains share an operator's name."""
    for domain, operators in history.operators.items():
        if op in operators:
            return domain
    known = (name for operators in history.operators.values() for name in operators)
    raise InputError(f"onnx {history.onnx} has no operator {op!r}", mend=suggest(op, known))


def steps_between(history: History, op: str, start: int | None, end: int | None) -> list[Step]:
    """The steps that lead from the operator at opset `start` to the operator at opset `end`."""
    domain = domain_of(op, history)
    for opset in filter(None, (start, end)):
        require_opset(history, domain, opset)
    start, end = start or 1, end or history.opsets[domain]
    if start > end:
        raise InputError(f"opset {start} comes after {end}", mend="Name the older one first.")
    schemas = history.schemas(domain, op)
    if end < schemas[0].version:
        raise InputError(f"{op} does not exist before opset {schemas[0].version}")
    return [step for step in steps(schemas) if start < step.new.version <= end]
