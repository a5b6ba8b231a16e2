"""Carries registrations' types over one step."""

from collections.abc import Sequence
from dataclasses import dataclass

from gapfill.core.elements import Types, narrowed
from gapfill.core.kernels import Registration
from gapfill.core.steps import Step


@dataclass(frozen=True, slots=True)
class Carried:
    """One registration's types after the step. With an empty variable, it has no successor."""

    types: Types
    gained: Types
    dropped: Types


def carry(
    registrations: Sequence[Registration], step: Step, handled: Types | None, gainable: Types
) -> list[Carried]:
    """Each registration keeps the types that the new schema allows and the kernel handles.

    `handled` is what a template handles at the new version. Of `gainable`, the types that the
    step introduces are added, each to the first registration that can take it without
    matching the same nodes as another.
    """
    inherited = [_inherited(registration.types, step) for registration in registrations]
    allowed = step.new.types if handled is None else handled
    kept = [narrowed(types, allowed) for types in inherited]
    _gain(kept, step, gainable)
    return [
        Carried(after, _minus(after, before), _minus(before, after))
        for before, after in zip(inherited, kept, strict=True)
    ]


def ancestor_of(name: str, step: Step) -> str | None:
    """What typed, before the step, the first input or output that `name` types after it."""
    ancestors = step.ancestors(name)
    return name if name in ancestors else next(iter(ancestors), None)


def _inherited(types: Types, step: Step) -> Types:
    """The types under the new schema's variables. Pow-12's new T1 starts from what T had."""
    # Runtimes also constrain names that no schema has. Those pass through.
    inherited = {
        name: listed
        for name, listed in types.items()
        if name not in step.old.types
        or (name in step.new.types and ancestor_of(name, step) == name)
    }
    for name in step.new.types:
        ancestor = ancestor_of(name, step)
        if name not in inherited and ancestor is not None and ancestor in types:
            inherited[name] = types[ancestor]
    return inherited


def _gain(all_types: list[dict[str, frozenset[str]]], step: Step, gainable: Types) -> None:
    survivors = [types for types in all_types if all(types.values())] or all_types
    for name, listed in gainable.items():
        ancestor = ancestor_of(name, step)
        introduced = listed - step.old.types.get(ancestor or "", frozenset())
        for types in survivors:
            if name not in types:
                continue
            grown = types | {name: types[name] | introduced}
            others = (other for other in survivors if other is not types)
            if all(overlap(types, other) or not overlap(grown, other) for other in others):
                types[name] = grown[name]


def overlap(one: Types, other: Types) -> bool:
    """Whether some node has types that both registrations take."""
    return all(listed & other[name] for name, listed in one.items() if name in other)


def _minus(one: Types, other: Types) -> Types:
    return {name: only for name, listed in one.items() if (only := listed - other[name])}
