"""An ONNX Runtime checkout, as something that `generate` edits."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gapfill.analysis.plan import Plan
from gapfill.analysis.request import Request, Reviews, make_plans, select
from gapfill.cli.options import tell
from gapfill.core.changes import Change
from gapfill.core.kernels import KernelSet
from gapfill.core.schemas import ONNX_DOMAIN, History
from gapfill.sources.checkout import scan_checkout
from gapfill.sources.checkout.surroundings import read_surroundings
from gapfill.sources.checkout.tree import Tree
from gapfill.sources.files import read_exact
from gapfill.sources.manifest import read_config
from gapfill.sources.node_cases import read_node_cases
from gapfill.sources.selection import cautions, find_provider
from gapfill.targets.manifest.edit import record_reviews
from gapfill.targets.ort.fill import fill
from gapfill.targets.outcome import Outcome

_MANY = 5  # operators, from which a run is long enough to say what it is doing


class CheckoutProject:
    def __init__(self, kernels: KernelSet, history: History, config: Path | None) -> None:
        self.kernels = kernels
        self._history, self._config = history, config
        self._tree = Tree(Path(kernels.source))
        self._checkout = scan_checkout(self._tree)

    def provider(self, name: str) -> str:
        return find_provider(name, self.kernels.providers)

    def plan(self, request: Request) -> tuple[list[Plan], Reviews]:
        kernels, newest = self.kernels, self._history.opsets
        if request.to is not None:  # then a pin beyond the installed onnx hides nothing asked for
            known = {d: min(opset, newest.get(d, opset)) for d, opset in kernels.opsets.items()}
            kernels = replace(kernels, opsets=known)
        keys = select(request, kernels, self._history)
        # No template says anything about ONNX Runtime's kernels.
        return make_plans(request, keys, kernels, self._history, lambda key: None)

    def carry_out(self, plans: Sequence[Plan], reviews: Reviews) -> Outcome:
        outcome = self._fill(plans) if plans else Outcome(())
        kept = {key: versions for key, versions in reviews.items() if key not in outcome.refused}
        return replace(
            outcome,
            changes=(*outcome.changes, *self._record(kept)),
            warnings=tuple(self._warnings(plans)),
        )

    def _fill(self, plans: Sequence[Plan]) -> Outcome:
        ops = {plan.key.op for plan in plans}
        shows_progress = len(ops) >= _MANY and sys.stderr.isatty()
        if shows_progress:
            tell(f"Building ONNX's node tests of {len(ops)} operators...")
        cases = read_node_cases(ops)
        if shows_progress:
            tell("Rewriting and checking their registrations...")
        keys = [plan.key for plan in plans]
        around = read_surroundings(self._tree, self._checkout, keys, self._history)
        return fill(self._checkout, around, self.kernels, plans, cases, self._history)

    def _record(self, reviews: Reviews) -> Iterator[Change]:
        if self._config and reviews and (text := read_exact(self._config)) is not None:
            recorded = read_config(self._config, self._history)
            yield Change(self._config, text, record_reviews(text, recorded, reviews))

    def _warnings(self, plans: Sequence[Plan]) -> Iterator[str]:
        yield from cautions(self.kernels, self._history)
        pinned = self.kernels.opsets.get(ONNX_DOMAIN)
        if pinned and any(version > pinned for plan in plans for version in plan.missing):
            yield (
                f"The checkout's own onnx ends at opset {pinned}. No model or test can use a later "
                "range until cmake/deps.txt pins a newer one."
            )
