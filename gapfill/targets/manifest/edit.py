"""Writes plans and reviews into a manifest's text, in the style of what is there."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from gapfill.analysis.plan import Plan
from gapfill.analysis.request import Reviews
from gapfill.core.elements import onnx_type, sorted_types
from gapfill.core.errors import InputError, Location
from gapfill.core.kernels import (
    MANIFEST_FORMAT,
    KernelSet,
    OperatorKey,
    Registration,
    names_provider,
)
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.core.versions import VersionRange
from gapfill.core.yaml_tree import Node
from gapfill.targets.manifest.editor import Editor, KeyPath
from gapfill.targets.manifest.text import operator_node, registration_node
from gapfill.targets.manifest.yaml_text import mapping, scalar, sequence

NEW_MANIFEST = f"format: {MANIFEST_FORMAT}\n"


def edit_manifest(text: str, kernels: KernelSet, plans: Sequence[Plan], reviews: Reviews) -> str:
    """The text that `kernels` came from, with the plans carried out and the reviews recorded."""
    plans = [plan for plan in plans if plan.edits or plan.additions]
    if plans:
        text = _with_plans(Editor(text, kernels.source), kernels, plans)
    return record_reviews(text, kernels, reviews)


def record_reviews(text: str, kernels: KernelSet, reviews: Reviews) -> str:
    """Add the reviews that are new to a manifest or a --config file."""
    new = {key: versions - kernels.reviews.get(key, set()) for key, versions in reviews.items()}
    if not any(new.values()):
        return text
    editor = Editor(text, kernels.source)
    steps: dict[KeyPath, list[Node]] = {}
    for key, versions in sorted(new.items()):
        for version in sorted(versions):
            path = _domain_path(editor, "reviewed", key)
            steps.setdefault(path, []).append(scalar(f"{key.op}-{version}"))
    editor.own(list(steps))
    for path, items in steps.items():
        if editor.find(path):
            _append(editor, path, items)
    editor.add({path: sequence(items) for path, items in steps.items() if not editor.find(path)})
    return editor.result()


def with_templates(text: str, kernels: KernelSet, folder: str) -> str:
    editor = Editor(text, kernels.source)
    if editor.find(("templates",)):
        editor.replace(("templates",), scalar(folder))
    else:
        editor.add({("templates",): scalar(folder)})
    return editor.result()


def check_edit(
    read: Callable[[], KernelSet], before: KernelSet, plans: Sequence[Plan], reviews: Reviews
) -> KernelSet:
    """Read the edited text back, and refuse it unless it says exactly what was planned."""
    expected = {key: list(registrations) for key, registrations in before.operators.items()}
    expected |= {plan.key: plan.applied_to(expected.get(plan.key, [])) for plan in plans}
    with suppress(InputError):
        after = read()
        recorded = all(
            versions <= after.reviews.get(key, set()) for key, versions in reviews.items()
        )
        if recorded and _meaning(after.operators) == _meaning(expected):
            return after
    ops = ", ".join(sorted({key.op for key in (*(plan.key for plan in plans), *reviews)}))
    places = (each.location for plan in plans for each in before.operators.get(plan.key, ()))
    mend = "No file was changed. Write it as `gapfill import` does, with plain keys and values."
    cause = f"the YAML around {ops} cannot be edited safely"
    raise InputError(cause, next(places, Location(before.source)), mend)


def _meaning(operators: Mapping[OperatorKey, Sequence[Registration]]) -> object:
    return {
        key: Counter(
            (each.versions, frozenset(each.types.items()), each.options) for each in listed
        )
        for key, listed in operators.items()
    }


def _with_plans(editor: Editor, kernels: KernelSet, plans: Sequence[Plan]) -> str:
    paths = {
        plan.key: (*_domain_path(editor, "providers", plan.key), plan.key.op) for plan in plans
    }
    written: dict[OperatorKey, list[Registration]] = {}
    for registration in kernels.registrations:
        written.setdefault(registration.key, []).append(registration)
    index = {id(each): number for listed in written.values() for number, each in enumerate(listed)}
    edits = {(*paths[plan.key], index[id(edit.old)]): edit for plan in plans for edit in plan.edits}
    gains = {
        (*path, "types", name): listed - edit.old.types[name]
        for path, edit in edits.items()
        for name, listed in edit.new.types.items()
        if listed != edit.old.types[name]
    }
    editor.own([*paths.values(), *((*path, "versions") for path in edits), *gains])

    for path, edit in edits.items():
        old = _found(editor, (*path, "versions"))
        if old.kind == "list" and edit.new.versions.end and not old.children[1].anchor:
            editor.replace((*path, "versions", 1), scalar(edit.new.versions.end))
        else:
            editor.replace((*path, "versions"), _versions_like(old, edit.new.versions))
    for path, gained in gains.items():
        _append(editor, path, _types_like(_found(editor, path), gained))
    for plan in plans:
        for addition in plan.additions:
            if addition.basis:
                basis = _found(editor, (*paths[plan.key], index[id(addition.basis)]))
                node = _registration_like(basis, addition.basis, addition.new)
                place = _place(written[plan.key], addition.new)
                editor.insert(paths[plan.key], place, [node])
    editor.add(
        {
            paths[plan.key]: operator_node(addition.new for addition in plan.additions)
            for plan in plans
            if plan.key not in written
        }
    )
    return editor.result()


def _found(editor: Editor, path: KeyPath) -> Node:
    node = editor.find(path)
    assert node, path
    return node


def _domain_path(editor: Editor, section: str, key: OperatorKey) -> KeyPath:
    """The path to an operator's domain, under the names that the file gives it."""
    providers = editor.find((section,))
    names = providers.entries(section) if providers else {}
    provider = key.provider
    if provider not in names and section == "reviewed":
        provider = next((name for name in names if names_provider(name, provider)), provider)
    unnamed = key.domain == ONNX_DOMAIN and editor.find((section, provider, ""))
    return (section, provider, "" if unnamed else key.domain)


