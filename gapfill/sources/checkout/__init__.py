"""Reads an ONNX Runtime checkout: the registration tables of its CPU and CUDA providers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gapfill.core.cpp.source import exclusive
from gapfill.core.errors import InputError, Location
from gapfill.core.kernels import KernelSet, Registration, Unread
from gapfill.core.ort.builders import constraints
from gapfill.core.ort.checkout import Checkout
from gapfill.core.ort.scan import KernelClass, Mention, Role, scan
from gapfill.sources.checkout.pins import opsets_of, pinned_onnx
from gapfill.sources.checkout.tree import KERNEL_FOLDERS, PROVIDERS, Tree
from gapfill.sources.checkout.types import TypeLists


def read_checkout(root: Path) -> KernelSet:
    """One registration for each table entry, with the types of its kernel's definition."""
    tree = Tree(root)
    checkout = scan_checkout(tree)
    type_lists = TypeLists(tree, {name: file.source for name, file in checkout.files.items()})
    unread = [each for file in checkout.files.values() for each in file.unread]
    registrations = []
    for mentions in checkout.mentions.values():
        for entry, definitions in _entries(mentions):
            registrations.append(_registration(entry, definitions, type_lists))
            if not definitions:
                cause = f"no definition of {entry.kernel} was found, so its types are unknown"
                unread.append(Unread(entry.location, cause, key=entry.kernel.key))
    if unread and not registrations:
        raise InputError(unread[0].cause, unread[0].location)
    release = pinned_onnx(tree)
    return KernelSet(
        source=str(root),
        kind="checkout",
        registrations=tuple(sorted(registrations, key=lambda each: each.key)),
        opsets=opsets_of(release),
        implemented_elsewhere=frozenset(each.key.provider for each in registrations),
        pinned_onnx=release,
        unread=tuple(unread),
    )


def scan_checkout(tree: Tree) -> Checkout:
    if not (tree.root / PROVIDERS).is_dir():
        above = (each for each in tree.root.resolve().parents if (each / PROVIDERS).is_dir())
        raise InputError(
            f"this folder is no ONNX Runtime checkout, since it has no {PROVIDERS}",
            Location(str(tree.root)),
            f"Name {next(above, None) or 'the root of the checkout, or a file'}.",
        )
    files = {}
    for folder in KERNEL_FOLDERS:
        for name in tree.walk(folder):
            text = "" if tree.is_binary_dump(name) else tree.text(name)
            if "_OPERATOR_" in text or "BuildKernelCreateInfo" in text:
                files[name] = scan(name, text)
    return Checkout(tree.root, files)


def _entries(mentions: Sequence[Mention]) -> Iterator[tuple[Mention, list[Mention]]]:
    """One operator's table entries, each with its definitions: one for each `#if` alternative."""
    definitions: dict[KernelClass, list[Mention]] = {}
    for mention in mentions:
        if mention.role is Role.DEFINITION:
            definitions.setdefault(mention.kernel, []).append(mention)
    first: dict[KernelClass, Mention] = {}
    for entry in (mention for mention in mentions if mention.role is Role.ENTRY):
        earlier = first.setdefault(entry.kernel, entry)
        if not (earlier.source is entry.source and exclusive(earlier.guards, entry.guards)):
            yield entry, definitions.get(entry.kernel, [])


def _registration(entry: Mention, definitions: Sequence[Mention], lists: TypeLists) -> Registration:
    types: dict[str, frozenset[str]] = {}
    known = bool(definitions)
    for definition in definitions:
        found = constraints(definition.builder)
        known &= found is not None
        for variable, expression, _, _ in found or ():
            listed = lists.evaluate(expression, definition.source.name)
            if listed:
                types[variable] = listed.union(types.get(variable, ()))
            else:
                known = False
    key, versions, _ = entry.kernel
    return Registration(key, versions, types, entry.location, types_known=known)
