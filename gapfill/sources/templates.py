"""Reads the `family.yaml` of each template folder into a catalog."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from gapfill.core.families import Catalog, Family, Implementation
from gapfill.core.schemas import ONNX_DOMAIN

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
BUILT_IN = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"


@cache
def load_catalog() -> Catalog:
    families = (_family(path) for path in sorted(BUILT_IN.glob("*/family.yaml")))
    return Catalog({family.name: family for family in families})


def _family(path: Path) -> Family:
    name = path.parent.name
    spec = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    operators = tuple(
        _implementation(name, op, spec.get("defaults", {}) | entry)
        for op, entry in spec.get("operators", {}).items()
    )
    return Family(name, path.parent, tuple(spec.get("uses", ())), operators)


def _implementation(family: str, op: str, entry: dict[str, Any]) -> Implementation:
    return Implementation(
        family=family,
        domain=entry.get("domain", ONNX_DOMAIN),
        op=op,
        versions=frozenset(entry["versions"]),
        planner=entry["planner"],
        limits={name: frozenset(types) for name, types in entry.get("types", {}).items()},
        host_inputs=frozenset(entry.get("host", ())),
        strided_inputs=frozenset(entry.get("strided", ())),
        choices=entry.get("choices", {}),
        options=frozenset(entry.get("options", ())),
        switches=frozenset(entry.get("switches", ())),
        data=entry.get("data", {}),
    )
