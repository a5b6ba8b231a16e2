"""Spells a kernel set as a manifest: whole for `import`, and in pieces for in-place edits."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping

from gapfill.core.elements import sorted_types
from gapfill.core.kernels import KernelSet, OperatorKey, Registration, Selector

FORMAT = 1
WIDTH = 100
_PLAIN = re.compile(r"[A-Za-z_][\w.()/-]*", re.ASCII)
# Text that other YAML readers would take for a boolean or for nothing.
_KEYWORDS = frozenset(["null", "true", "false", "yes", "no", "on", "off"])


def scalar(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() not in _KEYWORDS:
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())


def flow_list(items: Iterable[str]) -> str:
    return f"[{', '.join(map(scalar, items))}]"


def flow_types(types: Mapping[str, frozenset[str]]) -> str:
    pairs = (f"{scalar(name)}: {flow_list(sorted_types(listed))}" for name, listed in types.items())
    return f"{{{', '.join(pairs)}}}"


def wrapped_list(head: str, items: Iterable[str], width: int) -> list[str]:
    """`head: [a, b]`, folded under the bracket where it is wider than `width`."""
    # A no-break space keeps a quoted item whole.
    words = ", ".join(scalar(item).replace(" ", "\xa0") for item in items)
    lines = textwrap.wrap(
        f"[{words}]",
        width,
        initial_indent=f"{head}: ",
        subsequent_indent=" " * (len(head) + 3),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\xa0", " ") for line in lines]


def types_lines(types: Mapping[str, frozenset[str]], width: int, step: int = 2) -> list[str]:
    """`types:` on one line where that fits, and otherwise a variable a line."""
    if len(line := f"types: {flow_types(types)}") <= width:
        return [line]
    lines = ["types:"]
    for name, listed in types.items():
        lines += wrapped_list(" " * step + scalar(name), sorted_types(listed), width)
    return lines


def registration_lines(registration: Registration, width: int, step: int = 2) -> list[str]:
    """A registration as an item of a block list, not yet indented."""
    lines = [f"versions: {registration.versions}"]
    if registration.types:
        lines += types_lines(registration.types, width - 2, step)
    if registration.options:
        lines.append(f"options: {flow_list(sorted(registration.options))}")
    return [f"- {lines[0]}", *indented(lines[1:], 2)]


def indented(lines: Iterable[str], columns: int) -> list[str]:
    return [" " * columns + line for line in lines]


def dump_manifest(kernels: KernelSet, comment: str = "") -> str:
    """A manifest that reads back as `kernels`, with its folders left at their defaults."""
    lines = [f"# {line}" for line in comment.splitlines()]
    lines.append(f"format: {FORMAT}")
    if kernels.opsets:
        opsets = ", ".join(f"{scalar(name)}: {opset}" for name, opset in kernels.opsets.items())
        lines.append(f"opset: {{{opsets}}}")
    if elsewhere := sorted(kernels.implemented_elsewhere):
        lines += wrapped_list("implemented_elsewhere", elsewhere, WIDTH)
    for name, section in (
        ("external", _external(kernels)),
        ("reviewed", _reviewed(kernels.reviews)),
        ("ignore", _ignores(kernels)),
        ("priorities", _priorities(kernels)),
        ("providers", _providers(kernels)),
    ):
        if body := indented(section, 2):
            lines += [f"{name}:", *body]
    return "\n".join(lines) + "\n"


def _external(kernels: KernelSet) -> Iterator[str]:
    yield from (f"{scalar(domain)}: all" for domain in sorted(kernels.external_domains))
    by_domain: dict[str, list[str]] = {}
    for domain, op in sorted(kernels.external_operators):
        if domain not in kernels.external_domains:
            by_domain.setdefault(domain, []).append(op)
    for domain, ops in by_domain.items():
        yield from wrapped_list(scalar(domain), ops, WIDTH - 2)


def _nested(keys: Iterable[OperatorKey]) -> dict[str, dict[str, list[OperatorKey]]]:
    nested: dict[str, dict[str, list[OperatorKey]]] = {}
    for key in keys:
        nested.setdefault(key.provider, {}).setdefault(key.domain, []).append(key)
    return nested


def _reviewed(reviews: Mapping[OperatorKey, frozenset[int]]) -> Iterator[str]:
    for provider, domains in _nested(sorted(reviews)).items():
        yield f"{scalar(provider)}:"
        for domain, keys in domains.items():
            steps = [f"{key.op}-{version}" for key in keys for version in sorted(reviews[key])]
            yield from wrapped_list(f"  {scalar(domain)}", steps, WIDTH - 2)


def _selector(selector: Selector) -> list[str]:
    named = {"op": selector.op, "domain": selector.domain, "provider": selector.provider}
    return [f"{name}: {scalar(value)}" for name, value in named.items() if value]


def _ignores(kernels: KernelSet) -> Iterator[str]:
    for ignore in kernels.ignores:
        fields = _selector(ignore.operators)
        if ignore.code:
            fields.append(f"code: {scalar(ignore.code)}")
        if ignore.versions is not None:
            fields.append(f"versions: {sorted(ignore.versions)}")
        yield f"- {{{', '.join(fields)}, reason: {scalar(ignore.reason)}}}"


def _priorities(kernels: KernelSet) -> Iterator[str]:
    for rule in kernels.priorities:
        yield f"- {{{', '.join([*_selector(rule.operators), f'priority: {rule.level}'])}}}"


def _providers(kernels: KernelSet) -> Iterator[str]:
    for provider, domains in _nested(kernels.operators).items():
        yield f"{scalar(provider)}:"
        for domain, keys in sorted(domains.items()):
            yield f"  {scalar(domain)}:"
            for key in sorted(keys):
                yield f"    {scalar(key.op)}:"
                for registration in compacted(kernels.operators[key]):
                    yield from indented(registration_lines(registration, WIDTH - 8), 6)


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
