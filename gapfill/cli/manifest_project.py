"""A manifest, and the files that are generated from it."""

import keyword
from collections.abc import Iterator, Sequence
from pathlib import Path

from gapfill.analysis.audit import left_out
from gapfill.analysis.plan import Plan
from gapfill.analysis.request import Request, Reviews, make_plans, select
from gapfill.analysis.support import registered_schemas, template_of
from gapfill.core.changes import Change
from gapfill.core.errors import InputError, Location
from gapfill.core.families import Implementation
from gapfill.core.kernels import KernelSet, OperatorKey, names_provider, schema_domain
from gapfill.core.opsets import require_opset
from gapfill.core.schemas import History
from gapfill.sources.files import read_exact, read_folder, read_required
from gapfill.sources.limits import check_limits
from gapfill.sources.manifest import IF_MISSING, parse_manifest, read_config
from gapfill.sources.owners import is_rival, owner_name
from gapfill.sources.selection import find_provider
from gapfill.sources.templates import catalog_for, load_catalog
from gapfill.targets import seal
from gapfill.targets.backends import render_backends, renders
from gapfill.targets.cupy import render_package, scaffold
from gapfill.targets.documents import is_document
from gapfill.targets.manifest import edit
from gapfill.targets.outcome import Outcome
from gapfill.targets.rendering import collected

OWN_TEMPLATES = "kernels"  # where scaffolds go, if the manifest names no template folder


class ManifestProject:
    def __init__(
        self, path: Path, history: History, config: Path | None, *, may_start: bool, force: bool
    ) -> None:
        self._path, self._history, self._force = path, history, force
        self._before = read_exact(path) if may_start else read_required(path, IF_MISSING)
        self._text = edit.NEW_MANIFEST if self._before is None else self._before
        own = parse_manifest(self._text, path, history)
        providers = (*own.providers, own.generated_provider)
        self._config = read_config(config, history, providers) if config else None
        self.kernels = self._configured(own)
        check_limits(self.kernels)
        assert self.kernels.folders
        self._folders = self.kernels.folders
        self._templates = self._folders.templates or path.parent / OWN_TEMPLATES
        self._catalog = catalog_for(self.kernels)
        self._wants_templates = False
        self._keys: list[OperatorKey] = []
        self._to_scaffold: list[OperatorKey] = []

    def provider(self, name: str) -> str:
        known = [*self.kernels.providers, self.kernels.generated_provider]
        return find_provider(name, dict.fromkeys(known))

    def plan(self, request: Request) -> tuple[list[Plan], Reviews]:
        kernels, generated = self.kernels, self.kernels.generated_provider
        # A manifest of other runtimes' kernels gets gapfill's own only when they are asked for.
        wanted = generated in (*kernels.providers, *request.providers) or not kernels.providers
        adds_to = generated if wanted and kernels.is_generated(generated) else None
        self._keys = select(request, kernels, self._history, adds_to)
        if request.ops and self._without_template():
            if not self._folders.templates:
                # The usual folder may hold the kernel already, from an earlier manifest.
                self._catalog, self._wants_templates = load_catalog(self._templates), True
            self._to_scaffold = self._without_template()
        return make_plans(request, self._keys, kernels, self._history, self._template)

    def carry_out(self, plans: Sequence[Plan], reviews: Reviews) -> Outcome:
        kernels = self.kernels
        text = edit.edit_manifest(self._text, kernels, plans, reviews)
        if text != self._text:
            kernels = edit.check_edit(lambda: self._read(text), kernels, plans, reviews)
        scaffolds, checklist = self._scaffolds(kernels)
        if self._wants_templates and (scaffolds or self._templates.is_dir()):
            text = edit.with_templates(text, kernels, OWN_TEMPLATES)
            kernels = self._read(text)
        manifest = Change(self._path, self._before, text)
        if not any(self._has_files(key.provider) for key in self._keys):
            return Outcome((manifest,), warnings=tuple(self._idle_families()), kernels=kernels)
        files = self._generated(kernels)
        return Outcome(
            (manifest, *scaffolds, *files.changes),
            checklist=tuple(checklist),
            warnings=tuple(self._warnings(kernels, files)),
            conflict=files.conflict(force=self._force),
            kernels=kernels,
        )

    def _read(self, text: str) -> KernelSet:
        return self._configured(parse_manifest(text, self._path, self._history))

    def _configured(self, kernels: KernelSet) -> KernelSet:
        return kernels.configured(self._config) if self._config else kernels

    def _template(self, key: OperatorKey) -> Implementation | None:
        return template_of(key, self.kernels, self._catalog)

    def _without_template(self) -> list[OperatorKey]:
        generated = (key for key in self._keys if self.kernels.is_generated(key.provider))
        return [key for key in generated if not self._template(key)]

    def _has_files(self, provider: str) -> bool:
        """Otherwise generated/ is left alone, for it may be another manifest's."""
        families = self._catalog.families.values()
        return self.kernels.is_generated(provider) or any(renders(f, provider) for f in families)

    def _generated(self, kernels: KernelSet) -> seal.Reconciled:
        for each in kernels.registrations:
            # An older onnx than the manifest's would take the versions that it lacks out again.
            domain = schema_domain(each.key.domain)
            if domain in self._history.opsets and kernels.is_generated(each.key.provider):
                require_opset(self._history, domain, each.versions.start, each.location)
        folder, inputs = self._folders.generated, (kernels, self._history, self._catalog)
        if package := render_package(*inputs):
            self._require_importable(folder.resolve().name)
        wanted = collected([*package.items(), *render_backends(*inputs)])
        found = {
            name: text
            for name, text in read_folder(folder, wanted, seal.MARK).items()
            if name in wanted or not is_document(text)  # the docs folder may lie inside
        }
        rivals = {name for name in seal.owners(found) if is_rival(name, self._path, folder)}
        return seal.reconcile(folder, wanted, found, owner_name(self._path, folder), rivals)

    def _require_importable(self, name: str) -> None:
        if not name.isidentifier() or keyword.iskeyword(name):
            cause = f"`output` puts the kernels in {name!r}, which Python cannot import"
            mend = "Name the folder with letters, digits and underscores."
            raise InputError(cause, Location(str(self._path)), mend)

    def _scaffolds(self, kernels: KernelSet) -> tuple[list[Change], list[str]]:
        """The new files, and what the user is to do with them."""
        changes: list[Change] = []
        checklist: list[str] = []
        folder = self._templates
        for key in self._to_scaffold:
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
        for key, caution in left_out(kernels, self._history, self._catalog).items():
            if key not in self._to_scaffold:
                yield caution
        for path in files.abandoned:
            yield f"{path} is no longer generated, but it was edited, so it stays."
