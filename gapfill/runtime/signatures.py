"""The values that generated registrations are written in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from gapfill.core.schemas import ONNX_DOMAIN, Default
from gapfill.core.versions import VersionRange, schema_version
from gapfill.runtime.errors import NoKernelError
from gapfill.runtime.plan import Plan
from gapfill.runtime.tensor import Tensor

# planner(plan, *device inputs in schema order, **host inputs, attributes and options by name)
Planner = Callable[..., Tensor | Sequence[Tensor | None]]


def by_version(planners: Mapping[int, Planner]) -> Planner:
    """One planner out of several, each of which serves from its version until the next."""

    def planner(plan: Plan, /, *inputs: Any, **keywords: Any) -> Tensor | Sequence[Tensor | None]:
        version = schema_version(planners, plan.version)
        if version is None:
            raise NoKernelError(f"its first planner is for version {min(planners)}")
        return planners[version](plan, *inputs, **keywords)

    return planner


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    type: str  # a type variable, or one type
    _: KW_ONLY
    optional: bool = False
    variadic: bool = False
    host: bool = False  # integers that steer the launch; the planner gets them as a tuple
    strided: bool = False  # the kernel follows the strides, so no contiguous copy is made


@dataclass(frozen=True, slots=True)
class Output:
    name: str
    type: str
    _: KW_ONLY
    optional: bool = False
    variadic: bool = False


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    type: str  # int, float, string, tensor, or their plurals
    default: Default = None
    _: KW_ONLY
    required: bool = False
    choices: Sequence[int | str] = ()


@dataclass(frozen=True, slots=True)
class Signature:
    inputs: Sequence[Input]
    outputs: Sequence[Output]
    attributes: Sequence[Attribute] = ()


@dataclass(frozen=True, slots=True)
class Registration:
    """A range of the manifest, as it applies to one of the schema versions that it matches."""

    range: str
    signature: Signature
    types: Mapping[str, Sequence[str]]
    _: KW_ONLY
    version: int | None = None  # that schema version, if the range does not start with it
    options: Sequence[str] = ()

    def serves(self, version: int) -> bool:
        versions = VersionRange.parse(self.range)
        return versions.matches(version) and version == (self.version or versions.start)


@dataclass(frozen=True, slots=True)
class Operator:
    name: str
    planner: Planner
    registrations: Sequence[Registration] = field(repr=False)
    _: KW_ONLY
    domain: str = ONNX_DOMAIN
    options: Sequence[str] = ()  # all that the planner has, whether or not a range registers them
    switches: Sequence[str] = ()
