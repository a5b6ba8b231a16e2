"""Reads a JSON dump of ONNX Runtime's kernel definitions: `get_all_opkernel_def()` as a list."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gapfill.core.errors import InputError, Location, suggest
from gapfill.core.kernels import KernelSet, OperatorKey, Registration
from gapfill.core.versions import VersionRange
from gapfill.sources.json_text import strict_json
from gapfill.sources.limits import MAX_ENTRIES, require_within
from gapfill.sources.spelling import read_domain, read_types

_KEYS = ("provider", "domain", "op_name", "version_range", "type_constraints")
_SEPARATOR = re.compile(r"[\s,]*")


def read_dump(text: str, name: str) -> KernelSet:
    registrations = tuple(
        registration(entry, location) for entry, location in _entries(strict_json(text), name)
    )
    return KernelSet(
        source=name,
        kind="dump",
        registrations=registrations,
        implemented_elsewhere=frozenset(r.key.provider for r in registrations),
    )


def registration(entry: Any, location: Location) -> Registration:
    """One kernel definition, checked."""
    _require(isinstance(entry, dict), "a kernel definition must be an object", location)
    for key in entry:
        if key not in _KEYS:
            raise InputError(
                f"unknown key {key!r}",
                location,
                suggest(key, _KEYS) or f"The keys are {', '.join(_KEYS)}.",
            )
    for key in _KEYS:
        _require(key in entry, f"the kernel definition has no {key!r}", location)
    provider, domain, op, versions, constraints = (entry[key] for key in _KEYS)
    _require(
        all(isinstance(name, str) for name in (provider, domain, op))
        and provider.strip()
        and op.strip(),
        "provider, domain and op_name must be text, and only domain may be empty",
        location,
    )
    _require(
        isinstance(constraints, dict)
        and all(
            isinstance(types, list) and all(isinstance(name, str) for name in types)
            for types in constraints.values()
        ),
        'type_constraints must be like {"T": ["tensor(float)"]}',
        location,
    )
    return Registration(
        OperatorKey(provider.strip(), read_domain(domain.strip()), op.strip()),
        _versions(versions, location),
        {name: read_types(types) for name, types in sorted(constraints.items())},
        location,
    )


def _versions(pair: Any, location: Location) -> VersionRange:
    _require(
        isinstance(pair, list)
        and len(pair) == 2
        and all(re.fullmatch("[0-9]{1,10}", str(number)) for number in pair),
        "version_range must be two whole numbers, such as [13, 17]",
        location,
    )
    try:
        return VersionRange.from_pair(*map(int, pair))
    except ValueError as error:
        raise InputError(str(error), location) from None


def _entries(text: str, name: str) -> Iterator[tuple[Any, Location]]:
    """The list's entries, each with the line that it starts on."""
    count = len(_parse(text, name))
    require_within(count, MAX_ENTRIES, "entries", name)
    decoder = json.JSONDecoder(object_pairs_hook=_unique_keys)
    counted, line, position = 0, 1, text.index("[") + 1
    for _ in range(count):
        gap = _SEPARATOR.match(text, position)
        start = gap.end() if gap else position
        line, counted = line + text.count("\n", counted, start), start
        location = Location(name, line)
        try:
            entry, position = decoder.raw_decode(text, start)
        except KeyError as error:
            raise InputError(f"duplicate key {error}", location) from None
        yield entry, location


def _parse(text: str, name: str) -> list[Any]:
    """Check the whole file's syntax, keeping none of its objects."""
    try:
        document = json.loads(text, object_pairs_hook=lambda pairs: None)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", Location(name, error.lineno)) from None
    except (RecursionError, ValueError):
        raise InputError("nested too deeply, or a number is too long", Location(name)) from None
    if not isinstance(document, list):
        raise InputError("a dump must be a JSON list of kernel definitions", Location(name, 1))
    return document


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise KeyError(key)
        entries[key] = value
    return entries


def _require(holds: object, cause: str, location: Location) -> None:
    if not holds:
        raise InputError(cause, location)
