"""What one C++ file says about kernels.

ONNX Runtime mentions each kernel three times: a definition beside its code, and a forward
declaration and an entry in the provider's table. Only the entry registers it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from gapfill.core.cpp.macros import Chain, Expander, Expansion
from gapfill.core.cpp.source import Guards, Source
from gapfill.core.errors import Location
from gapfill.core.kernels import OperatorKey, Unread
from gapfill.core.ort.forms import DOMAINS, PREFIX, PROVIDERS, Form, form_of
from gapfill.core.versions import VersionRange

_ENTRY = re.compile(r"BuildKernelCreateInfo\s*<\s*")
_NOT_AN_ENTRY = re.compile(r"void\s*>|[^;,]*>\s*\(")
_TABLE = re.compile(r"BuildKernelCreateInfoFn\s+\w+\s*\[[^\]]*\]\s*=?\s*\{([^{}]*)")
_ELEMENT = re.compile(
    r"[\w:]*BuildKernelCreateInfo\s*<[^>]*>|nullptr\b"
    r"|(?P<other>[A-Za-z_][\w:]*(?:\s*\([^()]*\))?)"
)
_INCLUDE = re.compile(r"#[ \t]*include\b.*")
_LEAD_IN = re.compile(r"(?:(?P<entry>BuildKernelCreateInfo\s*<)|\bclass)\s*\Z")
_LEAD_IN_REACH = 200
_WORD = re.compile(r"\w+")


class Role(StrEnum):
    DEFINITION = "definition"
    DECLARATION = "declaration"
    ENTRY = "table entry"


class KernelClass(NamedTuple):
    """What the C++ class name is pasted from, and so what ties a kernel's mentions together."""

    key: OperatorKey
    versions: VersionRange
    tag: str  # the typed macros' type arguments, joined by underscores

    def __str__(self) -> str:
        return " ".join(filter(None, (self.key.op, str(self.versions), self.tag)))


@dataclass(slots=True, eq=False)
class Mention:
    """A kernel's definition, declaration or table entry, with the macros that produce it."""

    role: Role
    kernel: KernelClass
    source: Source
    chain: Chain  # from the use in the file down to ONNX Runtime's own macro
    builder: str = ""
    implementation: str = ""  # the C++ class that computes it

    @property
    def offset(self) -> int:
        return self.chain[0].call.start

    @property
    def location(self) -> Location:
        return self.source.location(self.offset)

    @property
    def guards(self) -> Guards:
        return self.source.guards_at(self.offset)


@dataclass(frozen=True, slots=True)
class ScannedFile:
    source: Source
    expander: Expander
    sites: tuple[Expansion, ...]
    mentions: tuple[Mention, ...]
    unread: tuple[Unread, ...]


@lru_cache(maxsize=8192)  # `generate` asks again for the files that its source has read
def scan(name: str, text: str) -> ScannedFile:
    source = Source(name, text)
    expander = Expander(source, form_of)
    sites = tuple(expander.sites(PREFIX))
    mentions, unread = [], []
    for site in sites:
        for chain in site.chains():
            try:
                mentions.append(read_chain(expander, chain, site.call.start))
            except ValueError as error:
                words = " ".join(chain[-1].arguments) or text[site.call.start :][:_LEAD_IN_REACH]
                unread.append(_unread(source, site.call.start, str(error), words))
    unread += _stray_entries(source, sites)
    return ScannedFile(source, expander, sites, tuple(mentions), tuple(unread))


def lead_in(source: Source, use: Expansion) -> re.Match[str] | None:
    """The `class` or `BuildKernelCreateInfo<` that stands before a use."""
    start = use.call.start
    for reach in (len("BuildKernelCreateInfo<"), _LEAD_IN_REACH):  # the first nearly always does
        if found := _LEAD_IN.search(source.masked, max(0, start - reach), start):
            return found
    return None


