"""A manifest, and the files that are generated from it."""

from collections.abc import Sequence
from pathlib import Path

from gapfill.analysis.plan import Plan
from gapfill.analysis.request import Request, Reviews, make_plans, select
from gapfill.analysis.support import implemented
from gapfill.core.changes import Change
from gapfill.core.errors import InputError, Location
from gapfill.core.families import Implementation
from gapfill.core.kernels import CUPY_PROVIDER, KernelSet, OperatorKey
from gapfill.core.schemas import History
from gapfill.sources.files import read_exact, read_folder
from gapfill.sources.manifest import missing_manifest, parse_manifest, read_config
from gapfill.sources.selection import find_provider, only_providers
from gapfill.sources.templates import load_catalog
from gapfill.targets.manifest import seal
from gapfill.targets.manifest.edit import NEW_MANIFEST, check_edit, edit_manifest
from gapfill.targets.outcome import Outcome


class ManifestProject:
    def __init__(
        self, path: Path, history: History, config: Path | None, *, may_start: bool, force: bool
    ) -> None:
        self._path, self._history, self._force = path, history, force
        self._before = read_exact(path)
        if self._before is None and not may_start:
            raise missing_manifest(path)
        self._text = NEW_MANIFEST if self._before is None else self._before
        self._config = read_config(config, history) if config else None
        self.kernels = self._read(self._text)
        self._catalog = load_catalog()
        self._keys: list[OperatorKey] = []

    def provider(self, name: str) -> str:
        return find_provider(name, dict.fromkeys([*self.kernels.providers, CUPY_PROVIDER]))

    def plan(self, request: Request) -> tuple[list[Plan], Reviews]:
        kernels = self.kernels
        # A manifest of other runtimes' kernels gets gapfill's own only when they are asked for.
        wanted = CUPY_PROVIDER in (*kernels.providers, *request.providers) or not kernels.providers
        adds_to = CUPY_PROVIDER if wanted and kernels.is_generated(CUPY_PROVIDER) else None
        self._keys = select(request, kernels, self._history, adds_to)
        return make_plans(request, self._keys, kernels, self._history, self._template)

    def carry_out(self, plans: Sequence[Plan], reviews: Reviews) -> Outcome:
        text = edit_manifest(self._text, self.kernels, plans, reviews)
        kernels = self.kernels
        if text != self._text:
            kernels = check_edit(lambda: self._read(text), kernels, plans, reviews)
        manifest = Change(self._path, self._before, text)
        if not any(kernels.is_generated(key.provider) for key in self._keys):
            return Outcome((manifest,))
        from gapfill.targets.cupy import render_package

        real, shortfalls = implemented(
            only_providers(kernels, [CUPY_PROVIDER]), self._history, self._catalog
        )
        wanted = render_package(real, self._history, self._catalog)
        assert kernels.folders
        folder = kernels.folders.generated
        files = seal.reconcile(folder, wanted, read_folder(folder, wanted, seal.MARK))
        warnings = [
            *(
                f"{each.registration.location}: {each.cause}, so that is left out. {each.mend}"
                for each in shortfalls
            ),
            *(
                f"{path} is no longer generated, but stays: it was edited."
                for path in files.abandoned
            ),
        ]
        return Outcome(
            (manifest, *files.changes), warnings=tuple(warnings), conflict=self._conflict(files)
        )

    def _read(self, text: str) -> KernelSet:
        kernels = parse_manifest(text, self._path, self._history)
        return kernels.configured(self._config) if self._config else kernels

    def _template(self, key: OperatorKey) -> Implementation | None:
        if not self.kernels.is_generated(key.provider):
            return None
        implementation = self._catalog.implementation(key.domain, key.op)
        if implementation is None:
            raise InputError(f"no template implements {key.op}")
        return implementation

    def _conflict(self, files: seal.Reconciled) -> InputError | None:
        if files.foreign:
            paths, cause = files.foreign, "is in the way, and gapfill did not generate it"
            mend = "Move it, or name another folder under `output` in the manifest."
        elif files.edited and not self._force:
            paths, cause = files.edited, "has been edited since it was generated"
            mend = "Make the change in a template instead, then overwrite it with --force."
        else:
            return None
        if others := ", ".join(map(str, paths[1:])):
            cause += f" (likewise {others})"
        return InputError(cause, Location(str(paths[0])), f"No file was changed. {mend}")
