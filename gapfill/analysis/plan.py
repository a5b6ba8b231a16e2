"""Plans how one operator's registrations reach an opset. Every target shares this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from gapfill.analysis.carry import Carried, ancestor_of, carry
from gapfill.analysis.support import Ground, ground, is_reviewable, supported
from gapfill.core.elements import Types, narrowed, shared_union, united
from gapfill.core.errors import Location
from gapfill.core.families import Implementation
from gapfill.core.kernels import OperatorKey, Registration
from gapfill.core.schemas import Schema
from gapfill.core.steps import Step
from gapfill.core.versions import VersionRange, schema_version


@dataclass(frozen=True, slots=True)
class Goal:
    """What the user asks for one operator."""

    to: int  # the opset to reach
    opset: int  # the audited opset, which decides whether the last range is open
    reviewed: frozenset[int] = frozenset()  # the versions whose steps the user vouches for
    merge: bool = False
    keep_types: bool = False
    # ONNX Runtime's own rules: the last range is always open, and a closed one never changes.
    ort_rules: bool = False
    scaffold: bool = False  # the user is yet to write the kernel, so every version is theirs to do


@dataclass(frozen=True, slots=True)
class Edit:
    """An existing registration, capped or, with `merge`, stretched."""

    old: Registration
    new: Registration


@dataclass(frozen=True, slots=True)
class Addition:
    """A new registration. `basis` is the existing one that it descends from, if there is one."""

    new: Registration
    basis: Registration | None


@dataclass(frozen=True, slots=True)
class Crossing:
    """A schema version that the plan fills, and what the step to it does to the types."""

    schema: Schema
    step: Step | None  # None for the first version of a new operator
    ground: Ground
    gained: Types = field(default_factory=dict)
    dropped: Types = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why an operator cannot be filled. `reviewable` means that `--reviewed STEP` removes it."""

    cause: str
    step: Step | None = None
    reviewable: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    """A plan with obstacles changes nothing, and one for an operator with no gap is empty."""

    key: OperatorKey
    missing: tuple[int, ...] = ()  # the schema versions, up to the goal, that have no kernel
    edits: tuple[Edit, ...] = ()
    additions: tuple[Addition, ...] = ()  # by first version, then in the order of their bases
    crossings: tuple[Crossing, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.edits or self.additions or self.obstacles)

    @property
    def newest(self) -> list[Registration]:
        """The edited and added registrations that serve the last version filled."""
        changed = [*(edit.new for edit in self.edits), *(each.new for each in self.additions)]
        return [each for each in changed if each.versions.matches(self.missing[-1])]

    def applied_to(self, registrations: Sequence[Registration]) -> list[Registration]:
        """The operator's registrations afterwards, given those that the plan was made from."""
        edited = {id(edit.old): edit.new for edit in self.edits}
        result = [edited.get(id(registration), registration) for registration in registrations]
        result += (addition.new for addition in self.additions)
        return sorted(result, key=lambda registration: registration.versions.start)


def plan_operator(
    key: OperatorKey,
    registrations: Sequence[Registration],
    schemas: Sequence[Schema],
    goal: Goal,
    implementation: Implementation | None = None,
) -> Plan:
    """Give each schema version from the first registered one up to `goal.to` a range.

    `implementation` is the template that the kernel is generated from. Without one, only
    `goal.reviewed` crosses a step that needs a review, and no type is ever added.
    """
    return _Planner(key, registrations, schemas, goal, implementation).plan()


@dataclass(slots=True)
class _Draft:
    """A registration while the plan takes shape."""

    current: Registration
    basis: Registration | None
    is_new: bool

    @property
    def was_closed(self) -> bool:
        return not self.is_new and self.basis is not None and not self.basis.versions.is_open


