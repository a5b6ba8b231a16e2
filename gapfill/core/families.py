"""Template families: which operators, versions and types a folder of templates implements."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from gapfill.core.elements import ELEMENTS
from gapfill.core.schemas import Schema


@dataclass(frozen=True, slots=True)
class Implementation:
    """One operator of a family."""

    family: str
    domain: str
    op: str
    # The schema versions whose steps the template's author has read and implemented.
    versions: frozenset[int]
    # The function that plans the kernel, as `module.function` under generated/kernels.
    planner: str
    # The types that the kernel handles, by type variable. Any other takes every fixed-size type.
    limits: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # Inputs whose values steer the launch, such as Pad's `pads`, and so are read on the host.
    host_inputs: frozenset[str] = frozenset()
    # Inputs that the kernel reads through their strides. The others are made contiguous first.
    strided_inputs: frozenset[str] = frozenset()
    # The legal values of an attribute, each with the version that brought it.
    choices: Mapping[str, Mapping[str | int, int]] = field(default_factory=dict)
    # Forms that a registration may offer beside ONNX's own, such as channels_last.
    options: frozenset[str] = frozenset()
    # Switches that a caller may always turn on, such as tf32.
    switches: frozenset[str] = frozenset()
    # Whatever else the family's own templates want to know about the operator.
    data: Mapping[str, Any] = field(default_factory=dict)
    # Whether the kernel is the user's own code, which a review can carry over any step.
    owned: bool = False

    def types(self, schema: Schema) -> dict[str, frozenset[str]]:
        """The types that both the schema allows and the kernel handles, by type variable."""
        return {
            name: allowed.intersection(self.limits.get(name, ELEMENTS))
            for name, allowed in schema.types.items()
        }


@dataclass(frozen=True, slots=True)
class Family:
    """A folder of templates. Its operators share one kernel source."""

    name: str
    files: tuple[str, ...]  # by their paths in the folder, which are also their paths when written
    uses: tuple[str, ...]  # the families whose files its own import or include
    operators: tuple[Implementation, ...]
    # For a backend in another language: the providers whose registrations its templates render.
    providers: tuple[str, ...] = ()
    comment: str | None = None  # what starts a comment in its files, if their suffix does not say


@dataclass(frozen=True)
class Catalog:
    """Every family that a project can generate from."""

    families: Mapping[str, Family]
    roots: tuple[Path, ...] = ()  # the folders of families: the first that has a file wins

    def implementation(self, domain: str, op: str) -> Implementation | None:
        return self._by_operator.get((domain, op))

    @cached_property
    def _by_operator(self) -> dict[tuple[str, str], Implementation]:
        """The user's own kernel wins over a built-in one."""
        every = (each for family in self.families.values() for each in family.operators)
        return {(each.domain, each.op): each for each in sorted(every, key=lambda each: each.owned)}
