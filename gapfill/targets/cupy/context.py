"""What templates see: each operator's registrations, resolved against its schemas."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gapfill.core.elements import narrowed, sorted_types
from gapfill.core.families import Implementation
from gapfill.core.kernels import Registration
from gapfill.core.schemas import Attribute, History, Parameter, Schema
from gapfill.core.versions import VersionRange


@dataclass(frozen=True, slots=True)
class Signature:
    """What a schema asks of a caller, without its prose and its allowed types."""

    inputs: tuple[Parameter, ...]
    outputs: tuple[Parameter, ...]
    attributes: tuple[Attribute, ...]
    choices: tuple[tuple[str, tuple[str | int, ...]], ...]


@dataclass(frozen=True, slots=True)
class Served:
    """One registration at one of the schema versions that it matches."""

    versions: VersionRange
    schema: Schema
    signature: str  # a key of its operator's `signatures`
    types: Mapping[str, tuple[str, ...]]
    options: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Operator:
    implementation: Implementation
    signatures: Mapping[str, Signature]  # each named after the first version that has it
    served: tuple[Served, ...]

    @property
    def name(self) -> str:
        return self.implementation.op

    @property
    def data(self) -> Mapping[str, object]:
        return self.implementation.data


def resolve(
    implementation: Implementation, registrations: Sequence[Registration], history: History
) -> Operator:
    names: dict[Signature, str] = {}
    served = []
    for registration, schema in _matches(implementation, registrations, history):
        name = f"{schema.op.upper()}_{schema.version}"
        handled = narrowed(implementation.types(schema), registration.types)
        types = {variable: tuple(sorted_types(listed)) for variable, listed in handled.items()}
        served.append(
            Served(
                registration.versions,
                schema,
                names.setdefault(_signature(implementation, schema), name),
                types,
                tuple(sorted(registration.options & implementation.options)),
            )
        )
    return Operator(implementation, {name: s for s, name in names.items()}, tuple(served))


def _matches(
    implementation: Implementation, registrations: Sequence[Registration], history: History
) -> Iterator[tuple[Registration, Schema]]:
    for schema in history.schemas(implementation.domain, implementation.op):
        for registration in registrations:
            if registration.versions.matches(schema.version) and not schema.deprecated:
                yield registration, schema


def _signature(implementation: Implementation, schema: Schema) -> Signature:
    return Signature(
        tuple(replace(parameter, description="") for parameter in schema.inputs),
        tuple(replace(parameter, description="") for parameter in schema.outputs),
        tuple(replace(attribute, description="") for attribute in schema.attributes.values()),
        tuple(
            (name, tuple(value for value, since in values.items() if since <= schema.version))
            for name, values in implementation.choices.items()
            if name in schema.attributes
        ),
    )
