"""The kernel set: what a runtime registers, whichever source it was read from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self

from gapfill.core.errors import Location
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.core.versions import VersionRange

MANIFEST_FORMAT = 1
CUPY_PROVIDER = "CuPyExecutionProvider"
# ONNX Runtime registers its channels-last forms of ONNX's operators in a domain of their own.
NHWC_DOMAIN = "com.ms.internal.nhwc"
CHANNELS_LAST = "channels_last"
OPTIONS = (CHANNELS_LAST,)
PRIORITIES = ("P1", "P2", "P3")
# A runtime turns a Constant node into an initializer, so it never looks for a kernel.
NEEDS_NO_KERNEL = frozenset(["Constant"])


def schema_domain(domain: str) -> str:
    """The domain whose schemas and opset apply to a registration in `domain`."""
    return ONNX_DOMAIN if domain == NHWC_DOMAIN else domain


def short_provider(provider: str) -> str:
    """`cuda` for CUDAExecutionProvider."""
    return provider.lower().removesuffix("executionprovider") or provider.lower()


def names_provider(name: str, provider: str) -> bool:
    """Whether `name` is the provider's, in full or in short: `cuda` for CUDAExecutionProvider."""
    return name.lower() in (provider.lower(), short_provider(provider))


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
    # False if the source could not work out every constraint. A variable that `types` leaves out
    # is then unknown, not unconstrained, and nothing may be concluded from its absence.
    types_known: bool = True


@dataclass(frozen=True, slots=True)
class Unread:
    """A registration that a source could not understand, wholly or in part."""

    location: Location
    cause: str
    words: frozenset[str] = frozenset()  # its identifiers, which may include its operator's name
    key: OperatorKey | None = None

    def concerns(self, key: OperatorKey) -> bool:
        return key == self.key or key.op in self.words


@dataclass(frozen=True, slots=True)
class Selector:
    """The operators that an ignore or a priority applies to. None stands for any."""

    op: str | None = None
    domain: str | None = None
    provider: str | None = None

    def matches(self, key: OperatorKey) -> bool:
        return (
            self.op in (None, key.op)
            and self.domain in (None, key.domain)
            and (self.provider is None or names_provider(self.provider, key.provider))
        )


@dataclass(frozen=True, slots=True)
class Ignore:
    """Findings that the user accepts, and why."""

    operators: Selector
    reason: str
    location: Location
    code: str | None = None
    versions: frozenset[int] | None = None  # with these, a newer gap is still reported

    def covers(self, key: OperatorKey, code: str, versions: Iterable[int]) -> bool:
        concerned = frozenset(versions)
        return (
            self.operators.matches(key)
            and self.code in (None, code)
            and (self.versions is None or (bool(concerned) and concerned <= self.versions))
        )


@dataclass(frozen=True, slots=True)
class Priority:
    """The user's own priority for some operators' gaps, one of `PRIORITIES`."""

    operators: Selector
    level: str


@dataclass(frozen=True, slots=True)
class Folders:
    """A manifest's folders, as paths from the working directory."""

    generated: Path
    docs: Path
    templates: Path | None = None  # overrides or adds to the built-in templates


@dataclass(frozen=True)
class KernelSet:
    """A source's registrations, with what the source and its user say about them."""

    source: str  # as the user named it
    registrations: tuple[Registration, ...]
    kind: Literal["manifest", "table", "dump", "installed", "checkout"] = "manifest"
    # The opset of each domain that the source pins or supports, where that is known.
    opsets: Mapping[str, int] = field(default_factory=dict)
    # The versions whose step the user says that the provider's code handles: 19 for Pad-19.
    reviews: Mapping[OperatorKey, frozenset[int]] = field(default_factory=dict)
    # The one provider whose kernels gapfill writes, since there is one generated package.
    generated_provider: str = CUPY_PROVIDER
    # Providers whose kernels are not gapfill's. No template says anything about them.
    implemented_elsewhere: frozenset[str] = frozenset()
    # What onnx does not define, and is no typo: whole domains, and (domain, operator) pairs.
    external_domains: frozenset[str] = frozenset()
    external_operators: frozenset[tuple[str, str]] = frozenset()
    ignores: tuple[Ignore, ...] = ()
    priorities: tuple[Priority, ...] = ()
    folders: Folders | None = None  # only a manifest has them
    pinned_onnx: str | None = None  # the onnx release that a checkout builds against
    unread: tuple[Unread, ...] = ()
    # A table's Parameters cells, by (domain, operator).
    signatures: Mapping[tuple[str, str], str] = field(default_factory=dict)

    def is_generated(self, provider: str) -> bool:
        """Whether the provider's kernels come from gapfill's templates."""
        return provider == self.generated_provider and provider not in self.implemented_elsewhere

    def full_name(self, name: str) -> str:
        """The provider that a file means by `name`, or `name` itself if this source has none."""
        if name in self.providers:
            return name
        return next((each for each in self.providers if names_provider(name, each)), name)

    def is_external(self, key: OperatorKey) -> bool:
        return (
            key.domain in self.external_domains or (key.domain, key.op) in self.external_operators
        )

    def priority(self, key: OperatorKey) -> str | None:
        """The priority that the user gives an operator. The last rule that matches it wins."""
        levels = [rule.level for rule in self.priorities if rule.operators.matches(key)]
        return levels[-1] if levels else None

    def configured(self, config: "KernelSet") -> Self:
        """These registrations, with what a `--config` file says about them added."""
        reviews = dict(self.reviews)
        for named, versions in config.reviews.items():
            key = named._replace(provider=self.full_name(named.provider))
            reviews[key] = versions.union(reviews.get(key, ()))
        return replace(
            self,
            opsets={**self.opsets, **config.opsets},
            reviews=reviews,
            implemented_elsewhere=self.implemented_elsewhere.union(
                map(self.full_name, config.implemented_elsewhere)
            ),
            external_domains=self.external_domains | config.external_domains,
            external_operators=self.external_operators | config.external_operators,
            ignores=self.ignores + config.ignores,
            priorities=self.priorities + config.priorities,
        )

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