def read_chain(expander: Expander, chain: Chain, at: int) -> Mention:
    """Make sense of the leaf of a use at offset `at`, or raise ValueError with the cause."""
    source, leaf = expander.source, chain[-1]
    form = form_of(leaf.name)
    assert form is not None
    count = len(form.fields)
    if len(leaf.arguments) < count or (len(leaf.arguments) > count and not form.defines):
        raise ValueError(f"{leaf.name} takes {count} arguments, not {len(leaf.arguments)}")
    arguments = leaf.arguments[:count]
    if source.macros:
        arguments = tuple(expander.constant(argument, at) for argument in arguments)
    if form.defines:
        kernel = _kernel_class(form, (*arguments[:-2], "", ""))
        implementation = ", ".join(leaf.arguments[count - 1 :])
        builder = _spelled_out(arguments[-2], source, at)
        return Mention(Role.DEFINITION, kernel, source, chain, builder, implementation)
    for use in reversed(chain):
        if found := lead_in(source, use):
            role = Role.ENTRY if found["entry"] else Role.DECLARATION
            return Mention(role, _kernel_class(form, arguments), source, chain)
    raise ValueError(f"{leaf.name} stands in neither a declaration nor a table entry")


@lru_cache(maxsize=16384)  # a declaration and its entry have the same arguments
def _kernel_class(form: Form, arguments: tuple[str, ...]) -> KernelClass:
    pairs = (*zip(form.fields, arguments, strict=True), *form.implied)
    fields = dict(pairs)
    provider = PROVIDERS.get(fields["provider"].rpartition("::")[2])
    domain = DOMAINS.get(fields["domain"].rpartition("::")[2])
    if provider is None:
        raise ValueError(f"the provider {fields['provider']!r} is neither the CPU's nor CUDA's")
    if domain is None:
        raise ValueError(f"the domain {fields['domain']!r} is unknown")
    if not fields["op"].isidentifier():
        raise ValueError(f"{fields['op']!r} is not an operator's name")
    end = _version(fields["end"]) if "end" in fields else None
    return KernelClass(
        OperatorKey(provider, domain, fields["op"]),
        VersionRange(_version(fields["start"]), end),
        "_".join([value for field, value in pairs if field == "type"]),
    )


def _spelled_out(builder: str, source: Source, at: int) -> str:
    """A builder that begins with a macro, with each of that macro's alternatives in its place."""
    first = _WORD.match(builder)
    macros = source.macros_at(first[0], at) if first else []
    if not first or not macros or any(macro.parameters is not None for macro in macros):
        return builder
    return "".join(source.masked[m.body : m.end] for m in macros) + builder[first.end() :]


def _version(text: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", text):
        raise ValueError(f"the version {text!r} is not a number")
    return int(text)


def _stray_entries(source: Source, sites: tuple[Expansion, ...]) -> Iterator[Unread]:
    """Table entries that are written in some other way than with the usual macros."""
    understood = {site.call.start for site in sites}
    for start, written in _candidates(source, understood):
        if not any(branch.never_compiled for branch in source.guards_at(start)):
            text = " ".join(written.split())
            cause = f"the table entry {text!r} uses no macro that this file or ONNX Runtime defines"
            yield _unread(source, start, cause, f"{text} {text.replace('_', ' ')}")


def _candidates(source: Source, understood: set[int]) -> Iterator[tuple[int, str]]:
    code = source.code
    for found in _ENTRY.finditer(code):
        start, reach = found.end(), found.end() + _LEAD_IN_REACH
        if start not in understood and not _NOT_AN_ENTRY.match(code, start, reach):
            yield start, code[start:reach].split(">")[0]
    # What a header defines, or holds, shows no BuildKernelCreateInfo here.
    for table in _TABLE.finditer(code):
        for found in _ELEMENT.finditer(code, *table.span(1)):
            if found["other"] and found.start() not in understood:
                yield found.start(), found[0]
        for found in _INCLUDE.finditer(source.masked, *table.span(1)):
            yield found.start(), source.text[found.start() : found.end()]


def _unread(source: Source, offset: int, cause: str, text: str) -> Unread:
    return Unread(source.location(offset), cause, frozenset(_WORD.findall(text)))
