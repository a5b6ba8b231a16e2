"""Checks a family.yaml against onnx's schemas, and names the line of each mistake."""

import keyword
from collections.abc import Collection, Sequence
from pathlib import Path

from gapfill.core import yaml_tree
from gapfill.core.comments import CLOSERS
from gapfill.core.elements import ELEMENTS
from gapfill.core.errors import InputError, Location, suggest
from gapfill.core.kernels import OPTIONS
from gapfill.core.schemas import ONNX_DOMAIN, History, Schema
from gapfill.core.yaml_tree import Node
from gapfill.sources.manifest import read_type

_FAMILY_KEYS = ("operators", "defaults", "uses", "providers", "comment")
_OPERATOR_KEYS = (
    "domain",
    "versions",
    "planner",
    "types",
    "host",
    "strided",
    "choices",
    "options",
    "switches",
    "data",
)


def check_family(text: str, path: Path, history: History, families: Collection[str]) -> Node:
    """The file's tree, once it has passed."""
    root = yaml_tree.parse(text, str(path))
    fields = root.fields("a family", _FAMILY_KEYS)
    for used in _items(fields, "uses"):
        _require(used, "family", families)
    for provider in _items(fields, "providers"):
        if not provider.text("a provider's name")[0].isalpha():
            raise provider.error(f"{provider.value!r} cannot be a provider's name")
    if "comment" in fields:
        _require(fields["comment"], "comment mark", CLOSERS)
    defaults = (
        fields["defaults"].fields("`defaults`", _OPERATOR_KEYS) if "defaults" in fields else {}
    )
    operators = fields["operators"].entries("`operators`") if "operators" in fields else {}
    if operators and not _is_identifier(path.parent.name):
        cause = "the folder's name becomes a Python module's, so it must be an identifier"
        raise InputError(cause, Location(str(path)), "Rename the folder.")
    for name, entry in operators.values():
        own = entry.fields(name.value, _OPERATOR_KEYS)
        domain = (defaults | own).get("domain")
        if domain and domain.value:
            _require(domain, "domain", history.opsets)
        known = history.operators.get((domain and domain.value) or ONNX_DOMAIN, {})
        _require(name, "operator", known)
        _check_operator(name, defaults | own, known[name.value], history)
        _check_names(own, known[name.value])
        _check_planner((defaults | own)["planner"], path.parent, has_uses="uses" in fields)
    return root


def _check_operator(
    name: Node, fields: dict[str, Node], schemas: Sequence[Schema], history: History
) -> None:
    for required in ("versions", "planner"):
        if required not in fields:
            raise name.error(f"{name.value} has no `{required}`")
    versions = [schema.version for schema in schemas]
    for item in _items(fields, "versions"):
        version = item.number("a schema version")
        # A version beyond the installed onnx may well exist.
        if version not in versions and version <= history.opsets[schemas[0].domain]:
            mend = f"Its versions are {', '.join(map(str, versions))}."
            raise item.error(f"{name.value} has no version {version}", mend)
    for variable, listed in _entries(fields, "types"):
        for item in listed.items(f"the types of {variable.value}"):
            if read_type(item) not in ELEMENTS:
                raise item.error(f"a kernel takes only types of a fixed size, not {item.value}")
    for attribute, values in _entries(fields, "choices"):
        if not (choices := values.entries(f"the choices of {attribute.value}")):
            raise attribute.error(f"{attribute.value} lists no value", "Leave it out to allow any.")
        for _, since in choices.values():
            since.number("the version that brought a value")
    for option in _items(fields, "options"):
        _require(option, "option", OPTIONS)
    for item in (*_items(fields, "switches"), *_items(fields, "host"), *_items(fields, "strided")):
        if not _is_identifier(item.text("a name")):
            raise item.error(f"{item.value!r} cannot be a parameter's name")
    _entries(fields, "data")


def _check_planner(node: Node, folder: Path, *, has_uses: bool) -> None:
    parts = node.text("`planner`").split(".")
    if len(parts) != 2 or not all(map(_is_identifier, parts)):
        raise node.error("`planner` must be `module.function`, under kernels/")
    if not has_uses and not any(folder.glob(f"kernels/{parts[0]}.py*")):
        raise node.error(f"there is no kernels/{parts[0]}.py beside this file")


def _check_names(own: dict[str, Node], schemas: Sequence[Schema]) -> None:
    """Only an operator's own keys: `defaults` may name what some of its operators lack."""
    for variable, _ in _entries(own, "types"):
        _require(variable, "type variable", {name for each in schemas for name in each.types})
    for item in (*_items(own, "host"), *_items(own, "strided")):
        _require(item, "input", {formal.name for each in schemas for formal in each.inputs})
    for attribute, _ in _entries(own, "choices"):
        _require(attribute, "attribute", {name for each in schemas for name in each.attributes})


def _items(fields: dict[str, Node], key: str) -> list[Node]:
    return fields[key].items(f"`{key}`") if key in fields else []


def _entries(fields: dict[str, Node], key: str) -> list[tuple[Node, Node]]:
    return list(fields[key].entries(f"`{key}`").values()) if key in fields else []


def _require(node: Node, what: str, known: Collection[str]) -> None:
    if node.text(f"the {what}") not in known:
        listing = f"It can be {', '.join(sorted(known))}." if 0 < len(known) < 12 else ""
        raise node.error(f"unknown {what} {node.value!r}", suggest(node.value, known) or listing)


def _is_identifier(name: str) -> bool:
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name)
