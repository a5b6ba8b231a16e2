"""Looks a call up in one provider's registrations, as ONNX Runtime does."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from gapfill.analysis.audit import is_unlisted
from gapfill.core.elements import sorted_types
from gapfill.core.kernels import KernelSet, OperatorKey, Registration, short_provider
from gapfill.core.models import Call
from gapfill.core.schemas import Schema


class Reason(StrEnum):
    VERSION = "version-not-registered"
    TYPE = "type-not-registered"
    NO_KERNEL = "no-kernel"
    DEPRECATED = "deprecated"
    OPSET = "opset-not-loaded"
    IR_VERSION = "ir-version-not-loaded"
    UNKNOWN = "unknown"


class Miss(NamedTuple):
    """Why a provider does not take a node or, for `UNKNOWN`, why that cannot be told."""

    reason: Reason
    detail: str
    types: tuple[str, ...] = ()  # those that are not registered, each as `T=float`


def look_up(kernels: KernelSet, provider: str, call: Call, schema: Schema) -> Miss | None:
    """None if the provider has a kernel for the call."""
    name = short_provider(provider)
    key = OperatorKey(provider, call.domain, call.op)
    registered = kernels.operators.get(key, ())
    if not registered:
        # A manifest imported from a table has an ignore for what the table could not show.
        excused = not schema.types and any(i.covers(key, "no-kernel", ()) for i in kernels.ignores)
        if excused or is_unlisted(kernels, schema):
            return Miss(Reason.UNKNOWN, "the table leaves out kernels without type constraints")
        return Miss(Reason.NO_KERNEL, f"{name} has no kernel for it")
    matching = [each for each in registered if each.versions.matches(schema.version)]
    if not matching:
        return _stopped_short(name, registered, call, schema)

    bound: dict[str, str | None] = {}
    for parameter, argument in call.arguments(schema):
        # A constraint is checked on its first argument, and may name a parameter of fixed type.
        variable = parameter.type if parameter.type in schema.types else parameter.name
        bound.setdefault(variable, argument.type)
    refused = min((_refused(each, bound) for each in matching), key=len)
    if refused:
        wanted = tuple(f"{variable}={bound[variable]}" for variable in refused)
        offered = {t for each in matching for t in each.types.get(refused[0], ())}
        if len(refused) == 1 and bound[refused[0]] not in offered:
            listed = ", ".join(sorted_types(t for t in offered if "(" not in t) or sorted(offered))
            return Miss(Reason.TYPE, f"{name} does not register {wanted[0]}, only {listed}", wanted)
        known = ", ".join(f"{v}={t}" for v, t in bound.items() if v in schema.types and t)
        return Miss(Reason.TYPE, f"{name} does not register the combination {known}", wanted)
    fitting = [each for each in matching if not _refused(each, bound)]
    if not any(each.types_known for each in fitting):
        return Miss(Reason.UNKNOWN, "the source does not show all of its kernel's types")
    for variable, allowed in schema.types.items():
        if variable in bound and bound[variable] is None:
            served = {t for each in fitting for t in each.types.get(variable, allowed)}
            if not served >= allowed:
                return Miss(Reason.UNKNOWN, f"the type of {variable} cannot be inferred")
    return None


def look_up_foreign(kernels: KernelSet, provider: str, call: Call, opset: int) -> Miss | None:
    """The same for an operator that onnx has no schema for, so that only its first input counts."""
    name = short_provider(provider)
    registered = kernels.operators.get(OperatorKey(provider, call.domain, call.op), ())
    version = max((r.versions.start for r in registered if r.versions.start <= opset), default=0)
    matching = [
        each
        for each in registered
        if each.versions.matches(version) and opset <= (each.versions.end or opset)
    ]
    if not matching:
        return Miss(Reason.NO_KERNEL, f"{name} has no kernel for it")
    first = call.inputs[0].type if call.inputs and call.inputs[0] else None
    if any(not r.types or any(first in types for types in r.types.values()) for r in matching):
        return None
    return Miss(Reason.UNKNOWN, "onnx has no schema for it, so its types cannot be matched")


def _refused(registration: Registration, bound: Mapping[str, str | None]) -> list[str]:
    return [
        variable
        for variable, types in registration.types.items()
        if (wanted := bound.get(variable)) and wanted not in types
    ]


def _stopped_short(
    name: str, registered: Sequence[Registration], call: Call, schema: Schema
) -> Miss:
    earlier = [each.versions for each in registered if each.versions.start < schema.version]
    if not earlier:
        return Miss(Reason.VERSION, f"{name}'s first range is {registered[0].versions}")
    last = max(earlier, key=lambda each: each.end or each.start)
    if last.is_open:
        detail = f"{name}'s range {last} serves only version {last.start}"
    else:
        detail = f"{name}'s range {last} stops short of {schema.version}"
    # Extending a range adds no type. Only the first variable keeps its meaning over all versions.
    first = {parameter.type: given.type for parameter, given in islice(call.arguments(schema), 1)}
    if all(_refused(each, first) for each in registered if each.versions.matches(last.start)):
        lacking = tuple(f"{variable}={given}" for variable, given in first.items())
        return Miss(Reason.VERSION, f"{detail}, and lacks {lacking[0]}", lacking)
    return Miss(Reason.VERSION, detail)
