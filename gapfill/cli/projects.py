"""The things that `generate` can edit. Each joins a source that reads to a target that renders."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from gapfill.analysis.plan import Plan
from gapfill.analysis.request import Request, Reviews
from gapfill.core.errors import InputError, Location
from gapfill.core.kernels import KernelSet
from gapfill.core.schemas import History
from gapfill.sources.selection import open_source
from gapfill.targets.outcome import Outcome


class Project(Protocol):
    kernels: KernelSet

    def provider(self, name: str) -> str:
        """The full name of the provider that `--provider` means."""

    def plan(self, request: Request) -> tuple[list[Plan], Reviews]:
        """`analysis.request.make_plans`, with whatever templates apply here."""

    def carry_out(self, plans: Sequence[Plan], reviews: Reviews) -> Outcome:
        """The changes that carry out plans which have no obstacle, and record the reviews."""


def open_project(
    source: str, history: History, config: Path | None, *, may_start: bool, force: bool
) -> Project:
    path = Path(source)
    if path.is_dir() or path.suffix.lower() not in (".yaml", ".yml"):
        kernels = open_source(source, history, config=config)
        if kernels.kind == "checkout":
            from gapfill.cli.checkout_project import CheckoutProject

            return CheckoutProject(kernels, history, config)
        if kernels.kind != "manifest":
            mend = "Edit a checkout, or a manifest that `gapfill import` writes from this."
            raise InputError("only describes kernels, and cannot be edited", Location(source), mend)
    from gapfill.cli.manifest_project import ManifestProject

    return ManifestProject(path, history, config, may_start=may_start, force=force)
