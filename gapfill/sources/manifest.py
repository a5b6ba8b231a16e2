"""Reads a manifest, or a `--config` file of the same form, into a kernel set."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gapfill.core import yaml_tree
from gapfill.core.elements import ELEMENTS
from gapfill.core.errors import InputError, suggest
from gapfill.core.kernels import (
    CUPY_PROVIDER,
    MANIFEST_FORMAT,
    NHWC_DOMAIN,
    OPTIONS,
    PRIORITIES,
    Folders,
    Ignore,
    KernelSet,
    OperatorKey,
    Priority,
    Registration,
    Selector,
    names_provider,
    schema_domain,
    short_provider,
)
from gapfill.core.opsets import require_opset
from gapfill.core.schemas import ONNX_DOMAIN, History
from gapfill.core.steps import STEP_NAME
from gapfill.core.versions import VersionRange
from gapfill.core.yaml_tree import Node
from gapfill.sources.files import read_required
from gapfill.sources.spelling import canonical_type

KEYS = (
    "format",
    "opset",
    "output",
    "templates",
    "generated_provider",
    "implemented_elsewhere",
    "external",
    "reviewed",
    "ignore",
    "priorities",
    "anchors",
    "providers",
)
IF_MISSING = "Name a source with --kernels, or start a manifest with `gapfill generate OP`."
_SELECTOR_KEYS = ("op", "domain", "provider")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]{0,199}")


def read_config(path: Path, history: History, providers: Sequence[str] = ()) -> KernelSet:
    """A `--config` file, for `KernelSet.configured` on a source that has `providers`."""
    config = parse_manifest(read_required(path), path, history, configures=providers)
    if config.registrations:
        raise InputError(
            "a --config file holds no registrations",
            config.registrations[0].location,
            "Remove `providers`, or name the file with --kernels.",
        )
    return config


def parse_manifest(
    text: str, path: Path, history: History, *, configures: Sequence[str] | None = None
) -> KernelSet:
    """For a `--config` file, `configures` holds the providers of the source that it is for."""
    root = yaml_tree.parse(text, str(path))
    if root.is_null:
        raise root.error(
            "the file is empty", f"A manifest starts with `format: {MANIFEST_FORMAT}`."
        )
    check_format(root, "the manifest", MANIFEST_FORMAT)
    fields = root.fields("the manifest", KEYS)
    null = Node("scalar", root.file)
    section = {key: fields.get(key, null) for key in KEYS}
    external_domains, external_operators = _external(section["external"])
    providers = _Providers(list(section["providers"].entries("`providers`")), configures or ())
    listed = section["implemented_elsewhere"].items("`implemented_elsewhere`")
    elsewhere = frozenset(map(providers.resolve, listed))
    kernels = KernelSet(
        source=str(path),
        registrations=(),
        opsets=_opsets(section["opset"], history),
        generated_provider=_generated_provider(section["generated_provider"], providers, elsewhere),
        implemented_elsewhere=elsewhere,
        external_domains=external_domains,
        external_operators=external_operators,
        folders=(
            _folders(section["output"], section["templates"], path) if configures is None else None
        ),
    )
    reader = _Reader(kernels, history, providers)
    registrations = tuple(reader.registrations(section["providers"]))
    return replace(
        kernels,
        registrations=registrations,
        reviews=reader.reviews(section["reviewed"]),
        ignores=tuple(map(reader.ignore, section["ignore"].items("`ignore`"))),
        priorities=tuple(map(reader.priority, section["priorities"].items("`priorities`"))),
    )


def read_type(node: Node) -> str:
    """A type in gapfill's spelling."""
    try:
        return canonical_type(node.text("a type"))
    except KeyError as error:
        mend = suggest(error.args[0], ["string", *ELEMENTS])
        if node.value.count("(") != node.value.count(")"):
            mend = "Put a type that holds a comma in quotes."
        raise node.error(f"unknown type {node.value!r}", mend) from None


def check_format(root: Node, what: str, newest: int) -> None:
    """Comes first, since a newer format may have keys that this release would call unknown."""
    entry = root.entries(what).get("format")
    if entry and (number := entry[1].number("`format`")) > newest:
        cause = f"format {number} is newer than this gapfill, which reads format {newest}"
        raise entry[1].error(cause, "Install a newer gapfill.")


def _name(node: Node, what: str) -> str:
    name = node.text(what)
    if not _NAME.fullmatch(name):
        raise node.error(f"{name!r} cannot be {what}", "Use letters, digits, `_`, `.` and `-`.")
    return name


def _domain(node: Node) -> str:
    return ONNX_DOMAIN if node.kind == "scalar" and not node.value else _name(node, "a domain")


def _domains(node: Node, what: str) -> Iterator[tuple[str, Node, Node]]:
    entries = node.entries(what)
    if "" in entries and ONNX_DOMAIN in entries:
        cause = f'{what} has both "" and {ONNX_DOMAIN}, which are one domain'
        raise entries[""][0].error(cause, "Join the two.")
    return ((_domain(key), key, value) for key, value in entries.values())


