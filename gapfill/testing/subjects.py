"""The registered combinations of operator, version and types, which tests are driven by."""

import itertools
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

from gapfill.core.elements import ELEMENTS, Element
from gapfill.core.versions import VersionRange
from gapfill.runtime import Kernel, Registration, Registry, to_numpy
from gapfill.runtime.devices import Device
from gapfill.sources.onnx_defs import load_history


@dataclass(frozen=True)
class Subject:
    """One operator at one schema version, with a type for each variable."""

    registry: Registry
    op: str
    version: int
    registration: Registration
    types: Mapping[str, Element]

    def __str__(self) -> str:
        return "-".join([self.op, str(self.version), *(t.name for t in self.types.values())])

    def has(self, name: str) -> bool:
        """Whether this version has an input or attribute of that name, in lower case."""
        signature = self.registration.signature
        names = [i.name for i in signature.inputs] + [a.name for a in signature.attributes]
        return name in map(str.lower, names)

    def choices(self, attribute: str) -> Sequence[int | str]:
        attributes = self.registration.signature.attributes
        return next(formal.choices for formal in attributes if formal.name == attribute)

    def input_type(self, position: int = 0) -> Element:
        name = self.registration.signature.inputs[position].type
        return self.types.get(name) or ELEMENTS[name]

    def rng(self, *salt: object) -> np.random.Generator:
        """Random numbers that are the same on every run, and differ between subjects."""
        return np.random.default_rng(zlib.crc32(repr((str(self), salt)).encode()))

    def bind(
        self, device: Device, outputs: Sequence[bool] | None = None, **attributes: Any
    ) -> Kernel:
        return Kernel(
            self.registry.bind(self.op, self.version, attributes, outputs=outputs), device
        )

    def run(self, device: Device, *inputs: Any, **named: Any) -> Any:
        """The outputs in NumPy. Each keyword goes to the input or attribute of its name.

        So one test serves both the versions where `axes` is an attribute and those where it is an
        input. Keywords that are None are left out.
        """
        named = {name: value for name, value in named.items() if value is not None}
        rest = self.registration.signature.inputs[len(inputs) :]
        arguments = [*inputs, *(named.pop(formal.name.lower(), None) for formal in rest)]
        result = self.bind(device, **named)(*arguments)
        if isinstance(result, tuple):
            return tuple(None if y is None else to_numpy(y) for y in result)
        return to_numpy(result)


def subjects(registry: Registry, *ops: str, every_pair: bool = False) -> list[Subject]:
    """Every registered version with every registered type.

    Several type variables advance together, unless `every_pair` asks for all combinations.
    """
    found = []
    for op, version, registration in _registered(registry, ops):
        lists = [[ELEMENTS[name] for name in names] for names in registration.types.values()]
        together = itertools.islice(zip(*map(itertools.cycle, lists)), max(map(len, lists)))  # noqa: B905
        for types in itertools.product(*lists) if every_pair else together:
            by_variable = dict(zip(registration.types, types, strict=True))
            found.append(Subject(registry, op, version, registration, by_variable))
    return found


def newest(registry: Registry, op: str, since: int = 1, **types: str) -> Subject:
    """The newest version from `since` on that has these types. Without one, the test is skipped."""
    for _, version, registration in reversed(list(_registered(registry, [op]))):
        offered = registration.types
        if version >= since and all(name in offered.get(v, ()) for v, name in types.items()):
            chosen = {v: ELEMENTS[types.get(v, names[-1])] for v, names in offered.items()}
            return Subject(registry, op, version, registration, chosen)
    pytest.skip(f"{op} is not registered for {types} at version {since} or later")


def _registered(registry: Registry, ops: Sequence[str]) -> Iterator[tuple[str, int, Registration]]:
    """Versions that the installed onnx lacks are left out, since dispatch cannot reach them."""
    known = {name for names in registry.modules.values() for name in names}
    for op in filter(known.__contains__, ops):
        operator = registry.operator(op)
        installed = {schema.version for schema in load_history().schemas(operator.domain, op)}
        for registration in operator.registrations:
            version = registration.version or VersionRange.parse(registration.range).start
            if version in installed:
                yield op, version, registration
