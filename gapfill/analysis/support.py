"""What a template really implements, and so what a manifest may register for it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from gapfill.core.elements import Types, narrowed, sorted_types, united
from gapfill.core.families import Catalog, Implementation
from gapfill.core.kernels import CHANNELS_LAST, NHWC_DOMAIN, KernelSet, OperatorKey, Registration
from gapfill.core.schemas import History, Schema
from gapfill.core.steps import Step, StepKind
from gapfill.core.versions import VersionRange


class Ground(StrEnum):
    """Why a kernel may be carried over a step."""

    MECHANICAL = "mechanical"
    TEMPLATE = "implemented by the template"
    REVIEWED = "reviewed"


def template_of(key: OperatorKey, kernels: KernelSet, catalog: Catalog) -> Implementation | None:
    """The template that a kernel is generated from. None speaks for another provider's kernel."""
    if not kernels.is_generated(key.provider):
        return None
    return catalog.implementation(key.domain, key.op)


def ground(
    step: Step, reviewed: Collection[int], implementation: Implementation | None
) -> Ground | None:
    """The rule for reviews. `implementation` is None for a kernel that is no template's."""
    if not step.needs_review:
        return Ground.MECHANICAL
    if implementation and step.new.version in implementation.versions:
        return Ground.TEMPLATE
    if step.new.version in reviewed and is_reviewable(step, implementation):
        return Ground.REVIEWED
    return None


def is_reviewable(step: Step, implementation: Implementation | None) -> bool:
    """No user can vouch that a built-in kernel handles a signature which it has never seen."""
    return implementation is None or implementation.owned or step.kind is not StepKind.SIGNATURE


def supported(
    implementation: Implementation, schemas: Sequence[Schema], reviewed: Collection[int]
) -> dict[int, Types]:
    """The versions that a template serves, each with the types that it handles there.

    A version that the template does not list is served if the one before it is and the step may
    be crossed. It gets no type that the template's author never saw the operator take, unless the
    user lists that type for a kernel of their own.
    """
    versions: dict[int, Types] = {}
    seen: dict[str, frozenset[str]] = {}
    for previous, schema in zip([None, *schemas], schemas, strict=False):
        types = implementation.types(schema)
        if schema.version in implementation.versions:
            seen = united([seen, types])
        elif (
            previous
            and previous.version in versions
            and ground(Step(previous, schema), reviewed, implementation)
        ):
            vouched = implementation.limits if implementation.owned else {}
            types = {
                name: listed if name in vouched else listed & seen.get(name, listed)
                for name, listed in types.items()
            }
        else:
            continue
        versions[schema.version] = types
    return {
        schema.version: versions[schema.version]
        for schema in schemas
        if schema.version in versions
        and not schema.deprecated
        and all(versions[schema.version].values())
    }


@dataclass(frozen=True, slots=True)
class Shortfall:
    """Something that a registration claims and no kernel does."""

    registration: Registration
    versions: tuple[int, ...]  # the schema versions concerned
    cause: str
    mend: str


def implemented(
    kernels: KernelSet, history: History, catalog: Catalog
) -> tuple[KernelSet, tuple[Shortfall, ...]]:
    """The kernel set cut down to what is really there, and what was cut.

    Only the former may reach generated/, the table or a model check. Registrations of providers
    that are implemented elsewhere are taken at their word. In the others, every type variable is
    spelled out, since one left out means only the types that the template handles.
    """
    kept: list[Registration] = []
    shortfalls: list[Shortfall] = []
    for key, registrations in kernels.operators.items():
        if not kernels.is_generated(key.provider):
            kept += registrations
            continue
        schemas = history.schemas(key.domain, key.op)
        implementation = catalog.implementation(key.domain, key.op)
        if implementation is None:
            cause = f"{key.op} has no implemented kernel"
            mend = _mend_without_template(key, schemas)
            shortfalls += (
                Shortfall(registration, _versions(_matched(registration, schemas)), cause, mend)
                for registration in registrations
            )
            continue
        served = supported(implementation, schemas, kernels.reviews.get(key, ()))
        for registration in registrations:
            shortfalls += _shortfalls(registration, schemas, implementation, served, catalog)
            options = registration.options & implementation.options
            kept += _served_runs(replace(registration, options=options), schemas, served)
    return replace(kernels, registrations=tuple(kept)), tuple(shortfalls)


