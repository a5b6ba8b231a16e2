"""The commands that mend a finding, spelled so that they work when pasted."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gapfill import DEFAULT_MANIFEST
from gapfill.analysis.plan import Goal, Obstacle, plan_operator
from gapfill.analysis.subject import Subject, listed
from gapfill.analysis.support import Shortfall
from gapfill.core.kernels import KernelSet, OperatorKey, short_provider
from gapfill.core.ort.forms import PROVIDERS
from gapfill.core.steps import Step


@dataclass(frozen=True, slots=True)
class Mends:
    """`kernels` is the whole source, whichever of its providers are audited."""

    kernels: KernelSet
    config: str | None = None

    def fill(self, subject: Subject, to: int) -> str:
        """How to give every version up to `to` a kernel. The planner says what that takes."""
        key = subject.key
        if self.kernels.is_generated(key.provider) and subject.implementation is None:
            if subject.schemas[0].domain != key.domain:
                return "No template can fill it, so mend its `unimplemented` error."
            return f"Run {self._scaffold(subject)} for a kernel file to fill in."
        obstacles = _obstacles(subject, to, ())
        to_review = [each.step for each in obstacles if each.step and each.reviewable]
        if to_review:
            obstacles = _obstacles(subject, to, to_review)
        if obstacles:
            return f"It cannot be generated yet: {obstacles[0].cause}."
        action = self._action(key, to, to_review)
        if not to_review:
            return f"{action[0].upper()}{action[1:]}."
        return f"Once the kernel handles {listed(to_review)} (see {diff(to_review)}), {action}."

    def review(self, subject: Subject, unreviewed: Sequence[Step]) -> str:
        place = "the manifest" if self.kernels.kind == "manifest" else "a --config file"
        return (
            f"Check the kernel against {diff(unreviewed)}, then split the range "
            f"or list {listed(unreviewed)} under `reviewed` in {place}."
        )

    def add(self, key: OperatorKey) -> str:
        if self.kernels.is_generated(key.provider):
            return f"Run {self.generate(key)}."
        return "Write a kernel and register it."

    def implement(self, shortfall: Shortfall, subject: Subject | None) -> str:
        """The shortfall's mend, with its bare `generate` command given the options it needs."""
        if subject is None:
            return shortfall.mend
        command = self.generate(subject.key) if subject.implementation else self._scaffold(subject)
        return shortfall.mend.replace(f"`gapfill generate {subject.key.op}`", command)

    def generate(
        self, key: OperatorKey, to: int | None = None, reviewed: Iterable[Step] = ()
    ) -> str:
        words = ["gapfill", "generate", key.op]
        if to is not None:
            words += ["--to", str(to)]
        for step in reviewed:
            words += ["--reviewed", str(step)]
        source = self.kernels.source if self._is_editable else "."
        if source != DEFAULT_MANIFEST:
            words += ["--kernels", source]
        if self.kernels.providers != (self.kernels.generated_provider,):
            words += ["--provider", self._provider(key.provider)]
        if self.config:
            words += ["--config", self.config]
        return f"`{shlex.join(words)}`"

    @property
    def _is_editable(self) -> bool:
        return self.kernels.kind in ("manifest", "checkout")

    def _scaffold(self, subject: Subject) -> str:
        """It stops before any step that needs a review, since there is no kernel to review yet."""
        steps = [each.step for each in _obstacles(subject, subject.opset, ()) if each.step]
        return self.generate(subject.key, steps[0].new.version - 1 if steps else None)

    def _action(self, key: OperatorKey, to: int, reviewed: Sequence[Step]) -> str:
        if self._is_editable:
            return f"run {self.generate(key, to, reviewed)}"
        if key.provider in PROVIDERS.values():
            return f"run {self.generate(key, to, reviewed)} in an ONNX Runtime checkout"
        return "register those versions in the provider's source"

    def _provider(self, provider: str) -> str:
        short = short_provider(provider)
        namesakes = [name for name in self.kernels.providers if short_provider(name) == short]
        return short if len(namesakes) == 1 else provider


def diff(steps: Sequence[Step]) -> str:
    return f"`gapfill diff {steps[0].new.op} {steps[0].old.version} {steps[-1].new.version}`"


def _obstacles(subject: Subject, to: int, vouched: Iterable[Step]) -> tuple[Obstacle, ...]:
    reviewed = subject.reviewed.union(step.new.version for step in vouched)
    goal = Goal(to, subject.opset, reviewed)
    return plan_operator(
        subject.key, subject.registrations, subject.schemas, goal, subject.implementation
    ).obstacles
