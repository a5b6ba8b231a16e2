"""Spells a kernel set as a manifest."""

from collections.abc import Iterable, Iterator, Mapping

from gapfill.core.elements import sorted_types
from gapfill.core.kernels import MANIFEST_FORMAT, KernelSet, OperatorKey, Registration, Selector
from gapfill.core.yaml_tree import Node
from gapfill.targets.manifest.yaml_text import Layout, mapping, scalar, sequence


def dump_manifest(kernels: KernelSet, comment: str = "") -> str:
    """A manifest that reads back as `kernels`, with its folders left at their defaults."""
    reviews = {
        key: [f"{key.op}-{version}" for version in sorted(versions)]
        for key, versions in sorted(kernels.reviews.items())
    }
    sections = {
        "opset": mapping(kernels.opsets.items(), flow=True),
        "implemented_elsewhere": sequence(sorted(kernels.implemented_elsewhere)),
        "external": mapping(_external(kernels)),
        "reviewed": _by_domain(
            {
                place: sequence(step for key in keys for step in reviews[key])
                for place, keys in _grouped(reviews).items()
            }
        ),
        "ignore": sequence(_ignores(kernels), flow=False),
        "priorities": sequence(
            (
                mapping([*_selector(rule.operators), ("priority", rule.level)], flow=True)
                for rule in kernels.priorities
            ),
            flow=False,
        ),
        "providers": _by_domain(
            {
                place: mapping(
                    (key.op, operator_node(compacted(kernels.operators[key]))) for key in keys
                )
                for place, keys in _grouped(kernels.operators).items()
            }
        ),
    }
    filled = [(name, node) for name, node in sections.items() if node.children]
    body = Layout().block(mapping([("format", MANIFEST_FORMAT), *filled]))
    return "\n".join([*(f"# {line}" for line in comment.splitlines()), *body, ""])


def operator_node(registrations: Iterable[Registration]) -> Node:
    return sequence(map(registration_node, registrations), flow=False)


def registration_node(registration: Registration) -> Node:
    fields = [("versions", scalar(registration.versions))]
    if registration.types:
        types = registration.types.items()
        pairs = ((name, sequence(sorted_types(listed))) for name, listed in types)
        fields.append(("types", mapping(pairs, flow=True)))
    if registration.options:
        fields.append(("options", sequence(sorted(registration.options))))
    return mapping(fields)


def _grouped(keys: Iterable[OperatorKey]) -> dict[tuple[str, str], list[OperatorKey]]:
    """Keys by provider and domain. Providers keep their order, and the rest is sorted."""
    keys = list(keys)
    providers = list(dict.fromkeys(key.provider for key in keys))
    grouped: dict[tuple[str, str], list[OperatorKey]] = {}
    for key in sorted(keys, key=lambda key: (providers.index(key.provider), key)):
        grouped.setdefault((key.provider, key.domain), []).append(key)
    return grouped


def _by_domain(nodes: Mapping[tuple[str, str], Node]) -> Node:
    providers: dict[str, list[tuple[str, Node]]] = {}
    for (provider, domain), node in nodes.items():
        providers.setdefault(provider, []).append((domain, node))
    return mapping((provider, mapping(domains)) for provider, domains in providers.items())


def _external(kernels: KernelSet) -> Iterator[tuple[str, Node]]:
    operators = sorted(kernels.external_operators)
    for domain in sorted(kernels.external_domains.union(domain for domain, _ in operators)):
        if domain in kernels.external_domains:
            yield domain, scalar("all")
        else:
            yield domain, sequence(op for owner, op in operators if owner == domain)


def _selector(selector: Selector) -> list[tuple[str, Node]]:
    named = {"op": selector.op, "domain": selector.domain, "provider": selector.provider}
    return [(name, scalar(value)) for name, value in named.items() if value]


def _ignores(kernels: KernelSet) -> Iterator[Node]:
    for ignore in kernels.ignores:
        fields = _selector(ignore.operators)
        if ignore.code:
            fields.append(("code", scalar(ignore.code)))
        if ignore.versions is not None:
            fields.append(("versions", sequence(sorted(ignore.versions))))
        yield mapping([*fields, ("reason", ignore.reason)], flow=True)


def compacted(registrations: Iterable[Registration]) -> list[Registration]:
    """One operator's registrations, joined wherever they still match exactly the same nodes.

    A runtime registers a range once for each type. Two that differ in one variable alone become
    one; two that overlap stay apart, so that the audit still sees the conflict.
    """
    pending = list(registrations)
    while True:
        joined: list[Registration] = []
        for registration in pending:
            for index, other in enumerate(joined):
                if both := _joined(other, registration):
                    joined[index] = both
                    break
            else:
                joined.append(registration)
        if len(joined) == len(pending):
            return joined
        pending = joined


def _joined(one: Registration, other: Registration) -> Registration | None:
    same = (one.versions, one.options) == (other.versions, other.options)
    if not same or one.types.keys() != other.types.keys():
        return None
    differing = [name for name in one.types if one.types[name] != other.types[name]]
    if len(differing) != 1 or one.types[differing[0]] & other.types[differing[0]]:
        return None
    types = {name: listed | other.types[name] for name, listed in one.types.items()}
    return Registration(one.key, one.versions, types, one.location, one.options)
