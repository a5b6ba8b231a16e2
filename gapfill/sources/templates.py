"""Reads the `family.yaml` of each template folder into a catalog."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from gapfill.core.errors import InputError, Location
from gapfill.core.families import Catalog, Family, Implementation
from gapfill.core.kernels import KernelSet
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.core.yaml_tree import Node
from gapfill.sources.family_check import check_family
from gapfill.sources.files import read_exact
from gapfill.sources.onnx_defs import load_history
from gapfill.sources.spelling import read_types, slip_for

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
BUILT_IN = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"
SPEC = "family.yaml"
# Files that are copied as they are, so that a kernel needs no Jinja.
_COPIED = ("kernels", "tests")
_SOURCES = (".py", ".cu", ".cuh", ".h", ".hpp", ".inc")


def load_catalog(own: Path | None = None) -> Catalog:
    """The built-in families, under those of the user's folder `own`.

    A folder there with a family.yaml is a family of the user's, in place of any built-in one of
    its name. One without overrides that built-in family's templates, file by file.
    """
    if own is None or own.resolve() == BUILT_IN:
        return _built_in()
    families = dict(_built_in().families)
    implementers: dict[tuple[str, str], str] = {}
    for folder in sorted(own.glob("[!.]*/")):
        path = folder / SPEC
        if (text := read_exact(path)) is not None:
            tree = check_family(text, path, load_history(), [*families, *_names(own)])
            family = _family(folder, _values(tree) or {}, owned=True)
            for each in family.operators:
                other = implementers.setdefault((each.domain, each.op), family.name)
                if other != family.name:
                    cause = f"{each.op} is also implemented by the family {other}"
                    raise InputError(cause, Location(str(path)), "Remove it from one of them.")
            families[family.name] = family
        elif base := families.get(folder.name):
            by_output = {name.removesuffix(".j2"): name for name in (*base.files, *_files(folder))}
            families[base.name] = replace(base, files=tuple(by_output.values()))
        elif _files(folder) and (meant := slip_for(folder.name, _built_in().families)):
            cause = f"has no {SPEC}, and no built-in family has its name"
            raise InputError(cause, Location(str(folder)), f"To override {meant}, call it that.")
    return Catalog(families, (own, BUILT_IN))


def catalog_for(kernels: KernelSet) -> Catalog:
    """The templates that a source's kernels are generated from."""
    own = kernels.folders.templates if kernels.folders else None
    if own and not own.is_dir():
        cause = f"`templates` names {own}, which is not a folder"
        raise InputError(cause, Location(kernels.source), "Create it, or correct the name.")
    return load_catalog(own)


@cache
def _built_in() -> Catalog:
    """These are checked by the project's tests, and not again on every run."""
    families = {}
    for name in _names(BUILT_IN):
        spec = yaml.load((BUILT_IN / name / SPEC).read_bytes(), yaml.CSafeLoader)
        families[name] = _family(BUILT_IN / name, spec, owned=False)
    return Catalog(families, (BUILT_IN,))


def _values(node: Node, has_numbers: bool = False) -> Any:
    """The checked tree as plain values. All is text, but for numbers in `data` and `choices`."""
    if node.kind == "list":
        return [_values(child, has_numbers) for child in node.children]
    if node.kind == "mapping":
        return {
            _values(key, has_numbers): _values(value, has_numbers or name in ("data", "choices"))
            for name, (key, value) in node.entries(SPEC).items()
        }
    if has_numbers and not node.style:
        with suppress(ValueError):
            return json.loads(node.value)
    return None if node.is_null else node.value


def _names(root: Path) -> list[str]:
    return sorted(path.parent.name for path in root.glob(f"*/{SPEC}"))


def _files(folder: Path) -> tuple[str, ...]:
    """Templates anywhere in the folder, and source files under kernels/ and tests/."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return tuple(
        name.as_posix()
        for name in sorted(names)
        if not any(part.startswith(".") for part in name.parts)
        and (name.suffix == ".j2" or (name.parts[0] in _COPIED and name.suffix in _SOURCES))
    )


def _family(folder: Path, spec: dict[str, Any], *, owned: bool) -> Family:
    operators = tuple(
        _implementation(folder.name, op, (spec.get("defaults") or {}) | (entry or {}), owned)
        for op, entry in (spec.get("operators") or {}).items()
    )
    return Family(
        name=folder.name,
        files=_files(folder),
        uses=tuple(_listed(spec.get("uses"))),
        operators=operators,
        providers=tuple(_listed(spec.get("providers"))),
        comment=spec.get("comment"),
    )


def _listed(value: Any) -> list[Any]:
    """As in a manifest, one value stands for a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _implementation(family: str, op: str, entry: dict[str, Any], owned: bool) -> Implementation:
    return Implementation(
        family=family,
        domain=entry.get("domain") or ONNX_DOMAIN,
        op=op,
        versions=frozenset(map(int, _listed(entry["versions"]))),
        planner=entry["planner"],
        limits={
            name: read_types(_listed(types)) for name, types in (entry.get("types") or {}).items()
        },
        host_inputs=frozenset(_listed(entry.get("host"))),
        strided_inputs=frozenset(_listed(entry.get("strided"))),
        choices={
            name: {value: int(since) for value, since in values.items()}
            for name, values in (entry.get("choices") or {}).items()
        },
        options=frozenset(_listed(entry.get("options"))),
        switches=frozenset(_listed(entry.get("switches"))),
        data=entry.get("data") or {},
        owned=owned,
    )
