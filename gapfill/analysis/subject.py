"""One provider's operator, with all that the audit's checks need to know about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gapfill.analysis.support import Ground, ground
from gapfill.core.elements import Types, sorted_types
from gapfill.core.families import Implementation
from gapfill.core.findings import Finding, Severity, Triage
from gapfill.core.kernels import NEEDS_NO_KERNEL, OperatorKey, Registration
from gapfill.core.schemas import Schema
from gapfill.core.steps import Step
from gapfill.core.versions import VersionRange


@dataclass(frozen=True)
class Subject:
    key: OperatorKey
    registrations: Sequence[Registration]  # by first version
    schemas: Sequence[Schema]  # all that onnx has, even beyond the opset
    opset: int
    reviewed: frozenset[int] = frozenset()
    implementation: Implementation | None = None  # the template that it is generated from

    @cached_property
    def live(self) -> list[Schema]:
        """The schemas that a valid model can use."""
        return [schema for schema in self.schemas if not schema.deprecated]

    @cached_property
    def audited(self) -> list[Schema]:
        return [schema for schema in self.live if schema.version <= self.opset]

    @cached_property
    def ranges(self) -> Mapping[VersionRange, Sequence[Registration]]:
        """A runtime registers a range once for each type. Findings speak of the range."""
        ranges: dict[VersionRange, list[Registration]] = {}
        for registration in self.registrations:
            ranges.setdefault(registration.versions, []).append(registration)
        return ranges

    @cached_property
    def serving(self) -> Mapping[int, Sequence[Registration]]:
        """The registrations that match each schema version."""
        return {
            schema.version: [
                registration
                for versions, group in self.ranges.items()
                if versions.matches(schema.version)
                for registration in group
            ]
            for schema in self.schemas
        }

    @cached_property
    def gaps(self) -> list[Schema]:
        """The schemas with no kernel from the first registration on, even beyond the opset."""
        if self.key.op in NEEDS_NO_KERNEL:
            return []
        first = self.registrations[0].versions.start
        return [s for s in self.live if s.version >= first and not self.serving[s.version]]

    def is_idle(self, versions: VersionRange) -> bool:
        """Whether the range matches no schema version at all."""
        return not any(versions.matches(schema.version) for schema in self.schemas)

    def ground(self, step: Step) -> Ground | None:
        return ground(step, self.reviewed, self.implementation)

    def finding(
        self,
        code: str,
        severity: Severity,
        registration: Registration,
        schemas: Iterable[Schema],
        message: str,
        mend: str = "",
        *,
        triage: Triage | None = None,
        details: Iterable[str] = (),
    ) -> Finding:
        return Finding(
            code,
            severity,
            self.key,
            tuple(schema.version for schema in schemas),
            message,
            registration.location,
            mend,
            triage,
            tuple(details),
            tuple(sorted(registration.options)),
        )


def named(registration: Registration) -> str:
    """`Pad 18+`, or `Conv 11+ (channels_last)`."""
    options = f" ({', '.join(sorted(registration.options))})" if registration.options else ""
    return f"{registration.key.op} {registration.versions}{options}"


def listed(items: Iterable[object]) -> str:
    """`19, 21 and 23`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def versions_have(schemas: Sequence[Schema]) -> str:
    """`version 19 has`, or `versions 19 and 21 have`."""
    numbers = listed(schema.version for schema in schemas)
    return f"version {numbers} has" if len(schemas) == 1 else f"versions {numbers} have"


def spelled(types: Types) -> str:
    return "; ".join(
        f"{name} = {', '.join(sorted_types(listed))}" for name, listed in types.items() if listed
    )


def type_details(types: Types) -> list[str]:
    return [f"{name}={each}" for name, listed in types.items() for each in sorted_types(listed)]
