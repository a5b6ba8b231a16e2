"""Runs a graph node by node on one device."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
import onnx.backend.base
import onnx.numpy_helper
import onnx.shape_inference
from numpy.typing import NDArray

from gapfill.core.elements import ELEMENTS_BY_CODE
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.runtime.arrays import to_numpy
from gapfill.runtime.calls import Binding
from gapfill.runtime.devices import Device, device_source
from gapfill.runtime.dispatch import Kernel, Registry
from gapfill.runtime.errors import KernelError, NoKernelError
from gapfill.runtime.literals import LITERALS, literal_array
from gapfill.runtime.signatures import Input, Output
from gapfill.sources.onnx_defs import attribute_value

_OPSETS_SINCE_IR = 3  # older models name no opset, and mean the first

BoundNode = tuple[str, onnx.NodeProto, Binding]  # with the label that errors give it


@dataclass(frozen=True, slots=True)
class _Node:
    label: str
    kernel: Kernel
    inputs: tuple[tuple[str, bool], ...]  # each name, and whether it is read on the host
    outputs: tuple[str, ...]
    last_uses: tuple[str, ...]  # the values that can be freed after it


class PreparedModel(onnx.backend.base.BackendRep):
    """A model whose every node has a kernel. Intermediate values stay on the device."""

    def __init__(
        self,
        registry: Registry,
        model: onnx.ModelProto,
        device: str | Device,
        switches: Mapping[str, bool],
    ) -> None:
        graph = model.graph
        bound = bind_nodes(registry, model, switches)
        self._device = device_source(device)
        self._constants = {t.name: _stored(t) for t in graph.initializer}
        self._constants |= {t.values.name: _densify(t) for t in graph.sparse_initializer}
        self._declared = {value.name: value.type for value in graph.input}
        self._required = [name for name in self._declared if name not in self._constants]
        self._outputs = [value.name for value in graph.output]
        self._named = onnx.backend.base.namedtupledict("Outputs", self._outputs)

        self._constants |= {n.output[0]: _constant(n) for n in graph.node if _is_constant(n)}
        self._nodes = self._schedule(bound, device)
        self._uploaded: dict[Device, dict[str, Any]] = {}

    def run(self, inputs: Any, **_: Any) -> tuple[Any, ...]:
        """The outputs as NumPy arrays. `inputs` is a list in the graph's order, or a dict."""
        return self._named(*map(to_numpy, self.run_on_device(inputs)))

    def run_on_device(self, inputs: Any) -> list[Any]:
        """As `run`, but the outputs stay on the device."""
        device = self._device()
        given = {name: self._typed(name, value) for name, value in self._by_name(inputs).items()}
        on_host = self._constants | given
        values = dict(self._constants_on(device))
        values |= {name: self._admit(device, name, value) for name, value in given.items()}
        for node in self._nodes:
            arguments = [
                on_host[name] if host and name in on_host else values[name] if name else None
                for name, host in node.inputs
            ]
            try:
                program, arrays, addresses = node.kernel.prepare(arguments)
            except KernelError as error:
                raise type(error)(f"{node.label}: {error}") from None
            values.update(zip(node.outputs, program.run(arrays, addresses), strict=False))
            for name in node.last_uses:
                del values[name]
        # An output may be a view of a constant, which the caller must not be able to change.
        kept = {device.address(array) for array in self._constants_on(device).values()}
        outputs = [values[name] for name in self._outputs]
        return [device.copy(y) if device.address(y) in kept else y for y in outputs]

    def _schedule(self, bound: Sequence[BoundNode], device: str | Device) -> list[_Node]:
        defined = {"", *self._constants, *self._declared}
        last_use: dict[str, int] = {}
        for position, (label, node, _) in enumerate(bound):
            for name in set(node.input) - defined:
                raise KernelError(f"{label} reads {name!r}, which nothing before it defines")
            defined.update(node.output)
            last_use |= dict.fromkeys((*node.input, *node.output), position)
        for name in set(self._outputs) - defined:
            raise KernelError(f"nothing defines the graph's output {name!r}")
        for name in ("", *self._outputs, *self._constants):
            last_use.pop(name, None)
        return [
            _Node(
                label,
                Kernel(binding, device),
                tuple((name, i in binding.host_positions) for i, name in enumerate(node.input)),
                tuple(node.output),
                tuple(n for n in {*node.input, *node.output} if last_use.get(n) == position),
            )
            for position, (label, node, binding) in enumerate(bound)
        ]

    def _constants_on(self, device: Device) -> dict[str, Any]:
        if device not in self._uploaded:
            needed = {name for node in self._nodes for name, host in node.inputs if not host}
            needed = needed.union(self._outputs).intersection(self._constants)
            self._uploaded[device] = {name: device.upload(self._constants[name]) for name in needed}
            device.synchronize()
        return self._uploaded[device]

    def _by_name(self, inputs: Any) -> dict[str, Any]:
        if not isinstance(inputs, Mapping):
            listed = inputs if isinstance(inputs, list | tuple) else [inputs]
            names = self._declared if len(listed) == len(self._declared) else self._required
            if len(listed) != len(names):
                raise KernelError(f"the model takes the inputs {names}, but got {len(listed)}")
            return dict(zip(names, listed, strict=True))
        for name in inputs.keys() - self._declared.keys():
            raise KernelError(f"the model has no input {name!r}; it takes {self._required}")
        for name in self._required - inputs.keys():
            raise KernelError(f"the input {name!r} is missing")
        return dict(inputs)

    def _typed(self, name: str, value: Any) -> Any:
        """A Python number or list takes the type that the graph declares, if it declares one."""
        if type(value) not in LITERALS:
            return value
        element = ELEMENTS_BY_CODE.get(self._declared[name].tensor_type.elem_type)
        return literal_array(f"the input {name!r}", value, element) if element else value

    def _admit(self, device: Device, name: str, value: Any) -> Any:
        if type(value) in LITERALS:
            return value  # each kernel types it by its other inputs
        code = self._declared[name].tensor_type.elem_type
        try:
            array = device.adopt(value)[0]
        except KernelError as error:
            raise KernelError(f"the input {name!r}: {error}") from None
        if code and array.dtype != (declared := onnx.helper.tensor_dtype_to_np_dtype(code)):
            raise KernelError(f"the input {name!r} must be {declared}, not {array.dtype}")
        return array