@dataclass(frozen=True, slots=True)
class _Providers:
    """The providers that the other sections may refer to."""

    own: Sequence[str]
    configured: Sequence[str]  # those of the source that a --config file is for

    def resolve(self, node: Node) -> str:
        """The provider's full name, where the file itself has it."""
        name = _name(node, "a provider's name")
        full = [provider for provider in self.own if names_provider(name, provider)]
        if self.own and not full:
            mend = _suggest_provider(name, self.own) or f"It has {', '.join(self.own)}."
            raise node.error(f"the manifest has no provider {name}", mend)
        # One --config file may serve builds with different providers, so only a slip is refused.
        is_absent = not any(names_provider(name, provider) for provider in self.configured)
        if is_absent and (mend := _suggest_provider(name, self.configured)):
            raise node.error(f"the source has no provider {name}", mend)
        return name if name in full or not full else full[0]


def _suggest_provider(name: str, known: Sequence[str]) -> str:
    """The shared ending makes all full names alike, so it is taken off where it is spelt right."""
    return suggest(short_provider(name), [*known, *map(short_provider, known)])


def _generated_provider(node: Node, providers: _Providers, elsewhere: frozenset[str]) -> str:
    if node.is_null:
        return CUPY_PROVIDER
    provider = providers.resolve(node)
    if provider in elsewhere:
        cause = f"{provider} is also listed under `implemented_elsewhere`"
        raise node.error(cause, "Its kernels are gapfill's or they are not: remove one of the two.")
    return provider


def _opsets(node: Node, history: History) -> dict[str, int]:
    if node.kind == "scalar" and not node.is_null:
        return {ONNX_DOMAIN: node.number("`opset`")}
    opsets = {}
    for domain, key, value in _domains(node, "`opset`"):
        if domain not in history.opsets:
            mend = suggest(domain, history.opsets)
            raise key.error(f"onnx {history.onnx} has no domain {domain}", mend)
        opsets[domain] = value.number(f"the opset of {domain}")
    return opsets


def _folders(output: Node, templates: Node, manifest: Path) -> Folders:
    def folder(node: Node, key: str) -> Path:
        name = node.text(f"`{key}`")
        if not name.isprintable():
            raise node.error(f"{name!r} cannot be a folder's name")
        return manifest.parent / name

    named = output.fields("`output`", ("generated", "docs"))
    generated, docs = (
        folder(named[key], key) if key in named else manifest.parent / key
        for key in ("generated", "docs")
    )
    return Folders(generated, docs, None if templates.is_null else folder(templates, "templates"))


def _external(node: Node) -> tuple[frozenset[str], frozenset[tuple[str, str]]]:
    domains: set[str] = set()
    operators: set[tuple[str, str]] = set()
    for domain, _, value in _domains(node, "`external`"):
        if value.value == "all":
            domains.add(domain)
        else:
            names = value.items(f"the external operators of {domain}")
            operators.update((domain, _name(name, "an operator's name")) for name in names)
    return frozenset(domains), frozenset(operators)


def _versions(node: Node) -> VersionRange:
    try:
        if node.kind != "list":
            return VersionRange.parse(node.text("`versions`").replace("\N{EN DASH}", "-"))
        if len(node.children) != 2:
            raise ValueError("`versions` as a list holds the first version and the last")
        start, end = (child.number("a version") for child in node.children)
        return VersionRange.from_pair(start, end)
    except ValueError as error:
        raise node.error(str(error)) from None


