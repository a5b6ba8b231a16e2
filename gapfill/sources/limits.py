"""How large a source may be. Each limit is many times what ONNX Runtime needs."""

from gapfill.core.errors import InputError, Location
from gapfill.core.kernels import KernelSet

MAX_ENTRIES = 100_000  # rows of a table, or definitions in a dump
MAX_PROVIDERS = 200
MAX_OPERATORS = 50_000
MAX_REGISTRATIONS = 2_000  # of one operator


def check_limits(kernels: KernelSet) -> None:
    require_within(len(kernels.providers), MAX_PROVIDERS, "providers", kernels.source)
    require_within(len(kernels.operators), MAX_OPERATORS, "operators", kernels.source)
    for key, listed in kernels.operators.items():
        require_within(len(listed), MAX_REGISTRATIONS, f"registrations of {key.op}", kernels.source)


def require_within(number: int, limit: int, what: str, source: str) -> None:
    if number > limit:
        raise InputError(f"is over the limit of {limit:,} {what}", Location(source))
