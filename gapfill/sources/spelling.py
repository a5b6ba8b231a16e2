"""Domains, operators and types as sources spell them."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from gapfill.core.elements import ELEMENTS, short_type
from gapfill.core.errors import InputError, suggest
from gapfill.core.kernels import KernelSet, schema_domain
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
    """Refuse a slip in a file that nobody declares their own operators in."""
    checked: set[frozenset[str]] = set()
    own: set[tuple[str, str]] = set()
    for key, registrations in kernels.operators.items():
        if kernels.is_external(key) or (key.domain, key.op) in own:
            continue
        first = registrations[0].location
        known = history.operators.get(schema_domain(key.domain), {})
        if key.op not in known and (meant := _slip(key.op, known)):
            mend = f"Did you mean {meant}? If not, list it under `external` in a --config file."
            raise InputError(f"onnx has no operator {key.op} in {key.domain}", first, mend)
        if key.op not in known:
            own.add((key.domain, key.op))
            continue
        for registration in registrations:
            for types in set(registration.types.values()) - checked:
                checked.add(types)
                for name in sorted(types):
                    if not _known_type(name) and not _in_some_schema(name, history):
                        mend = suggest(name, ["string", *ELEMENTS])
                        raise InputError(f"unknown type {name!r}", registration.location, mend)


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


def _slip(name: str, known: Iterable[str]) -> str | None:
    by_lower = {candidate.lower(): candidate for candidate in known}
    near = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=_SLIP)
    return by_lower[near[0]] if near else None


def _in_some_schema(name: str, history: History) -> bool:
    """An onnx newer than gapfill may bring types of its own."""
    return any(
        name in allowed
        for operators in history.operators.values()
        for schemas in operators.values()
        for allowed in schemas[-1].types.values()
    )
