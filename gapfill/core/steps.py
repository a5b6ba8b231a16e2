"""What changes from one schema version to the next, and whether a kernel may simply follow."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from gapfill.core.cosmetic import COSMETIC_STEPS, differ_only_by
from gapfill.core.elements import sorted_types
from gapfill.core.schemas import ONNX_DOMAIN, Attribute, Parameter, Schema

STEP_NAME = re.compile(r"(\w+)-([0-9]{1,10})")  # as users write one: Pad-19
_QUOTED = re.compile(r"""['"](\w+)['"]""")
_AS_CODE = re.compile(r"`(\w\w+)`")  # a single letter is a formula's index


class StepKind(StrEnum):
    TYPES = "types"  # only the allowed types grew: mechanical
    TEXT = "text"  # the prose changed, which may hide new behaviour: needs a review
    SIGNATURE = "signature"  # the interface changed: needs a review, and usually code


@dataclass(frozen=True)
class Step:
    """The step between two neighbouring schemas. It is named after the newer, as in `Pad-19`."""

    old: Schema
    new: Schema

    def __str__(self) -> str:
        return str(self.new)

    @cached_property
    def kind(self) -> StepKind:
        if self.signature_changes:
            return StepKind.SIGNATURE
        return StepKind.TEXT if self.prose_changes else StepKind.TYPES

    @property
    def needs_review(self) -> bool:
        return self.kind is not StepKind.TYPES and not self.is_cosmetic

    @property
    def is_cosmetic(self) -> bool:
        """Whether this is a `text` step all of whose edits are known to change no behaviour."""
        edits = COSMETIC_STEPS.get(str(self))
        return (
            edits is not None
            and self.new.domain == ONNX_DOMAIN
            and self.kind is StepKind.TEXT
            and all(differ_only_by(edits, *texts) for texts in self.prose_changes.values())
        )

    @cached_property
    def gained_types(self) -> Mapping[str, frozenset[str]]:
        """The types that each of the old schema's variables allows only in the new one."""
        return _type_difference(self.new, self.old)

    @property
    def lost_types(self) -> Mapping[str, frozenset[str]]:
        return _type_difference(self.old, self.new)

    @property
    def new_values(self) -> Mapping[str, tuple[str, ...]]:
        """The values that each string attribute's description newly quotes, such as Pad's `wrap`.

        Schemas list legal values only in prose, so this is a hint, and never grounds for a step.
        """
        new = self.new
        names = {*new.attributes, *(each.name for each in (*new.inputs, *new.outputs))}
        values = {}
        for name, attribute in new.attributes.items():
            before = self.old.attributes.get(name)
            earlier = re.findall(r"\w+", before.description if before else "")
            known = names.union(earlier, name.split("_"))
            # Where values are in quotes, backticks hold the variables of formulas.
            text = attribute.description
            quoted = dict.fromkeys(_QUOTED.findall(text) or _AS_CODE.findall(text))
            if attribute.type.startswith("string") and (
                added := [w for w in quoted if w not in known]
            ):
                values[name] = tuple(added)
        return values

    def ancestors(self, variable: str) -> tuple[str, ...]:
        """What typed, before the step, the inputs and outputs that `variable` types after it.

        A name alone does not tell: QuantizeLinear's T2 is its output at 21 and its scale at 23.
        """
        found = []
        for old, new in ((self.old.inputs, self.new.inputs), (self.old.outputs, self.new.outputs)):
            by_name = {parameter.name: parameter for parameter in old}
            renamed = len(old) == len(new)
            for index, parameter in enumerate(new):
                before = by_name.get(parameter.name, old[index] if renamed else None)
                if before and parameter.type == variable:
                    found.append(before.type)
        if not found and variable in self.old.types:
            return (variable,)
        return tuple(dict.fromkeys(found))

    @property
    def signature_changes(self) -> tuple[str, ...]:
        """One phrase for each change of the interface."""
        old, new = self.old, self.new
        changes = [
            *_attribute_changes(old.attributes, new.attributes),
            *_parameter_changes("input", old.inputs, new.inputs),
            *_parameter_changes("output", old.outputs, new.outputs),
            *(f"adds type variable {name}" for name in new.types if name not in old.types),
            *(f"removes type variable {name}" for name in old.types if name not in new.types),
            *(
                f"{name} no longer allows {', '.join(sorted_types(lost))}"
                for name, lost in self.lost_types.items()
            ),
        ]
        if old.deprecated != new.deprecated:
            changes.append("is deprecated" if new.deprecated else "is no longer deprecated")
        return tuple(changes)

    @property
    def prose_changes(self) -> Mapping[str, tuple[str, str]]:
        """The old and new text of each passage that differs in more than white space."""
        old, new = _passages(self.old), _passages(self.new)
        return {
            place: (text, new[place])
            for place, text in old.items()
            if place in new and text != new[place] and text.split() != new[place].split()
        }


def steps(schemas: Sequence[Schema]) -> Iterator[Step]:
    """The step from each schema to the next."""
    return map(Step, schemas, schemas[1:])


def _type_difference(one: Schema, other: Schema) -> dict[str, frozenset[str]]:
    shared = (name for name in one.types if name in other.types)
    return {name: only for name in shared if (only := one.types[name] - other.types[name])}


def _passages(schema: Schema) -> dict[str, str]:
    return {
        "description": schema.doc,
        **{f"attribute {a.name}": a.description for a in schema.attributes.values()},
        **{f"input {p.name}": p.description for p in schema.inputs},
        **{f"output {p.name}": p.description for p in schema.outputs},
    }


def _attribute_changes(old: Mapping[str, Attribute], new: Mapping[str, Attribute]) -> Iterator[str]:
    yield from (f"removes attribute {name}" for name in old if name not in new)
    for name, after in new.items():
        before = old.get(name)
        if before is None:
            default = "" if after.default is None else f" (default {after.default!r})"
            yield f"adds attribute {name}{default}"
            continue
        if before.type != after.type:
            yield f"attribute {name} changes from {before.type} to {after.type}"
        if before.required != after.required:
            yield f"attribute {name} becomes {'required' if after.required else 'optional'}"
        if before.default != after.default:
            yield f"the default of {name} changes from {before.default!r} to {after.default!r}"


def _parameter_changes(
    role: str, old: tuple[Parameter, ...], new: tuple[Parameter, ...]
) -> Iterator[str]:
    for before, after in zip(old, new, strict=False):
        if before.name != after.name:
            yield f"{role} {before.name} becomes {after.name}"
        if before.type != after.type:
            yield f"{role} {after.name} changes from {before.type} to {after.type}"
        if before.option != after.option:
            yield f"{role} {after.name} changes from {before.option} to {after.option}"
        if before.fewest != after.fewest:
            yield f"{role} {after.name} takes at least {after.fewest} values, not {before.fewest}"
        if before.homogeneous != after.homogeneous:
            rule = "must share one type" if after.homogeneous else "may differ in type"
            yield f"the values of {role} {after.name} {rule}"
    yield from (f"removes {role} {gone.name}" for gone in old[len(new) :])
    for added in new[len(old) :]:
        option = "" if added.option == "single" else f"{added.option} "
        yield f"adds {option}{role} {added.name}"
