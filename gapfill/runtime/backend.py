"""The functions of the onnx.backend interface, over a registry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import onnx

from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.runtime.devices import Device, is_available
from gapfill.runtime.dispatch import Registry
from gapfill.runtime.errors import KernelError
from gapfill.runtime.graph import PreparedModel, bind_nodes
from gapfill.sources.onnx_defs import load_history


@dataclass(frozen=True)
class Backend:
    registry: Registry

    def prepare(
        self, model: onnx.ModelProto, device: str | Device = "CUDA", *, tf32: bool = False, **_: Any
    ) -> PreparedModel:
        """Raises NoKernelError, listing each node that has no kernel."""
        if not isinstance(model, onnx.ModelProto):
            raise KernelError(f"expected a model from onnx.load, not a {type(model).__name__}")
        return PreparedModel(self.registry, model, device, {"tf32": tf32})

    def run_model(
        self, model: onnx.ModelProto, inputs: Any, device: str | Device = "CUDA", **options: Any
    ) -> tuple[Any, ...]:
        return self.prepare(model, device, **options).run(inputs)

    def run_node(
        self,
        node: onnx.NodeProto,
        inputs: Sequence[Any],
        device: str | Device = "CUDA",
        outputs_info: Any = None,
        *,
        opset_version: int | None = None,
        **options: Any,
    ) -> tuple[Any, ...]:
        """Run one node, by default at the newest opset. `inputs` skips those left out."""
        names = [name for name in node.input if name]
        if len(names) != len(inputs):
            raise KernelError(f"the node takes the inputs {names}, but got {len(inputs)}")
        graph = onnx.helper.make_graph(
            [node],
            "node",
            [onnx.ValueInfoProto(name=name) for name in dict.fromkeys(names)],
            [onnx.ValueInfoProto(name=name) for name in node.output if name],
        )
        opset = opset_version or load_history().opsets.get(node.domain or ONNX_DOMAIN, 1)
        imports = [onnx.helper.make_opsetid(node.domain, opset)]
        model = onnx.helper.make_model(graph, opset_imports=imports)
        return self.run_model(model, dict(zip(names, inputs, strict=True)), device, **options)

    def is_compatible(self, model: onnx.ModelProto, device: str = "CUDA", **_: Any) -> bool:
        """Whether every node has a kernel. Both devices have the same ones."""
        try:
            bind_nodes(self.registry, model, {})
        except KernelError:
            return False
        return True

    supports_device = staticmethod(is_available)