def bind_nodes(
    registry: Registry, model: onnx.ModelProto, switches: Mapping[str, bool]
) -> list[BoundNode]:
    """Each node's binding. The error lists every node that has none."""
    opsets = {entry.domain or ONNX_DOMAIN: entry.version for entry in model.opset_import}
    if not opsets and model.ir_version < _OPSETS_SINCE_IR:
        opsets[ONNX_DOMAIN] = 1
    types = _inferred_types(model)
    bindings, refusals = [], {}
    for position, node in enumerate(model.graph.node):
        if _is_constant(node):
            continue
        label = f"node {node.name or position} ({node.op_type})"
        domain = node.domain or ONNX_DOMAIN
        attributes = {attribute.name: attribute_value(attribute) for attribute in node.attribute}
        wanted = [bool(name) for name in node.output]
        try:
            offered = registry.operator(node.op_type, domain).switches
            attributes |= {name: on for name, on in switches.items() if name in offered}
            binding = registry.bind(node.op_type, opsets.get(domain, 0), attributes, domain, wanted)
            formals: list[tuple[Input | Output, str]] = [
                *zip(binding.formal_inputs([*map(bool, node.input)]), node.input, strict=False),
                *zip(binding.formal_outputs, node.output, strict=False),
            ]
            binding.check_types(
                [(formal, types[name]) for formal, name in formals if name in types]
            )
            bindings.append((label, node, binding))
        except KernelError as error:
            refusals[f"\n  {label}: {error}"] = isinstance(error, NoKernelError)
    if refusals:
        kind = NoKernelError if any(refusals.values()) else KernelError
        raise kind(f"{len(refusals)} of the model's nodes cannot run:{''.join(refusals)}")
    return bindings


def _inferred_types(model: onnx.ModelProto) -> dict[str, str]:
    """The type of each value, where ONNX can infer it. The weights are left out of the copy."""
    graph = model.graph
    weights = [
        onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, None)
        for tensor in graph.initializer
    ]
    outline = onnx.helper.make_model(
        onnx.helper.make_graph(graph.node, "outline", [*graph.input, *weights], []),
        opset_imports=model.opset_import,
    )
    try:
        inferred = list(onnx.shape_inference.infer_shapes(outline).graph.value_info)
    except onnx.shape_inference.InferenceError:
        inferred = []  # binding names the faulty node, and each call checks its own types
    types = {}
    for value in (*graph.output, *inferred, *weights, *graph.input):
        kind = value.type.WhichOneof("value")
        if code := value.type.tensor_type.elem_type:
            types[value.name] = onnx.TensorProto.DataType.Name(code).lower()
        elif kind not in (None, "tensor_type"):
            types[value.name] = kind.removesuffix("_type")
    return types


def _is_constant(node: onnx.NodeProto) -> bool:
    return node.op_type == "Constant" and node.domain in ("", ONNX_DOMAIN)


def _constant(node: onnx.NodeProto) -> NDArray[Any]:
    if len(node.attribute) != 1:
        raise KernelError(f"the Constant {node.output[0]!r} must have exactly one value")
    (attribute,) = node.attribute
    if attribute.name == "value":
        return _stored(attribute.t)
    if attribute.name == "sparse_value":
        return _densify(attribute.sparse_tensor)
    dtype = {"value_float": np.float32, "value_int": np.int64}.get(attribute.name.removesuffix("s"))
    return np.array(attribute_value(attribute), dtype)


def _stored(tensor: onnx.TensorProto) -> NDArray[Any]:
    if tensor.data_location == onnx.TensorProto.EXTERNAL:
        raise KernelError(
            f"the tensor {tensor.name!r} is still in its external file. Load the model with"
            " onnx.load(path), or call onnx.load_external_data_for_model."
        )
    return onnx.numpy_helper.to_array(tensor)


def _densify(sparse: onnx.SparseTensorProto) -> NDArray[Any]:
    values, indices = map(_stored, (sparse.values, sparse.indices))
    dense = np.zeros(sparse.dims, values.dtype)
    dense[np.unravel_index(indices, dense.shape) if indices.ndim == 1 else tuple(indices.T)] = (
        values
    )
    return dense
