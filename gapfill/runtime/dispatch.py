"""Finds an operator's registration by the match rule, and binds it to attributes and a device."""

import importlib
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gapfill.core.errors import suggest
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.runtime.attributes import bind_attributes
from gapfill.runtime.calls import Binding, host_integers
from gapfill.runtime.devices import Device, device_source
from gapfill.runtime.errors import KernelError, NoKernelError
from gapfill.runtime.literals import LITERALS
from gapfill.runtime.program import Program
from gapfill.runtime.signatures import Operator
from gapfill.sources.onnx_defs import load_history

_PROGRAMS_KEPT = 1024  # by one bound kernel, however many shapes it meets


class Kernel:
    """An operator bound to a schema version, attributes and a device. Call it with its inputs.

    It returns the one output, or a tuple where the schema has several.
    """

    def __init__(self, binding: Binding, device: str | Device) -> None:
        self.binding = binding
        self._device = device_source(device)
        self._host_inputs = binding.host_positions
        self._single = len(binding.wanted) == 1 and not binding.signature.outputs[0].variadic
        self._programs: dict[tuple[Any, ...], Program] = {}

    def __repr__(self) -> str:
        return f"<Kernel {self.binding}>"

    def __call__(self, *inputs: Any) -> Any:
        program, arrays, addresses = self.prepare(inputs)
        outputs = program.run(arrays, addresses)
        return outputs[0] if self._single else tuple(outputs)

    def prepare(self, inputs: Sequence[Any]) -> tuple[Program, list[Any], list[int]]:
        """The program for these inputs, planned and compiled if it is new, and its arguments."""
        device = self._device()
        arrays = list(inputs)
        addresses = [0] * len(arrays)
        facts: list[Any] = [device]
        try:
            for position, value in enumerate(inputs):
                if value is None:
                    facts.append(None)
                elif position in self._host_inputs:
                    arrays[position] = integers = host_integers(value)
                    facts.append(integers)
                elif type(value) in LITERALS:
                    facts.append(repr(value))  # unlike the value, it tells 0.0 from -0.0
                else:
                    arrays[position], addresses[position], layout = device.adopt(value)
                    facts.append(layout)
            key = tuple(facts)
            program = self._programs.get(key)
            if program is None:
                program = self.binding.program(device, arrays, addresses)
                if len(self._programs) >= _PROGRAMS_KEPT:
                    device.synchronize()  # queued launches may still read the constants
                    self._programs.clear()
                self._programs[key] = program
        except KernelError as error:
            raise type(error)(f"{self.binding}: {error}") from None
        return program, arrays, addresses


@dataclass(frozen=True)
class Registry:
    """A generated package's operators. Each family's module is imported when it is first used."""

    package: str
    modules: Mapping[str, Sequence[str]]  # the operators that each module registers

    def operator(self, op: str, domain: str | None = None) -> Operator:
        """No two of onnx's domains share an operator's name, so `domain` may be left out."""
        history = load_history()
        domains = list(history.operators) if domain is None else [domain or ONNX_DOMAIN]
        for module, names in self.modules.items():
            if op in names:
                for operator in importlib.import_module(f"{self.package}.{module}").OPERATORS:
                    if operator.name == op and operator.domain in domains:
                        assert isinstance(operator, Operator)
                        return operator
        if any(history.schemas(each, op) for each in domains):
            raise NoKernelError(f"{op} has no kernel. `gapfill generate {op}` adds one.")
        hint = suggest(op, (name for names in self.modules.values() for name in names))
        name = op if domain in (None, "", ONNX_DOMAIN) else f"{domain}.{op}"
        raise NoKernelError(f"{name} has no kernel, and onnx does not define it. {hint}".strip())

    def bind(
        self,
        op: str,
        opset: int,
        given: Mapping[str, Any],
        domain: str | None = None,
        outputs: Sequence[bool] | None = None,
    ) -> Binding:
        """`given` holds attributes, options and switches; `outputs` says which are wanted."""
        operator = self.operator(op, domain)
        version = _schema_version(operator, opset)
        registrations = [r for r in operator.registrations if r.serves(version)]
        if not registrations:
            raise NoKernelError(
                f"{op}-{version}, the schema at opset {opset}, has no kernel. The registered ranges"
                f" are {', '.join(dict.fromkeys(r.range for r in operator.registrations))}."
            )
        flags = {name: bool(given.get(name)) for name in (*operator.options, *operator.switches)}
        asked = {option for option in operator.options if flags[option]}
        registrations = [r for r in registrations if asked.issubset(r.options)]
        if not registrations:
            raise NoKernelError(
                f"{op}-{version} is not registered with {', '.join(sorted(asked))}."
                " List it under the range's `options` in the manifest, and generate again."
            )
        signature = registrations[0].signature
        try:
            values = bind_attributes(signature, {k: v for k, v in given.items() if k not in flags})
        except KernelError as error:
            raise KernelError(f"{op}-{version}: {error}") from None
        count = len(signature.outputs)
        if signature.outputs[-1].variadic:
            if outputs is None:
                raise KernelError(f"{op}-{version}: say how many outputs, as in outputs=[True] * 2")
            count = max(count, len(outputs))
        if outputs is not None and len(outputs) > count:
            raise KernelError(f"{op}-{version}: it has {count} outputs, not {len(outputs)}")
        wanted = [True] * count if outputs is None else [*outputs, *[False] * count][:count]
        return Binding(operator, version, registrations, values | flags, wanted)


def _schema_version(operator: Operator, opset: int) -> int:
    if not isinstance(opset, numbers.Integral):
        raise KernelError(f"{operator.name}: the opset must be an integer, not {opset!r}")
    history = load_history()
    newest = history.opsets.get(operator.domain, 0)
    if opset > newest:
        raise NoKernelError(
            f"{operator.name}: opset {opset} is beyond onnx {history.onnx}, which ends at {newest},"
            " so its schema is unknown. Install a newer onnx."
        )
    schema = history.at(operator.domain, operator.name, opset)
    if schema is None:
        raise NoKernelError(f"{operator.name} does not exist at opset {opset}")
    return schema.version
