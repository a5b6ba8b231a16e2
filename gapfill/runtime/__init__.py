"""What generated kernels run on: tensors, plans, devices, dispatch and the ONNX backend."""

from gapfill.runtime.arguments import Index, axis_array
from gapfill.runtime.arrays import RawArray, to_numpy
from gapfill.runtime.devices.base import Hardware
from gapfill.runtime.dispatch import Kernel, Registry
from gapfill.runtime.errors import DeviceError, KernelError, NoKernelError
from gapfill.runtime.plan import Plan
from gapfill.runtime.signatures import (
    Attribute,
    Input,
    Operator,
    Output,
    Registration,
    Signature,
    by_version,
)
from gapfill.runtime.source import Source
from gapfill.runtime.tensor import Tensor, ceil_div, normalize_axes, normalize_axis

__all__ = [
    "Attribute",
    "DeviceError",
    "Hardware",
    "Index",
    "Input",
    "Kernel",
    "KernelError",
    "NoKernelError",
    "Operator",
    "Output",
    "Plan",
    "RawArray",
    "Registration",
    "Registry",
    "Signature",
    "Source",
    "Tensor",
    "axis_array",
    "by_version",
    "ceil_div",
    "normalize_axes",
    "normalize_axis",
    "to_numpy",
]
