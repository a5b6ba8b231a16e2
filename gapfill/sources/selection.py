"""Opens any SOURCE that a command accepts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gapfill.core.errors import InputError, Location, suggest
from gapfill.core.kernels import KernelSet, names_provider, schema_domain, short_provider
from gapfill.core.opsets import OLDEST_RELEASE, resolve_opsets
from gapfill.core.schemas import History
from gapfill.core.text import plain
from gapfill.sources.dump import read_dump
from gapfill.sources.files import read_required
from gapfill.sources.installed import INSTALLED, read_installed
from gapfill.sources.limits import check_limits
from gapfill.sources.manifest import IF_MISSING, parse_manifest, read_config
from gapfill.sources.spelling import check_spelling, mark_external
from gapfill.sources.table import is_table, read_table


def open_source(
    source: str, history: History, providers: Sequence[str] = (), config: Path | None = None
) -> KernelSet:
    """The kernels of `source`. Given `providers`, only theirs, and in that order."""
    kernels = _read(source, history)
    if config is not None:
        kernels = kernels.configured(read_config(config, history, kernels.providers))
    if not kernels.registrations:
        raise InputError("registers no kernel", Location(source), "Is it the right source?")
    check_limits(kernels)
    if kernels.kind in ("table", "dump"):
        check_spelling(kernels, history)
    if kernels.kind != "manifest":
        kernels = mark_external(kernels, history)
    return only_providers(kernels, providers)


def only_providers(kernels: KernelSet, names: Sequence[str]) -> KernelSet:
    """The named providers' kernels, in the order given; all of them if none is named."""
    if not names:
        return kernels
    chosen = dict.fromkeys(find_provider(name, kernels.providers) for name in names)
    kept = (r for name in chosen for r in kernels.registrations if r.key.provider == name)
    return replace(kernels, registrations=tuple(kept))


def source_opsets(
    kernels: KernelSet, history: History, requested: Mapping[str, int]
) -> dict[str, int]:
    """The opset of each domain to work at: the one requested, the source's, or onnx's newest."""
    return resolve_opsets(history, kernels.opsets, requested, Location(kernels.source))


def cautions(kernels: KernelSet, history: History) -> Iterator[str]:
    """How the installed onnx may mislead about this source."""
    pinned = kernels.pinned_onnx
    if pinned and pinned != history.onnx:
        is_supported = tuple(map(int, pinned.split("."))) >= OLDEST_RELEASE
        yield (
            f"{kernels.source} pins onnx {pinned}, but {history.onnx} is installed, and its "
            "schemas may differ."
        ) + (f" For an exact result, run `pip install onnx=={pinned}`." if is_supported else "")
    if kernels.kind == "checkout" and not kernels.opsets:
        yield (
            f"{kernels.source} names no onnx release whose opset is known, so the newest opset "
            "is taken. Give `--opset` or `--to` for the one that it is built against."
        )
    for registration in kernels.registrations:
        domain = schema_domain(registration.key.domain)
        newest = history.opsets.get(domain)
        if newest is not None and registration.versions.start > newest:
            yield (
                f"{kernels.source} registers {registration.key.op} {registration.versions}, but "
                f"onnx {history.onnx} ends at opset {newest} of {domain}. "
                "Later gaps stay unseen until you run `pip install -U onnx`."
            )
            return


def find_provider(name: str, known: Iterable[str]) -> str:
    """The known provider that `name` means: `cuda` is enough for CUDAExecutionProvider."""
    known = list(known)
    if name in known:
        return name
    found = [provider for provider in known if names_provider(name, provider)]
    if len(found) == 1:
        return found[0]
    hint = suggest(short_provider(name), map(short_provider, known))
    raise InputError(
        f"{'several providers are' if found else 'no provider is'} called {name!r}",
        mend=f"{hint} The source has {', '.join(known)}.".lstrip(),
    )


def _read(source: str, history: History) -> KernelSet:
    if source == INSTALLED:
        return read_installed(history)
    path = Path(source)
    if path.is_dir():
        from gapfill.sources.checkout import read_checkout  # no other source pays for its import

        return read_checkout(path)
    text = read_required(path, IF_MISSING)
    body, suffix = plain(text), path.suffix.lower()
    if suffix not in (".yaml", ".yml"):
        if suffix == ".md" or is_table(body):
            return read_table(body, source, history)
        if body.lstrip().startswith("[") or (suffix == ".json" and '"providers"' not in body):
            return read_dump(body, source)
    return parse_manifest(text, path, history)
