"""Starts a family for an operator that has none. From then on its files are the user's."""

import keyword
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from gapfill.core.elements import ELEMENTS, sorted_types
from gapfill.core.families import Catalog
from gapfill.core.schemas import Attribute, Schema
from gapfill.core.steps import Step
from gapfill.targets.cupy.package import python_renderer
from gapfill.targets.cupy.python_text import Code, call, module_name

_ANNOTATIONS = {
    "int": "int",
    "float": "float",
    "string": "str",
    "ints": "Sequence[int]",
    "floats": "Sequence[float]",
    "strings": "Sequence[str]",
}
_FIRST_TYPES = ("float", "int64", "int32", "int8")  # to start with, the first that a schema allows
# The first parameter, and names that linters refuse.
_RESERVED = frozenset({"plan", "l", "o", "i"})


@dataclass(frozen=True, slots=True)
class Planner:
    """One function of the scaffold: a version, and those after it that differ only in types."""

    name: str
    schemas: tuple[Schema, ...]
    step: Step | None
    parameters: tuple[Code, ...]
    returns: str


def family_name(op: str, catalog: Catalog) -> str:
    """A name that no family has taken, for itself or for a file in the package."""
    files = (file for family in catalog.families.values() for file in family.files)
    taken = {*catalog.families, *(PurePath(file).name.partition(".")[0] for file in files)}
    name = module_name(op)
    while name in taken:
        name += "_op"
    return name


def render_scaffold(schemas: Sequence[Schema], catalog: Catalog) -> dict[str, str]:
    """The files for these versions of one operator, by their paths in the template folder."""
    name = family_name(schemas[0].op, catalog)
    planners = _planners(name, schemas)
    allowed: dict[str, set[str]] = {}
    first: dict[str, set[str]] = {}
    for schema in schemas:
        for variable, listed in schema.types.items():
            fixed = set(listed & ELEMENTS.keys())
            allowed.setdefault(variable, set()).update(fixed)
            if fixed and fixed.isdisjoint(first.get(variable, ())):
                first.setdefault(variable, set()).add(_first(fixed))
    context = {
        "name": name,
        "schemas": schemas,
        "planners": planners,
        "dispatch": call("by_version", {p.schemas[0].version: Code(p.name) for p in planners}),
        "allowed": {variable: sorted_types(listed) for variable, listed in allowed.items()},
        "first_types": {variable: sorted_types(listed) for variable, listed in first.items()},
    }
    renderer = python_renderer(catalog)
    return {
        f"{name}/family.yaml": renderer.text("scaffold/family.yaml.j2", **context),
        f"{name}/kernels/{name}.py": renderer.text("scaffold/planner.py.j2", **context),
        f"{name}/kernels/{name}.cu": renderer.text("scaffold/kernel.cu.j2", **context),
    }


def beyond_runtime(schema: Schema) -> list[str]:
    """What the operator needs that gapfill's runtime cannot hand to a kernel."""
    needs = []
    formals = (*schema.inputs, *schema.outputs)
    if any(not ELEMENTS.keys() & schema.types.get(each.type, {each.type}) for each in formals):
        needs.append("values that are not tensors of a fixed-size type")
    if any(
        each.type.startswith(("graph", "sparse", "type")) for each in schema.attributes.values()
    ):
        needs.append("an attribute that is a graph, a type or a sparse tensor")
    return needs


def _first(allowed: set[str]) -> str:
    return next(name for name in (*_FIRST_TYPES, *sorted_types(allowed)) if name in allowed)


def _planners(name: str, schemas: Sequence[Schema]) -> list[Planner]:
    groups: list[list[Schema]] = []
    for schema in schemas:
        if not groups or Step(groups[-1][-1], schema).needs_review:
            groups.append([])
        groups[-1].append(schema)
    return [
        Planner(
            f"{name}_{group[0].version}",
            tuple(group),
            Step(groups[index - 1][-1], group[0]) if index else None,
            tuple(map(Code, _parameters(group[0]))),
            _returns(group[0]),
        )
        for index, group in enumerate(groups)
    ]


def _parameters(schema: Schema) -> list[str]:
    """As the runtime passes them: inputs by position, then the attributes that have a value."""
    attributes = [each for each in schema.attributes.values() if each.name != "consumed_inputs"]
    taken = {*_RESERVED, *(each.name for each in attributes)}
    parameters = ["plan: Plan"]
    for formal in schema.inputs:
        name = formal.name.lower()
        while name in taken or keyword.iskeyword(name):
            name += "_"
        taken.add(name)
        optional = " | None" if formal.option == "optional" else ""
        parameters.append(f"{'*' if formal.option == 'variadic' else ''}{name}: Tensor{optional}")
    if attributes and not parameters[-1].startswith("*"):
        parameters.append("*")
    return [*parameters, *map(_keyword, attributes)]


def _keyword(attribute: Attribute) -> str:
    annotation = _ANNOTATIONS.get(attribute.type, "Any")
    if attribute.required or attribute.default is not None:
        return f"{attribute.name}: {annotation}"
    return f"{attribute.name}: {annotation} | None = None"


def _returns(schema: Schema) -> str:
    if schema.outputs[-1].option == "variadic":
        return "Sequence[Tensor]"
    each = ["Tensor | None" if out.option == "optional" else "Tensor" for out in schema.outputs]
    return "Tensor" if len(each) == 1 else f"tuple[{', '.join(each)}]"
