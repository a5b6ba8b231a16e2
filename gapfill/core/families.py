"""Template families: which operators, versions and types a folder of templates implements."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    folder: Path
    uses: tuple[str, ...]  # the families whose files its own import or include
    operators: tuple[Implementation, ...]


@dataclass(frozen=True, slots=True)
class Catalog:
    """Every family that a project can generate from."""

    families: Mapping[str, Family]

    def implementation(self, domain: str, op: str) -> Implementation | None:
        for family in self.families.values():
            for candidate in family.operators:
                if (candidate.domain, candidate.op) == (domain, op):
                    return candidate
        return None
