"""What is left to a person once an operator's ranges are extended, by file and line."""

import re
from collections.abc import Iterator, Mapping, Sequence

from gapfill.analysis.carry import ancestor_of
from gapfill.analysis.plan import Plan
from gapfill.core.elements import sorted_types
from gapfill.core.errors import Location
from gapfill.core.ort.checkout import Checkout, Texts
from gapfill.core.ort.scan import Mention, Role
from gapfill.core.steps import Step
from gapfill.core.versions import VersionRange

_OTHER_REGISTRATION = re.compile(r"(?:CLASS_NAME|CREATE_INFO|REG_INFO)\w*\(([^()]*)")
_SINCE_VERSION = re.compile(r"[.>]SinceVersion\(\s*[)&]")  # given a number, it is a builder's
_TOP_LEVEL = re.compile(r"^[A-Za-z].*", re.MULTILINE)


def place(name: str, text: str, offset: int) -> Location:
    return Location(name, text.count("\n", 0, offset) + 1)


def newest_definitions(plan: Plan, after: Checkout) -> list[Mention]:
    return [
        mention
        for mention in after.mentions[plan.key]
        if mention.role is Role.DEFINITION and mention.kernel.versions.matches(plan.missing[-1])
    ]


def types(plan: Plan, after: Checkout) -> Iterator[str]:
    """The types that the schema gained, and the inputs that the builder says nothing about."""
    definitions, newest = newest_definitions(plan, after), plan.crossings[-1].schema
    where = definitions[0].source.location(definitions[0].chain[-1].call.start)
    steps = [crossing.step for crossing in plan.crossings if crossing.step]
    lacking, reached = [], []
    for name, allowed in newest.types.items():
        gained = allowed - _allowed_before(name, steps)
        listed = {each for registration in plan.newest for each in registration.types.get(name, ())}
        lacking += [f"{name} = {_some(gained - listed)}"] if gained - listed else []
        reached += [f"{name} = {_some(gained & listed)}"] if gained & listed else []
    if lacking:
        yield f"{where}: {newest} also allows {'; '.join(lacking)}. Each needs kernel code first."
    if reached:
        yield (
            f"{where}: the builder has always listed {'; '.join(reached)}, which only now can "
            f"reach the kernel, with {newest}. Check that it is handled."
        )
    for step in steps:
        for added in step.new.inputs[len(step.old.inputs) :]:
            yield (
                f"{where}: {step} adds the input {added.name}. Check whether the builder needs an "
                "InputMemoryType or a TypeConstraint for it."
            )
    entered = {m.kernel for m in after.mentions[plan.key] if m.role is Role.ENTRY}
    if unlisted := [each for each in definitions if each.kernel not in entered]:
        tags = ", ".join(dict.fromkeys(each.kernel.tag for each in unlisted))
        yield (
            f"{unlisted[0].location}: {plan.key.op} is also defined for {tags}, which the table "
            "did not list and still does not."
        )


def _allowed_before(variable: str, steps: Sequence[Step]) -> frozenset[str]:
    """What a variable allowed before the steps, by whatever name. A new one has gained nothing."""
    *earlier, step = steps
    ancestor = ancestor_of(variable, step)
    if ancestor is None:
        return step.new.types[variable]
    if ancestor not in step.old.types:
        return frozenset([ancestor])
    return _allowed_before(ancestor, earlier) if earlier else step.old.types[ancestor]


def deprecation(plan: Plan, after: Checkout) -> Iterator[str]:
    """The last range is closed only where ONNX deprecates the operator, which ORT must be told."""
    entries = [each for each in after.mentions[plan.key] if each.role is Role.ENTRY]
    last = max(entries, key=lambda each: each.kernel.versions.start)
    if (end := last.kernel.versions.end) is not None:
        yield (
            f"{last.location}: {plan.key.op} now ends at {end}. Add it to `deprecated_ops` in "
            "tools/ci_build/op_registration_validator.py."
        )


def other_providers(plan: Plan, after: Checkout, tables: Texts) -> Iterator[str]:
    """Other providers that register the operator, but not its new version."""
    key, version = plan.key, plan.missing[-1]
    groups = [
        [(each.kernel.versions, each.location) for each in mentions if each.role is Role.ENTRY]
        for other, mentions in after.mentions.items()
        if other[1:] == key[1:]
    ]
    groups += (list(_registered_in(name, text, key.op)) for name, text in tables.items())
    for group in groups:
        if group and not any(versions.matches(version) for versions, _ in group):
            versions, where = max(group, key=lambda each: each[0].start)
            yield f"{where}: this provider's {key.op} stops at {versions}, short of {version}."


def _registered_in(name: str, text: str, op: str) -> Iterator[tuple[VersionRange, Location]]:
    """Other providers each have their own macros, which all take the operator and its range."""
    for found in re.finditer(rf"{op}(?<!\w{op})\s*[,)]", text):
        opening = text.rfind("(", 0, found.start())
        line = text.rfind("\n", 0, opening) + 1
        call = _OTHER_REGISTRATION.search(text, line, found.end())
        if not call or call.end() < found.start() or "//" in text[line : call.start()]:
            continue
        numbers = [int(each) for each in re.findall(r"\b[1-9]\d{0,3}\b", call[1])]
        if numbers and "kMSDomain" not in call[1] and "_MS" not in call[0].partition("(")[0]:
            end = max(numbers) if len(numbers) > 1 else None
            yield VersionRange(numbers[0], end), place(name, text, call.start())


def optimizers(plan: Plan, sources: Texts) -> Iterator[str]:
    """Version lists, as `IsSupportedOptypeVersionAndDomain` and the path matchers take them."""
    op = plan.key.op
    lists = re.compile(rf'"{op}"\s*,\s*\{{([\d\s,]+)\}}(?!\s*,\s*(?:\w+::)?kMS)')
    for name, text in sources.items():
        for found in lists.finditer(text):
            listed = re.findall(r"\d+", found[1])
            lacking = ", ".join(each for each in map(str, plan.missing) if each not in listed)
            if lacking and not _is_comment(text, found.start()):
                where = place(name, text, found.start())
                yield f"{where}: this optimizer's list of {op} versions lacks {lacking}."


def version_branches(plan: Plan, after: Checkout, headers: Mapping[str, Texts]) -> Iterator[str]:
    """Where the kernel's file, or a header of it, looks at the node's version."""
    for definition in newest_definitions(plan, after):
        home = definition.source
        own_class = re.split(r"\W+", definition.implementation.partition("<")[0])[-1]
        is_shared = any(m.kernel.key.op != plan.key.op for m in after.files[home.name].mentions)
        for name, text in {home.name: home.text, **headers.get(home.name, {})}.items():
            for found in _SINCE_VERSION.finditer(text):
                # A file of many operators branches for each of them inside its own class.
                around = _TOP_LEVEL.findall(text, 0, found.start())[-1:]
                if (is_shared and own_class not in "".join(around)) or _is_comment(
                    text, found.start()
                ):
                    continue
                yield (
                    f"{place(name, text, found.start())}: the kernel looks at SinceVersion() here. "
                    f"Check that {plan.crossings[-1].schema} takes the right branch."
                )


def _is_comment(text: str, offset: int) -> bool:
    return "//" in text[text.rfind("\n", 0, offset) + 1 : offset]


def _some(names: frozenset[str]) -> str:
    """The tensor types by name. Their sequences and optionals would only repeat them."""
    tensors = [name for name in sorted_types(names) if "(" not in name]
    if not tensors:
        return ", ".join(sorted_types(names))
    return ", ".join(tensors) + (" and their containers" if len(tensors) < len(names) else "")
