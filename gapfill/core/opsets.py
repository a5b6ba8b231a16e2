"""Which opset of each domain a command works at."""

from collections.abc import Mapping

from gapfill.core.errors import InputError, Location, suggest
from gapfill.core.schemas import ONNX_DOMAIN, History

OLDEST_RELEASE = (1, 18)  # of onnx, that gapfill runs on
# The first onnx release of each opset that a supported onnx may lack.
FIRST_RELEASE = {24: "1.19", 25: "1.20", 26: "1.21", 27: "1.22", 28: "1.23", 29: "1.24"}


def require_opset(
    history: History, domain: str, opset: int, location: Location | None = None
) -> None:
    """Refuse an opset that the installed onnx has not got, since its gaps would go unseen."""
    if domain not in history.opsets:
        raise InputError(
            f"onnx {history.onnx} defines no domain {domain!r}",
            location,
            suggest(domain, history.opsets) or f"It has {', '.join(history.opsets)}.",
        )
    newest = history.opsets[domain]
    if opset <= newest:
        return
    release = FIRST_RELEASE.get(opset) if domain == ONNX_DOMAIN else None
    needed = f"onnx>={release}" if release else f"onnx>{history.onnx}"
    mend = f"It needs a newer onnx: pip install '{needed}'"
    if domain != ONNX_DOMAIN:
        mend = f"It counts its opsets apart from {ONNX_DOMAIN}: name one up to {newest}."
        mend += f" If {opset} is right, pip install '{needed}'"
    cause = f"opset {opset} of {domain} is beyond onnx {history.onnx}, which ends at {newest}"
    raise InputError(cause, location, mend)


def resolve_opsets(
    history: History,
    pinned: Mapping[str, int],
    requested: Mapping[str, int],
    source: Location | None = None,
) -> dict[str, int]:
    """The opset of every domain: the one requested, else the source's, else onnx's newest."""
    opsets = dict(history.opsets)
    for domain, opset in pinned.items():
        if domain in opsets and domain not in requested:
            require_opset(history, domain, opset, source)
            opsets[domain] = opset
    for domain, opset in requested.items():
        require_opset(history, domain, opset)
        opsets[domain] = opset
    return opsets
