"""A manifest, and the files that are generated from it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gapfill.analysis.plan import Plan
from gapfill.analysis.request import Request, Reviews, make_plans, select
from gapfill.analysis.support import implemented, registered_schemas
from gapfill.core.changes import Change
from gapfill.core.families import Implementation
from gapfill.core.kernels import CUPY_PROVIDER, KernelSet, OperatorKey, names_provider
from gapfill.core.schemas import History
from gapfill.sources.files import read_exact, read_folder
from gapfill.sources.manifest import missing_manifest, parse_manifest, read_config
from gapfill.sources.selection import find_provider
from gapfill.sources.templates import catalog_for, load_catalog
from gapfill.targets.backends import render_backends, renders
from gapfill.targets.cupy import render_package, scaffold
from gapfill.targets.manifest import edit, seal
from gapfill.targets.outcome import Outcome
from gapfill.targets.rendering import collected

OWN_TEMPLATES = "kernels"  # where scaffolds go, if the manifest names no template folder


class ManifestProject:
    def __init__(
        self, path: Path, history: History, config: Path | None, *, may_start: bool, force: bool
    ) -> None:
        self._path, self._history, self._force = path, history, force
        self._before = read_exact(path)
        if self._before is None and not may_start:
            raise missing_manifest(path)
        self._text = edit.NEW_MANIFEST if self._before is None else self._before
        self._config = read_config(config, history) if config else None
        self.kernels = self._read(self._text)
        self._catalog = catalog_for(self.kernels)
        self._keys: list[OperatorKey] = []
        self._to_scaffold: list[OperatorKey] = []

    def provider(self, name: str) -> str:
        return find_provider(name, dict.fromkeys([*self.kernels.providers, CUPY_PROVIDER]))

    def plan(self, request: Request) -> tuple[list[Plan], Reviews]:
        kernels = self.kernels
        # A manifest of other runtimes' kernels gets gapfill's own only when they are asked for.
        wanted = CUPY_PROVIDER in (*kernels.providers, *request.providers) or not kernels.providers
        adds_to = CUPY_PROVIDER if wanted and kernels.is_generated(CUPY_PROVIDER) else None
        self._keys = select(request, kernels, self._history, adds_to)
        if request.ops and self._without_template():
            self._name_template_folder()
            self._to_scaffold = self._without_template()
        return make_plans(request, self._keys, self.kernels, self._history, self._template)

    def carry_out(self, plans: Sequence[Plan], reviews: Reviews) -> Outcome:
        kernels = self.kernels
        text = edit.edit_manifest(self._text, kernels, plans, reviews)
        if text != self._text:
            kernels = edit.check_edit(lambda: self._read(text), kernels, plans, reviews)
        manifest = Change(self._path, self._before, text)
        if not any(self._has_files(key.provider) for key in self._keys):
            return Outcome((manifest,), warnings=tuple(self._idle_families()))
        scaffolds, checklist = self._scaffolds(kernels)
        files = self._generated(kernels)
        return Outcome(
            (manifest, *scaffolds, *files.changes),
            checklist=tuple(checklist),
            warnings=tuple(self._warnings(kernels, files)),
            conflict=files.conflict(force=self._force),
        )

    def _read(self, text: str) -> KernelSet:
        kernels = parse_manifest(text, self._path, self._history)
        return kernels.configured(self._config) if self._config else kernels

    def _template(self, key: OperatorKey) -> Implementation | None:
        if not self.kernels.is_generated(key.provider):
            return None
        return self._catalog.implementation(key.domain, key.op)

    def _without_template(self) -> list[OperatorKey]:
        generated = (key for key in self._keys if self.kernels.is_generated(key.provider))
        return [key for key in generated if not self._template(key)]

    def _name_template_folder(self) -> None:
        """Give scaffolds a home. It may hold the kernel already, from an earlier manifest."""
        if self.kernels.folders and not self.kernels.folders.templates:
            self._text = edit.with_templates(self._text, self.kernels, OWN_TEMPLATES)
            self.kernels = self._read(self._text)
            self._catalog = load_catalog(self._path.parent / OWN_TEMPLATES)

    def _has_files(self, provider: str) -> bool:
        """Otherwise generated/ is left alone, for it may be another manifest's."""
        families = self._catalog.families.values()
        return self.kernels.is_generated(provider) or any(renders(f, provider) for f in families)

    def _generated(self, kernels: KernelSet) -> seal.Reconciled:
        assert kernels.folders
        folder, inputs = kernels.folders.generated, (kernels, self._history, self._catalog)
        wanted = collected([*render_package(*inputs).items(), *render_backends(*inputs)])
        return seal.reconcile(folder, wanted, read_folder(folder, wanted, seal.MARK))

    def _scaffolds(self, kernels: KernelSet) -> tuple[list[Change], list[str]]:
        """The new files, and what the user is to do with them."""
        changes: list[Change] = []
        checklist: list[str] = []
        for key in self._to_scaffold:
            assert kernels.folders and kernels.folders.templates
            folder = kernels.folders.templates
            if not (schemas := registered_schemas(kernels.operators[key], self._history)):
                continue
            files = scaffold.render_scaffold(schemas, self._catalog)
            kept = read_folder(folder, files)
            changes += (
                Change(folder / n, None, text) for n, text in files.items() if n not in kept
            )
            spec, planner, kernel = (folder / name for name in files)
            checklist.append(
                f"{key.op} has no built-in kernel. Write one in {planner} and {kernel.name}, "
                f"list its versions and types in {spec}, and run this command again."
            )
            if needs := scaffold.beyond_runtime(schemas[-1]):
                checklist.append(f"{key.op} needs {' and '.join(needs)}, which the runtime lacks.")
        return changes, checklist

    def _idle_families(self) -> Iterator[str]:
        for family in self._catalog.families.values():
            for name in family.providers:
                if not any(names_provider(name, each) for each in self.kernels.providers):
                    yield f"the manifest has no provider {name}, which {family.name} is to render."

    def _warnings(self, kernels: KernelSet, files: seal.Reconciled) -> Iterator[str]:
        yield from self._idle_families()
        _, shortfalls = implemented(kernels, self._history, self._catalog)
        # One an operator is enough here. The audit lists them all.
        for each in {each.registration.key: each for each in shortfalls}.values():
            if each.registration.key not in self._to_scaffold:
                yield f"{each.registration.location}: {each.cause}, so it is left out. {each.mend}"
        for path in files.abandoned:
            yield f"{path} is no longer generated, but it was edited, so it stays."