def _place(written: Sequence[Registration], new: Registration) -> int:
    """After the last registration that starts earlier."""
    earlier = [i for i, each in enumerate(written) if each.versions.start < new.versions.start]
    return earlier[-1] + 1


def _append(editor: Editor, path: KeyPath, items: list[Node]) -> None:
    node = _found(editor, path)
    if node.children:
        editor.insert(path, len(node.children), items)
    else:
        editor.replace(path, sequence([*node.items("a list"), *items]))


def _registration_like(basis: Node, old: Registration, new: Registration) -> Node:
    """`new` as its basis is written. What has not changed is repeated, by alias if it can be."""
    fields = {name: value for name, (_, value) in basis.entries("a registration").items()}
    plain = {key.value: value for key, value in registration_node(new).pairs()}
    values = plain | {"versions": _versions_like(fields["versions"], new.versions)}
    if new.options and new.options == old.options:
        values["options"] = fields["options"]
    if new.types and new.types == old.types:
        values["types"] = fields["types"]
    elif new.types and old.types:
        lists = {name: value for name, (_, value) in fields["types"].entries("`types`").items()}
        variables = (
            (name, _list_like(lists.get(name), old.types.get(name), listed))
            for name, listed in new.types.items()
        )
        values["types"] = mapping(variables, flow=bool(fields["types"].style))
    order = [name for name in fields | values if name in values]
    return mapping(((name, values[name]) for name in order), flow=bool(basis.style))


def _list_like(basis: Node | None, old: frozenset[str] | None, new: frozenset[str]) -> Node:
    if basis is None or old is None:
        return sequence(sorted_types(new))
    if new == old:
        return basis
    kept = basis.items("types") if old < new else []
    items = [*kept, *_types_like(basis, new - old if kept else new)]
    return sequence(items, flow=basis.kind == "scalar" or bool(basis.style))


def _types_like(basis: Node, names: Iterable[str]) -> list[Node]:
    example = basis.items("types")[0]
    spell = onnx_type if example.value.startswith("tensor(") else str
    return [scalar(spell(name), example.style) for name in sorted_types(names)]


def _versions_like(basis: Node, versions: VersionRange) -> Node:
    if basis.kind == "scalar":
        return scalar(versions, basis.style)
    if versions.end is None:
        return scalar(versions)
    return sequence([versions.start, versions.end], flow=bool(basis.style))