def _mend_without_template(key: OperatorKey, schemas: Sequence[Schema]) -> str:
    if schemas:
        return f"Run `gapfill generate {key.op}` for a kernel file to fill in."
    if key.domain == NHWC_DOMAIN:
        return f"A generated kernel offers that form as `options: [{CHANNELS_LAST}]` in ai.onnx."
    return "Only ONNX's operators are generated: move it to a provider implemented elsewhere."


def registered_schemas(registrations: Sequence[Registration], history: History) -> list[Schema]:
    """The current schemas that one operator's registrations match, oldest first."""
    key = registrations[0].key
    schemas = history.schemas(key.domain, key.op)
    return [each for each in schemas if any(_matched(r, [each]) for r in registrations)]


def _matched(registration: Registration, schemas: Sequence[Schema]) -> list[Schema]:
    matches = registration.versions.matches
    return [schema for schema in schemas if matches(schema.version) and not schema.deprecated]


def _versions(schemas: Sequence[Schema]) -> tuple[int, ...]:
    return tuple(schema.version for schema in schemas)


def _shortfalls(
    registration: Registration,
    schemas: Sequence[Schema],
    implementation: Implementation,
    served: Mapping[int, Types],
    catalog: Catalog,
) -> Iterator[Shortfall]:
    op = registration.key.op
    matched = _matched(registration, schemas)
    if lacking := [schema for schema in matched if schema.version not in served]:
        cause = f"the kernel does not implement {', '.join(map(str, lacking))}"
        mend = f"Remove that from the range, and `gapfill generate {op}` says what it takes."
        if implementation.owned:
            spec = catalog.roots[0] / implementation.family / "family.yaml"
            mend = f"Write it, list it under `versions` in {spec}, and run `gapfill generate {op}`."
            if all(schema.version in implementation.versions for schema in lacking):
                mend = f"It takes none of the `types` in {spec}: add one for each type variable."
        yield Shortfall(registration, _versions(lacking), cause, mend)
    matched = [schema for schema in matched if schema.version in served]
    for name, listed in registration.types.items():
        # A type that the schema forbids is another matter: no valid model can ask for it.
        unhandled = {
            schema.version: (listed & schema.types[name]) - served[schema.version][name]
            for schema in matched
            if name in schema.types
        }
        if types := frozenset().union(*unhandled.values()):
            cause = f"the kernel of {op} does not handle {name} = {', '.join(sorted_types(types))}"
            versions = tuple(version for version, lost in unhandled.items() if lost)
            yield Shortfall(registration, versions, cause, "Remove that from `types`.")
    for option in sorted(registration.options - implementation.options):
        cause = f"the kernel of {op} has no {option} form"
        yield Shortfall(registration, _versions(matched), cause, "Remove that from `options`.")


def _served_runs(
    registration: Registration, schemas: Sequence[Schema], served: Mapping[int, Types]
) -> Iterator[Registration]:
    """One registration for each unbroken run of versions that the template serves alike."""
    runs: list[list[Schema]] = [[]]
    matched = _matched(registration, schemas)
    for schema in matched:
        handled = served.get(schema.version)
        if handled is not None and all(narrowed(handled, registration.types).values()):
            runs[-1].append(schema)
        else:
            runs.append([])
    for run in filter(None, runs):
        start, end = registration.versions.start, registration.versions.end
        if run[0] is not matched[0]:
            start = run[0].version
        if run[-1] is not matched[-1]:
            end = next(s.version for s in schemas if s.version > run[-1].version) - 1
        types = united(narrowed(served[schema.version], registration.types) for schema in run)
        yield replace(registration, versions=VersionRange(start, end), types=types)
