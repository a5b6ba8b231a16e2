"""Whether another version of an operator can express a call, and the call that it would be."""

import re
from dataclasses import replace

from gapfill.core.models import Argument, Call, Setting
from gapfill.core.schemas import Default, Parameter, Schema

# What versions from before an attribute do, where that is not the attribute's default.
_EARLIER_BEHAVIOUR: dict[tuple[str, str], Default] = {
    ("RoiAlign", "coordinate_transformation_mode"): "output_half_pixel",
    ("Resize", "coordinate_transformation_mode"): "asymmetric",
    ("Resize", "nearest_mode"): "floor",
}
# Inputs that were once attributes of another name.
_FORMER_NAMES = {"constant_value": "value", "pads": "paddings"}
# Limits that schemas state only in prose: the version that lifts one, the positions of the inputs
# concerned, and the one rank that those had to have before it.
_EARLIER_RANKS = {
    "GridSample": (20, (0, 1), 4),
    "QuantizeLinear": (13, (1, 2), 0),
    "DequantizeLinear": (13, (1, 2), 0),
}
_BROADCASTS_FROM = dict.fromkeys(("Max", "Mean", "Min", "Sum"), 8)


def convert(call: Call, old: Schema, new: Schema) -> Call | str:
    """The call under the schema `new`, or a phrase that says why there is none."""
    if new.deprecated:
        return f"{new} is deprecated"
    if new is old:
        return call
    if new.version < old.version and (lack := _lacking_setting(call, old, new)):
        return f"{new} has no {lack}"
    if limit := _broken_rank_limit(call, old, new):
        return f"{new} {limit}"
    inputs = _rearranged(call.inputs, old.inputs, new.inputs, new)
    outputs = _rearranged(call.outputs, old.outputs, new.outputs, new)
    if isinstance(inputs, str):
        return f"{new} has no input {inputs}"
    if isinstance(outputs, str):
        return f"{new} has no output {outputs}"
    settings = tuple(setting for setting in call.settings if setting.name in new.attributes)
    shapes = call.shapes if inputs == call.inputs else ()
    converted = replace(call, inputs=inputs, outputs=outputs, settings=settings, shapes=shapes)

    bound: dict[str, str] = {}
    for parameter, (given, _) in converted.arguments(new):
        if given is None or parameter.type not in new.types:
            continue
        if given not in new.types[parameter.type]:
            return f"{new} does not allow {given}"
        if bound.setdefault(parameter.type, given) != given and not call.has_subgraphs:
            return f"{new} does not mix {bound[parameter.type]} and {given}"
    return converted


def _lacking_setting(call: Call, old: Schema, new: Schema) -> str | None:
    """Only an older version can lack one: ONNX turns attributes into inputs, but drops no use."""
    given = {setting.name: setting for setting in call.settings}
    for name, attribute in old.attributes.items():
        value = given[name].value if name in given else attribute.default
        if name in new.attributes:
            if _is_new_choice(name, value, old, new):
                return f"{name}={value}"
        elif (earlier := _EARLIER_BEHAVIOUR.get((call.op, name))) is not None:
            if value != earlier:
                return f"{name}={value}"
        elif name in given and not _is_implied(given[name], attribute.default):
            return f"attribute {name}"
    return None


def _broken_rank_limit(call: Call, old: Schema, new: Schema) -> str | None:
    """A rank that cannot be inferred breaks none."""
    ranks = {index: len(shape) for index, shape in enumerate(call.shapes) if shape is not None}
    lifted, positions, only = _EARLIER_RANKS.get(call.op, (0, (), 0))
    if new.version < lifted <= old.version:
        for position in positions:
            if ranks.get(position, only) != only:
                return f"takes no {new.inputs[position].name} of rank {ranks[position]}"
    if new.version < _BROADCASTS_FROM.get(call.op, 0) <= old.version:
        return "does not broadcast" if len(set(ranks.values())) > 1 else None
    return None


def _is_implied(setting: Setting, default: Default) -> bool:
    if setting.name == "dilations" and isinstance(setting.value, tuple):
        return set(setting.value) <= {1}
    return setting.name == "num_outputs" or (default is not None and setting.value == default)


def _is_new_choice(name: str, value: Default, old: Schema, new: Schema) -> bool:
    """Schemas list an attribute's legal words only in prose. GridSample-20 dropped the `bi`."""
    if not (isinstance(value, str) and value.isidentifier()):
        return False
    word = re.compile(rf"\b(bi)?{value}\b", re.IGNORECASE)
    in_old, in_new = (word.search(f"{s.doc} {s.attributes[name].description}") for s in (old, new))
    return bool(in_old) and not in_new


def _rearranged(
    arguments: tuple[Argument | None, ...],
    old: tuple[Parameter, ...],
    new: tuple[Parameter, ...],
    schema: Schema,
) -> tuple[Argument | None, ...] | str:
    """The arguments at the new parameters' positions, or the name of one that has no place."""
    old_names, new_names = ([parameter.name for parameter in each] for each in (old, new))
    if old_names == new_names:
        return arguments
    moved: dict[int, Argument] = {}
    for position, argument in enumerate(arguments):
        if argument is None or not old:
            continue
        index = min(position, len(old) - 1)
        name = old_names[index]
        if name in new_names:
            moved[new_names.index(name) + position - index] = argument
        elif index < len(new) and new_names[index] not in old_names:  # renamed
            moved[position] = argument
        elif not (
            argument.constant and schema.attributes.keys() & {name.lower(), _FORMER_NAMES.get(name)}
        ):
            return name
    return tuple(map(moved.get, range(max(moved, default=-1) + 1)))
