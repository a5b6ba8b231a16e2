"""A call with input layouts not met before: checks it against the registration, and plans it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gapfill.core.elements import ELEMENTS, Element
from gapfill.runtime.arrays import RawArray, element_of, to_numpy
from gapfill.runtime.devices import Device
from gapfill.runtime.errors import KernelError, NoKernelError
from gapfill.runtime.literals import literal_array
from gapfill.runtime.plan import Plan
from gapfill.runtime.program import Program
from gapfill.runtime.signatures import Input, Operator, Output, Registration, Signature
from gapfill.runtime.tensor import VECTOR_BYTES, Tensor, dense_strides

# A host input's type, which a list does not have, and its values.
HostIntegers = tuple[Element | None, tuple[int, ...]]
_ONLY_INT = frozenset({int})


def host_integers(value: Any) -> HostIntegers:
    """Read an input such as `pads`. A device array costs a copy, and a wait for the stream."""
    if type(value) is int:
        return None, (value,)
    is_list = type(value) is list or type(value) is tuple
    if is_list and _ONLY_INT.issuperset(map(type, value)):
        return None, tuple(value)
    array = np.fromiter(value, object) if is_list else to_numpy(value)
    values = tuple(array.reshape(-1).tolist())
    if array.ndim > 1 or not all(isinstance(v, int | np.integer) for v in values):
        raise KernelError(f"expected a flat list of integers, not {array.tolist()!r:.80}")
    return None if is_list else element_of(array.dtype), tuple(map(int, values))


@dataclass(frozen=True)
class Binding:
    """An operator at one schema version, with its checked attributes."""

    operator: Operator
    version: int
    registrations: Sequence[Registration]
    keywords: Mapping[str, Any]
    wanted: Sequence[bool]

    def __str__(self) -> str:
        return f"{self.operator.name}-{self.version}"

    @property
    def signature(self) -> Signature:
        return self.registrations[0].signature

    @property
    def host_positions(self) -> frozenset[int]:
        return frozenset(i for i, formal in enumerate(self.signature.inputs) if formal.host)

    @property
    def formal_outputs(self) -> list[Output]:
        formals = list(self.signature.outputs)
        return formals + formals[-1:] * (len(self.wanted) - len(formals))

    def formal_inputs(self, given: Sequence[bool]) -> list[Input]:
        """The formal input behind each actual one, then the rest. False is one left out."""
        formals, count = list(self.signature.inputs), len(given)
        if count > len(formals):
            if not (formals and formals[-1].variadic):
                names = ", ".join(formal.name for formal in formals)
                raise KernelError(f"it takes the inputs ({names}), but got {count}")
            formals += formals[-1:] * (count - len(formals))
        for position, formal in enumerate(formals):
            if not (formal.optional or (position < count and given[position])):
                raise KernelError(f"the input {formal.name} is required")
        return formals

    def check_types(self, actual: Sequence[tuple[Input | Output, str]]) -> dict[str, str]:
        """The type of each variable, if one registration takes them all."""
        bound: dict[str, str] = {}
        for formal, name in actual:
            if formal.type not in self.registrations[0].types:
                if name != formal.type:
                    raise KernelError(f"{formal.name} must be {formal.type}, not {name}")
            elif bound.setdefault(formal.type, name) != name:
                raise KernelError(
                    f"{formal.name} is {name}, but {formal.type} is already {bound[formal.type]}"
                )
        if not any(_takes(registration, bound) for registration in self.registrations):
            raise NoKernelError(self._unregistered(bound))
        return bound

    def program(self, device: Device, values: Sequence[Any], addresses: Sequence[int]) -> Program:
        formals = self.formal_inputs([value is not None for value in values])
        plan = Plan(self.operator.name, self.version, device.hardware, len(values), self.wanted)
        keywords = dict(self.keywords)
        typed: list[tuple[Input | Output, str]] = []
        tensors: dict[int, Tensor | None] = {}
        literals, gathered = [], []
        for position, formal in enumerate(formals):
            value = values[position] if position < len(values) else None
            if formal.host:
                if value is not None:
                    element, keywords[formal.name.lower()] = value
                    typed += [(formal, element.name)] if element else []
            elif value is None:
                tensors[position] = None
            elif not hasattr(value, "dtype"):
                literals.append(position)
            else:
                tensor, usable = _tensor(value, position, addresses[position], formal.strided)
                tensors[position] = tensor
                gathered += [] if usable else [position]
                typed.append((formal, tensor.element.name))
        bound = self.check_types(typed)
        for position in literals:
            formal = formals[position]
            literal = _literal(values[position], formal, bound, self.registrations)
            tensors[position] = plan.constant(literal)
            typed.append((formal, element_of(literal.dtype).name))
            bound = self.check_types(typed)

        planned = self.operator.planner(plan, *(tensors[i] for i in sorted(tensors)), **keywords)
        results = [planned] if isinstance(planned, Tensor) else planned
        results = [r if wanted else None for r, wanted in zip(results, self.wanted, strict=True)]
        produced = zip(self.formal_outputs, results, strict=True)
        self.check_types([*typed, *((f, r.element.name) for f, r in produced if r is not None)])
        return Program(plan, results, device, gathered)

    def _unregistered(self, bound: Mapping[str, str]) -> str:
        blamed = {
            variable: name
            for variable, name in bound.items()
            if not any(name in r.types[variable] for r in self.registrations)
        } or bound
        asked = ", ".join(f"{variable} = {name}" for variable, name in blamed.items())
        offered = "; ".join(
            f"{r.range} has {variable} = {', '.join(r.types[variable])}"
            for r in self.registrations
            for variable in blamed
        )
        ranges = {r.range: None for r in self.operator.registrations if _takes(r, blamed)}
        elsewhere = f"It is registered for {', '.join(ranges)}" if ranges else "No range has it"
        return f"no kernel for {asked}. {offered}. {elsewhere}."


def _takes(registration: Registration, bound: Mapping[str, str]) -> bool:
    return all(name in registration.types.get(variable, ()) for variable, name in bound.items())


def _tensor(array: Any, buffer: int, address: int, strided: bool) -> tuple[Tensor, bool]:
    """An input as the planner sees it, and whether the array serves without a contiguous copy."""
    is_raw = isinstance(array, RawArray)
    element = array.element if is_raw else element_of(array.dtype)
    copied = Tensor(element, array.shape, dense_strides(array.shape), buffer)
    in_place = replace(copied, misalignment=address % VECTOR_BYTES)
    if is_raw:
        return (copied, False) if address % element.nbytes(1) else (in_place, True)
    if any(step % array.itemsize for step in (address, *array.strides)):
        return copied, False
    as_given = replace(in_place, strides=tuple(step // array.itemsize for step in array.strides))
    if as_given.contiguous:
        return in_place, True
    return (as_given, True) if strided else (copied, False)


def _literal(
    value: Any, formal: Input, bound: Mapping[str, str], registrations: Sequence[Registration]
) -> NDArray[Any]:
    """A Python number or list, in the type that the other inputs give it, or in its only one."""
    offered = {
        name for each in registrations for name in each.types.get(formal.type, [formal.type])
    }
    name = next(iter(offered)) if len(offered) == 1 else bound.get(formal.type)
    # Pow's exponent has a type of its own, which must not cost a double base its precision.
    is_double = "double" in bound.values() and "double" in offered
    real = ELEMENTS["double" if is_double else "float"]
    return literal_array(formal.name, value, ELEMENTS[name] if name else None, real)
