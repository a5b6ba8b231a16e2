"""Domains, operators and types as sources spell them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from gapfill.core.elements import ELEMENTS, short_type
from gapfill.core.errors import InputError, Location, nearest, suggest
from gapfill.core.kernels import NHWC_DOMAIN, KernelSet, Registration, schema_domain
from gapfill.core.schemas import ONNX_DOMAIN, History

_ELEMENT_NAMES = {
    "string": "string",
    "half": "float16",
    **{element.numpy: name for name, element in ELEMENTS.items()},
    **{name: name for name in ELEMENTS},
}
_CONTAINER = re.compile(r"(?:(?:seq|optional|tensor|sparse_tensor)\(|map\(\w+, ?){1,8}\w+\){1,8}")
# How like an ONNX name another must be to count as a slip. A runtime's own names stay below it.
_SLIP = 0.85


def read_domain(spelling: str) -> str:
    return spelling or ONNX_DOMAIN


@cache
def canonical_type(spelling: str) -> str:
    """The type in gapfill's spelling. A KeyError names an element that gapfill does not know."""
    name = short_type(spelling)
    if not (_CONTAINER.fullmatch(name) and name.count("(") == name.count(")")):
        return _ELEMENT_NAMES[name]
    return re.sub(r"\w+(?=[,)])", lambda word: _ELEMENT_NAMES[word[0]], name)


def read_types(spellings: Iterable[str]) -> frozenset[str]:
    """Types that a runtime printed. One that gapfill does not know is kept as it is."""
    return _read_types(tuple(spellings))


@cache
def _read_types(spellings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_known_type(spelling) or short_type(spelling) for spelling in spellings)


def _known_type(spelling: str) -> str | None:
    try:
        return canonical_type(spelling)
    except KeyError:
        return None


def check_spelling(kernels: KernelSet, history: History) -> None:
    """Refuse a slip in a table or a dump, where it would pass for the runtime's own name."""
    own: dict[tuple[str, str], Location] = {}
    types: dict[frozenset[str], Location] = {}
    for registration in kernels.registrations:
        key = registration.key
        if history.schemas(schema_domain(key.domain), key.op):
            for listed in registration.types.values():
                types.setdefault(listed, registration.location)
        elif not kernels.is_external(key) and not _is_too_new(registration, history):
            own.setdefault((key.domain, key.op), registration.location)
    for (domain, op), location in own.items():
        if known := history.operators.get(schema_domain(domain)):
            # A remark or a tag beside the name, as in `Pad (legacy)`, makes no other operator.
            amid = (word for word in re.findall(r"\w+", op, re.ASCII) if word in known)
            meant, what = next(amid, None) or slip_for(op, known), f"operator {op} in {domain}"
        else:
            meant, what = slip_for(domain, [*history.operators, NHWC_DOMAIN]), f"domain {domain}"
        if meant:
            mend = f"Did you mean {meant}? If not, list it under `external` in a --config file."
            raise InputError(f"onnx {history.onnx} has no {what}", location, mend)
    for listed, location in types.items():
        for name in sorted(listed):
            if not _known_type(name) and not _in_some_schema(name, history):
                raise InputError(
                    f"unknown type {name[:60]!r}", location, suggest(name, ["string", *ELEMENTS])
                )


def mark_external(kernels: KernelSet, history: History) -> KernelSet:
    """Mark what onnx does not define as the runtime's own."""
    unknown = {
        (key.domain, key.op)
        for key in kernels.operators
        if not history.schemas(schema_domain(key.domain), key.op)
    }
    domains = {domain for domain, _ in unknown if schema_domain(domain) not in history.opsets}
    operators = {(domain, op) for domain, op in unknown if domain not in domains}
    return replace(
        kernels,
        external_domains=kernels.external_domains | domains,
        external_operators=kernels.external_operators | operators,
    )


def slip_for(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is a slip of the hand for, if any."""
    return nearest(name, known, _SLIP)


def _is_too_new(registration: Registration, history: History) -> bool:
    """A later onnx may have an operator of nearly the same name, as GeGLU is of Gelu."""
    newest = history.opsets.get(schema_domain(registration.key.domain))
    return newest is not None and registration.versions.start > newest


def _in_some_schema(name: str, history: History) -> bool:
    """An onnx newer than gapfill may bring types of its own."""
    return any(
        name in allowed
        for operators in history.operators.values()
        for schemas in operators.values()
        for allowed in schemas[-1].types.values()
    )