class _Planner:
    def __init__(
        self,
        key: OperatorKey,
        registrations: Sequence[Registration],
        schemas: Sequence[Schema],
        goal: Goal,
        implementation: Implementation | None,
    ) -> None:
        self.key, self.schemas, self.goal, self.implementation = key, schemas, goal, implementation
        self.versions = [schema.version for schema in schemas]
        self.served = supported(implementation, schemas, goal.reviewed) if implementation else None
        self.drafts = [_Draft(each, each, is_new=False) for each in registrations]

    def plan(self) -> Plan:
        live = [schema for schema in self.schemas if not schema.deprecated]
        if not self.drafts and self.served:
            return self._plan_new(live, self.served)
        if not self.drafts and self.goal.scaffold:
            return self._plan_scaffold(live)
        if not self.drafts:
            return Plan(self.key, obstacles=(Obstacle("there is no registration to extend"),))
        first = min(draft.current.versions.start for draft in self.drafts)
        missing = [s for s in live if first <= s.version <= self.goal.to and not self._serving(s)]
        # GroupNormalization-18 is deprecated, but its kernel is what version 21 starts from.
        bases = [schema for schema in self.schemas if self._serving(schema)]
        if not bases or (missing and missing[0].version < bases[0].version):
            return Plan(self.key, _numbers(missing), obstacles=tuple(self._without_basis(live)))
        if bases[0].deprecated:
            live = sorted([bases[0], *live], key=lambda schema: schema.version)
        if obstacles := tuple(self._obstacles(missing, live)):
            return Plan(self.key, _numbers(missing), obstacles=obstacles)
        self._cap_overtaken(live)
        crossings = []
        for schema in missing:
            previous = live[live.index(schema) - 1]
            crossings.append(self._fill(previous, schema))
            if not self._serving(schema):
                obstacle = Obstacle(f"{schema} takes none of the types registered for {previous}")
                return Plan(self.key, _numbers(missing), obstacles=(obstacle,))
        return self._finish(missing, crossings)

    def _plan_new(self, live: Sequence[Schema], served: dict[int, Types]) -> Plan:
        assert self.implementation
        missing = [schema for schema in live if min(served) <= schema.version <= self.goal.to]
        if not missing:
            return self._too_early(min(served))
        first = missing[0]
        registration = Registration(
            self.key,
            self._range(first.version),
            {} if self.implementation.owned else served[first.version],
            Location(""),
            self.implementation.options,
        )
        self.drafts.append(_Draft(registration, None, is_new=True))
        rest = self.plan()
        crossings = () if rest.obstacles else (Crossing(first, None, Ground.TEMPLATE),)
        return replace(rest, missing=_numbers(missing), crossings=crossings + rest.crossings)

    def _plan_scaffold(self, live: Sequence[Schema]) -> Plan:
        """No types are listed, so that the user's family.yaml is the one place that has them."""
        missing = [schema for schema in live if schema.version <= self.goal.to]
        if not missing:
            return self._too_early(self.versions[0])
        ranges = (self._range(schema.version) for schema in missing)
        new = (Registration(self.key, versions, {}, Location("")) for versions in ranges)
        return Plan(self.key, _numbers(missing), additions=tuple(Addition(r, None) for r in new))

    def _too_early(self, first: int) -> Plan:
        cause = f"its first version is {first}, which is after opset {self.goal.to}"
        return Plan(self.key, obstacles=(Obstacle(cause),))

    def _without_basis(self, live: Sequence[Schema]) -> Iterator[Obstacle]:
        if any(schema.version <= self.goal.to for schema in live):
            first = min((draft.current.versions for draft in self.drafts), key=lambda v: v.start)
            known = ", ".join(map(str, self.versions))
            cause = f"the range {first} matches none of its versions ({known})"
            yield Obstacle(f"{cause}, so register the one that the kernel implements by hand")

    def _obstacles(self, missing: Sequence[Schema], live: Sequence[Schema]) -> Iterator[Obstacle]:
        blocked = False
        for schema in missing:
            previous = live[live.index(schema) - 1]
            step = Step(previous, schema)
            if ground(step, self.goal.reviewed, self.implementation) is None:
                blocked = True
                if is_reviewable(step, self.implementation):
                    yield Obstacle(f"{step} needs a review", step, reviewable=True)
                else:
                    yield Obstacle(f"{step} changes the signature, and the template is older", step)
            elif not blocked and self.served is not None and schema.version not in self.served:
                blocked = True
                yield Obstacle(f"the kernel does not implement {previous}, which {schema} extends")

    def _serving(self, schema: Schema) -> list[_Draft]:
        return [draft for draft in self.drafts if draft.current.versions.matches(schema.version)]

    def _next(self, version: int) -> int | None:
        return next((later for later in self.versions if later > version), None)

    def _range(self, version: int) -> VersionRange:
        following = self._next(version)
        if following is None or version == schema_version(self.versions, self._horizon):
            return VersionRange(version, None)
        return VersionRange(version, following - 1)

    @property
    def _horizon(self) -> int:
        """The opset whose newest version is left open. Past the audited one, only onnx's newest."""
        goal = self.goal
        if goal.ort_rules:
            return max([goal.to, *(draft.current.versions.start for draft in self.drafts)])
        passes_pin = any(goal.opset < version <= goal.to for version in self.versions)
        return self.versions[-1] if passes_pin else goal.opset

    def _cap_overtaken(self, live: Sequence[Schema]) -> None:
        """Cap each open range whose successor has no kernel. One that has is legal as it is."""
        reach = self.goal.to if self.goal.ort_rules else max(self.goal.opset, self.goal.to)
        for schema, successor in pairwise(live):
            if successor.version > reach or self._serving(successor):
                continue
            # A range that starts between two versions serves none, but fails ORT's validator.
            last = successor.version - 1 if self.goal.ort_rules else schema.version
            for draft in self.drafts:
                versions = draft.current.versions
                if versions.is_open and schema.version <= versions.start <= last:
                    capped = replace(versions, end=self._range(schema.version).end)
                    draft.current = replace(draft.current, versions=capped)

    def _fill(self, previous: Schema, schema: Schema) -> Crossing:
        step = Step(previous, schema)
        bases = self._serving(previous)
        versions = self._range(schema.version)
        handled = None if self.served is None else self.served[schema.version]
        registrations = [self._spelled_out(draft.current, step) for draft in bases]
        carried = carry(registrations, step, handled, self._gainable(schema))
        merges = (
            self.goal.merge
            and not step.needs_review
            and not (self.goal.ort_rules and any(draft.was_closed for draft in bases))
            and not versions.is_open  # an open range serves one version only
            and self._next(previous.version) == schema.version
            and not any(each.dropped for each in carried)
            and all(
                d.current.types.keys() == c.types.keys()
                for d, c in zip(bases, carried, strict=True)
            )
        )
        for draft, each in zip(bases, carried, strict=True):
            if merges:
                stretched = replace(draft.current.versions, end=versions.end)
                draft.current = replace(draft.current, versions=stretched, types=each.types)
            elif all(each.types.values()):
                new = self._successor(draft.current, versions, each)
                self.drafts.append(_Draft(new, draft.basis, is_new=True))
        reason = ground(step, self.goal.reviewed, self.implementation)
        assert reason
        gained = united(
            {**each.gained, **self._implied_gains(replace(basis, types=each.types), step)}
            for basis, each in zip(registrations, carried, strict=True)
        )
        return Crossing(schema, step, reason, gained, united(each.dropped for each in carried))

    def _gainable(self, schema: Schema) -> Types:
        """What the template handles, but in a hole nothing that the next range would lose again."""
        if self.served is None or self.goal.keep_types:
            return {}
        gainable = self.served[schema.version]
        later = (each for each in self.schemas if each.version > schema.version)
        if following := next(filter(self._serving, later), None):
            kept = shared_union([draft.current.types for draft in self._serving(following)])
            for name, listed in kept.items():
                ancestor = ancestor_of(name, Step(schema, following)) or name
                gainable = narrowed(gainable, {ancestor: listed})
        return gainable

    def _spelled_out(self, registration: Registration, step: Step) -> Registration:
        """A variable that is left out gains types by itself, so to keep them it must list them."""
        before = self._handled(step.old)
        if not (self.goal.keep_types and before):
            return registration
        growing = self._implied_gains(registration, step)
        return replace(
            registration, types={**registration.types, **{n: before[n] for n in growing}}
        )

    def _handled(self, schema: Schema) -> Types:
        """What a variable that is left out stands for."""
        return schema.types if self.served is None else self.served.get(schema.version, {})

    def _implied_gains(self, registration: Registration, step: Step) -> dict[str, frozenset[str]]:
        """What the step adds to the variables that the registration leaves unconstrained."""
        types = registration.types
        handled = self._handled(step.new) if registration.types_known else {}
        return {
            name: new
            for name, listed in step.gained_types.items()
            if name not in types and (new := listed & handled.get(name, frozenset()))
        }

    def _successor(
        self, basis: Registration, versions: VersionRange, carried: Carried
    ) -> Registration:
        options = basis.options
        if self.implementation:
            options &= self.implementation.options
        return replace(basis, versions=versions, types=carried.types, options=options)

    def _finish(self, missing: Sequence[Schema], crossings: Sequence[Crossing]) -> Plan:
        edits = tuple(
            Edit(draft.basis, draft.current)
            for draft in self.drafts
            if draft.basis and not draft.is_new and draft.current != draft.basis
        )
        additions = tuple(Addition(d.current, d.basis) for d in self.drafts if d.is_new)
        return Plan(self.key, _numbers(missing), edits, additions, tuple(crossings))


def _numbers(schemas: Sequence[Schema]) -> tuple[int, ...]:
    return tuple(schema.version for schema in schemas)
