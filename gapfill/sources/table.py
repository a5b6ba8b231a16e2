"""Reads ONNX Runtime's OperatorKernels.md, in each layout that it has had."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from gapfill.core.errors import InputError, Location
from gapfill.core.kernels import KernelSet, OperatorKey, Registration
from gapfill.core.schemas import ONNX_DOMAIN, History
from gapfill.core.text import plain
from gapfill.core.versions import VersionRange
from gapfill.sources.limits import MAX_ENTRIES, require_within
from gapfill.sources.spelling import read_domain, read_types

_ML_DOMAIN = "ai.onnx.ml"
_PROVIDER = re.compile(r"#+\s*Operators implemented by\s+(\S.*)")
_SECTION = re.compile(r"##?\s")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TYPED = re.compile(r"(?:\*\*|__) = \w+\(")
_DOMAIN = re.compile(r"\|?\s*(?:\*\*|__)Operator Domain:(?:\*\*|__)([^|]*)")
_RULE = re.compile(r"[\s|:-]*")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_LINE_BREAK = re.compile(r"<br\s*/?>")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_CLOSED_RANGE = re.compile(r"\[\s*([0-9]+)\s*,\s*([0-9]+)\s*\]")
_CONSTRAINT = re.compile(r"(?:\*\*|__)(.+?)(?:\*\*|__)\s*=(.*)")
_OPTIONS = re.compile(r"[*_]options:[*_](.*)")
_MARKED_UP = re.compile(r"(?:[*`]|__|\[)++([\w.]+?)(?:[*`]|__|\]\([^()]*\))++")
_SIGNATURE = re.compile(r"(?:[\w*:(), ]++|<br>)++")
_TYPE = re.compile(r"(?:map\(\w+,|[^,])++")

_Row = tuple[str, str, list[str], Location]  # provider, domain, cells and place


def is_table(text: str) -> bool:
    return "# Operators implemented by " in text


def table_providers(text: str) -> list[str]:
    """The providers that have a section."""
    headings = (_PROVIDER.fullmatch(line.strip()) for line in plain(text).split("\n"))
    return [_provider(heading) for heading in headings if heading]


def _provider(heading: re.Match[str]) -> str:
    return _unescape(_name(heading[1].rstrip("# ")))


def read_table(text: str, name: str, history: History) -> KernelSet:
    rows = list(islice(_rows(text, name), MAX_ENTRIES + 1))
    require_within(len(rows), MAX_ENTRIES, "rows", name)
    registrations = _split_ml_domain(list(_registrations(rows)), history)
    return KernelSet(
        source=name,
        kind="table",
        registrations=tuple(registrations),
        implemented_elsewhere=frozenset(r.key.provider for r in registrations),
        signatures=_signatures(rows),
    )


def read_signatures(text: str) -> dict[tuple[str, str], str]:
    """The Parameters cell of each (domain, operator); none if the text is no readable table."""
    try:
        return _signatures(_rows(text, ""))
    except InputError:
        return {}


def _signatures(rows: Iterable[_Row]) -> dict[tuple[str, str], str]:
    cells = ((domain, op, cell) for _, domain, (op, cell, _, _), _ in rows)
    return {(domain, op): cell for domain, op, cell in cells if _SIGNATURE.fullmatch(cell)}


def _registrations(rows: Iterable[_Row]) -> Iterator[Registration]:
    """One registration a row. A blank cell continues the row above."""
    above: Registration | None = None
    for provider, domain, cells, location in rows:
        op, _, versions, constraints = cells
        if above and above.key[:2] != (provider, domain):
            yield above
            above = None
        types, options = _constraints(constraints, location)
        if not op:
            if above is None:
                raise InputError("the row names no operator, and continues none", location)
            if not versions:  # the oldest layout gives each type variable a row
                above = replace(above, types={**above.types, **types})
                continue
            op = above.key.op
        if above:
            yield above
        key = OperatorKey(provider, domain, op)
        above = Registration(key, _versions(versions, location), types, location, options)
    if above:
        yield above


def _rows(text: str, name: str) -> Iterator[_Row]:
    """The rows of each provider's section. No row with kernels is ever passed over."""
    provider = domain = None
    uncommented = _COMMENT.sub(_blanked, plain(text))
    for number, line in enumerate(map(str.strip, uncommented.split("\n")), start=1):
        location = Location(name, number)
        if line.endswith("<!--"):
            raise InputError("this comment is never closed", location)
        if line.startswith("<<<<<<< "):
            raise InputError("an unresolved merge conflict starts here", location)
        if heading := _PROVIDER.fullmatch(line):
            provider, domain = _provider(heading), None
        elif _SECTION.match(line):
            provider = domain = None
        elif heading := _DOMAIN.match(line):
            if provider is None:
                raise _orphan("## Operators implemented by", location)
            domain = read_domain(_unescape(heading[1].strip().strip("*_")))
        elif provider is None:
            if "|" in line and _TYPED.search(line):
                raise _orphan("## Operators implemented by", location)
        elif "|" in line and not _RULE.fullmatch(line):
            cells = _cells(line, location)
            if cells[0] != "Op Name":
                if domain is None:
                    raise _orphan("Operator Domain:", location)
                yield provider, domain, cells, location