class _Reader:
    """Reads the sections whose names are checked against onnx's."""

    def __init__(self, settings: KernelSet, history: History, providers: _Providers) -> None:
        self.settings = settings
        self.providers = providers
        self.history = history

    def registrations(self, providers: Node) -> Iterator[Registration]:
        for provider_key, domains in providers.entries("`providers`").values():
            provider = _name(provider_key, "a provider's name")
            generated = self.settings.generated_provider
            if provider != generated and names_provider(provider, generated):
                cause = f"{provider} is not the provider's full name"
                raise provider_key.error(cause, f"Write {generated}.")
            for domain, domain_key, operators in _domains(domains, provider):
                self._check_domain(domain, domain_key)
                for op_key, entries in operators.entries(domain).values():
                    key = OperatorKey(provider, domain, _name(op_key, "an operator's name"))
                    self._check_operator(key, op_key)
                    if entries.kind != "list" or not entries.children:
                        cause = f"{key.op} must hold a list of registrations"
                        raise op_key.error(cause, "Start each with `- versions:`.")
                    yield from (self._registration(key, entry) for entry in entries.children)

    def reviews(self, node: Node) -> dict[OperatorKey, frozenset[int]]:
        reviews: dict[OperatorKey, frozenset[int]] = {}
        for provider_key, domains in node.entries("`reviewed`").values():
            provider = self.providers.resolve(provider_key)
            for domain, domain_key, steps in _domains(domains, f"the reviews of {provider}"):
                self._check_domain(domain, domain_key)
                for step in steps.items(f"the reviews of {domain}"):
                    found = STEP_NAME.fullmatch(step.text("a review"))
                    if not found:
                        raise step.error(f"{step.value!r} is not a step such as Pad-19")
                    key = OperatorKey(provider, domain, found[1])
                    self._check_operator(key, step)
                    reviews[key] = reviews.get(key, frozenset()) | {int(found[2])}
        return reviews

    def ignore(self, node: Node) -> Ignore:
        keys = (*_SELECTOR_KEYS, "code", "versions", "reason")
        fields = node.fields("an ignore", keys, required=["reason"])
        if len(fields) == 1:
            raise node.error("this ignore would hide every finding", "Name an `op` or a `code`.")
        versions = None
        if "versions" in fields:
            listed = fields["versions"].items("an ignore's `versions`")
            versions = frozenset(item.number("a schema version") for item in listed)
        code = fields["code"].text("`code`") if "code" in fields else None
        reason = fields["reason"].text("`reason`").strip()
        return Ignore(self._selector(fields), reason, node.location, code, versions)

    def priority(self, node: Node) -> Priority:
        fields = node.fields("a priority", (*_SELECTOR_KEYS, "priority"), required=["priority"])
        level = fields["priority"].text("`priority`").upper()
        if level not in PRIORITIES:
            raise fields["priority"].error(f"`priority` must be one of {', '.join(PRIORITIES)}")
        return Priority(self._selector(fields), level)

    def _selector(self, fields: dict[str, Node]) -> Selector:
        op, domain, provider = map(fields.get, _SELECTOR_KEYS)
        if op:
            known = {name for names in self.history.operators.values() for name in names}
            known.update(name for _, name in self.settings.external_operators)
            if _name(op, "an operator's name") not in known and not self.settings.external_domains:
                raise op.error(f"onnx has no operator {op.value}", suggest(op.value, known))
        if domain:
            self._check_domain(_domain(domain), domain)
        # The generated provider may be yet to get its first kernel.
        if provider and not names_provider(
            provider.text("a provider's name"), self.settings.generated_provider
        ):
            self.providers.resolve(provider)
        return Selector(
            op.value if op else None,
            _domain(domain) if domain else None,
            _name(provider, "a provider's name") if provider else None,
        )

    def _check_domain(self, domain: str, node: Node) -> None:
        known = {NHWC_DOMAIN, *self.history.opsets, *self.settings.external_domains}
        known.update(domain for domain, _ in self.settings.external_operators)
        if domain in known:
            return
        mend = suggest(domain, known) or f"If it is yours, add `{domain}: all` to `external`."
        if self.history.schemas(ONNX_DOMAIN, domain):
            mend = f"Put operators under their domain, `{ONNX_DOMAIN}:`."
        raise node.error(f"onnx {self.history.onnx} has no domain {domain}", mend)

    def _check_operator(self, key: OperatorKey, node: Node) -> None:
        domain = schema_domain(key.domain)
        known = self.history.operators.get(domain, {})
        if key.op in known or self.settings.is_external(key):
            return
        if domain in self.settings.opsets:  # a newer onnx may well have it
            require_opset(self.history, domain, self.settings.opsets[domain], node.location)
        mend = f"{suggest(key.op, known)} If it is your own operator, list it in `external`."
        cause = f"onnx {self.history.onnx} has no operator {key.op} in {key.domain}"
        raise node.error(cause, mend.strip())

    def _registration(self, key: OperatorKey, node: Node) -> Registration:
        what = f"a registration of {key.op}"
        fields = node.fields(what, ("versions", "types", "options"), required=["versions"])
        types = self._types(key, fields["types"]) if "types" in fields else {}
        options = fields["options"].items("`options`") if "options" in fields else []
        for option in options:
            if option.text("an option") not in OPTIONS:
                mend = suggest(option.value, OPTIONS) or f"The options are {', '.join(OPTIONS)}."
                raise option.error(f"unknown option {option.value!r}", mend)
        versions = _versions(fields["versions"])
        return Registration(
            key, versions, types, node.location, frozenset(option.value for option in options)
        )

    def _types(self, key: OperatorKey, node: Node) -> dict[str, frozenset[str]]:
        types = {}
        for name, (variable, listed) in node.entries("`types`").items():
            self._check_variable(key, variable)
            types[name] = frozenset(map(read_type, listed.items(f"the types of {name}")))
            if not types[name]:
                cause = f"{name} of {key.op} lists no type"
                raise variable.error(cause, "Leave it out to allow every type.")
        return types

    def _check_variable(self, key: OperatorKey, node: Node) -> None:
        """A misspelt variable would leave the real one unconstrained."""
        name = _name(node, "a type variable")
        if self.settings.is_external(key):
            return
        schemas = self.history.schemas(schema_domain(key.domain), key.op)
        known = {variable for schema in schemas for variable in schema.types}
        # Real runtimes constrain names that no schema has, so there only a slip of case is refused.
        is_slip = name.lower() in map(str.lower, known)
        if (is_slip or self.settings.is_generated(key.provider)) and name not in known:
            cause = f"no version of {key.op} has a type variable {name}"
            raise node.error(cause, f"It has {', '.join(sorted(known)) or 'none'}.")
