"""The kernel set: what a runtime registers, whichever source it was read from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gapfill.core.errors import Location
from gapfill.core.versions import VersionRange

CUPY_PROVIDER = "CuPyExecutionProvider"


class OperatorKey(NamedTuple):
    """One provider's implementation of one operator. ONNX's own domain is spelled `ai.onnx`."""

    provider: str
    domain: str
    op: str


@dataclass(frozen=True, slots=True)
class Registration:
    """One kernel registration. A type variable that `types` leaves out is unconstrained."""

    key: OperatorKey
    versions: VersionRange
    types: Mapping[str, frozenset[str]]
    location: Location
    options: frozenset[str] = frozenset()  # further forms that it serves, such as channels_last


@dataclass(frozen=True)
class KernelSet:
    """A source's registrations, with what the source and its user say about them."""

    source: str  # as the user named it
    registrations: tuple[Registration, ...]
    # The opset of each domain that the source pins or supports, where that is known.
    opsets: Mapping[str, int] = field(default_factory=dict)
    # The versions whose step the user says that the provider's code handles: 19 for Pad-19.
    reviews: Mapping[OperatorKey, frozenset[int]] = field(default_factory=dict)
    # Providers whose kernels are not gapfill's. No template says anything about them.
    implemented_elsewhere: frozenset[str] = frozenset()

    @cached_property
    def operators(self) -> Mapping[OperatorKey, tuple[Registration, ...]]:
        """The registrations of each operator, by their first version."""
        grouped: dict[OperatorKey, list[Registration]] = {}
        for registration in self.registrations:
            grouped.setdefault(registration.key, []).append(registration)
        return {
            key: tuple(sorted(group, key=lambda registration: registration.versions.start))
            for key, group in grouped.items()
        }

    @cached_property
    def providers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key.provider for key in self.operators))