def _blanked(comment: re.Match[str]) -> str:
    """A comment's line ends, so that lines keep their numbers. An open one keeps its start."""
    return "\n" * comment[0].count("\n") if comment[0].endswith("-->") else "<!--"


def _orphan(heading: str, location: Location) -> InputError:
    return InputError(f"the row stands under no `{heading}` line", location)


def _cells(line: str, location: Location) -> list[str]:
    inner = line.removeprefix("|").removesuffix("|")
    first, *others = map(str.strip, _CELL_BORDER.split(inner))
    cells = list(map(_unescape, (_name(first), *others)))
    if len(cells) != 4:
        mend = "A row has four: operator, parameters, versions and types."
        raise InputError(f"the row has {len(cells)} cells", location, mend)
    return cells


def _name(text: str) -> str:
    """A name without the emphasis, code span or link around it."""
    found = _MARKED_UP.fullmatch(text)
    return found[1] if found else text


def _unescape(text: str) -> str:
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text


def _versions(cell: str, location: Location) -> VersionRange:
    closed = _CLOSED_RANGE.fullmatch(cell)
    try:
        return VersionRange.parse("-".join(closed.groups()) if closed else cell)
    except ValueError as error:
        raise InputError(str(error), location) from None


def _constraints(cell: str, location: Location) -> tuple[dict[str, frozenset[str]], frozenset[str]]:
    types: dict[str, frozenset[str]] = {}
    options: frozenset[str] = frozenset()
    for part in filter(None, map(str.strip, _LINE_BREAK.split(cell))):
        if found := _OPTIONS.fullmatch(part):
            options = frozenset(option.strip() for option in found[1].split(","))
        elif found := _CONSTRAINT.fullmatch(part):
            if found[1] in types:
                raise InputError(f"the row lists the types of {found[1]} twice", location)
            types[found[1]] = read_types(_TYPE.findall("".join(found[2].split())))
        else:
            raise InputError(
                f"cannot read the types {part[:60]!r}",
                location,
                "They are written like **T** = tensor(float), tensor(double).",
            )
    return types, options


def _split_ml_domain(registrations: list[Registration], history: History) -> list[Registration]:
    """The older layout lists ai.onnx and ai.onnx.ml together, under the latter's name."""
    ml_operators = history.operators.get(_ML_DOMAIN, {})
    if any(r.key.domain == ONNX_DOMAIN for r in registrations):
        return registrations
    return [
        replace(r, key=r.key._replace(domain=ONNX_DOMAIN))
        if r.key.domain == _ML_DOMAIN and r.key.op not in ml_operators
        else r
        for r in registrations
    ]
