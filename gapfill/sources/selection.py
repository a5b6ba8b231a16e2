"""Opens any SOURCE that a command accepts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gapfill.core.errors import InputError, Location, suggest
from gapfill.core.kernels import KernelSet
from gapfill.core.opsets import resolve_opsets
from gapfill.core.schemas import History
from gapfill.sources.dump import read_dump
from gapfill.sources.installed import INSTALLED, read_installed
from gapfill.sources.table import read_table


def open_source(
    source: str, history: History, providers: Sequence[str] = (), config: Path | None = None
) -> KernelSet:
    """The kernels of `source`. Given `providers`, only theirs, and in that order."""
    kernels = _read(source, history)
    if not kernels.registrations:
        raise InputError("registers no kernel", Location(source), "Is it the right source?")
    if not providers:
        return kernels
    chosen = dict.fromkeys(find_provider(name, kernels.providers) for name in providers)
    kept = (r for name in chosen for r in kernels.registrations if r.key.provider == name)
    return replace(kernels, registrations=tuple(kept))


def source_opsets(
    kernels: KernelSet, history: History, requested: Mapping[str, int]
) -> dict[str, int]:
    """The opset of each domain to work at: the one requested, the source's, or onnx's newest."""
    return resolve_opsets(history, kernels.opsets, requested, Location(kernels.source))


def find_provider(name: str, known: Iterable[str]) -> str:
    """The known provider that `name` means: `cuda` is enough for CUDAExecutionProvider."""
    known = list(known)
    if name in known:
        return name
    found = [provider for provider in known if short_provider(provider) == short_provider(name)]
    if len(found) == 1:
        return found[0]
    hint = suggest(short_provider(name), map(short_provider, known))
    raise InputError(
        f"{'several providers are' if found else 'no provider is'} called {name!r}",
        mend=f"{hint} The source has {', '.join(known)}.".lstrip(),
    )


def short_provider(name: str) -> str:
    return name.lower().removesuffix("executionprovider") or name


def _read(source: str, history: History) -> KernelSet:
    if source == INSTALLED:
        return read_installed(history)
    path = Path(source)
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix.lower() == ".md":
        return read_table(text, source, history)
    if path.suffix.lower() == ".json":
        return read_dump(text, source)
    raise InputError("is neither a table (.md) nor a dump (.json)", Location(source))
