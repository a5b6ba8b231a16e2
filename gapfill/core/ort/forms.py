"""ONNX Runtime's registration macros. A macro's name spells out the order of its arguments."""

import re
from dataclasses import dataclass
from functools import cache

from gapfill.core.schemas import ONNX_DOMAIN

CPU = "CPUExecutionProvider"
CUDA = "CUDAExecutionProvider"
PROVIDERS = {"kCpuExecutionProvider": CPU, "kCudaExecutionProvider": CUDA}
DOMAINS = {
    "kOnnxDomain": ONNX_DOMAIN,
    "kMLDomain": "ai.onnx.ml",
    "kMSDomain": "com.microsoft",
    "kMSExperimentalDomain": "com.microsoft.experimental",
    "kMSFeaturizersDomain": "com.microsoft.mlfeaturizers",
    "kMSInternalNHWCDomain": "com.ms.internal.nhwc",
    "kMSNchwcDomain": "com.microsoft.nchwc",
    "kPytorchAtenDomain": "org.pytorch.aten",
}

PREFIX = "ONNX_"
_VERSIONED = "VERSIONED_"
_NAME = re.compile(
    r"(?P<family>ONNX_(?P<cpu>CPU_)?OPERATOR_)(?P<versioned>VERSIONED_)?"
    r"(?P<rest>(?P<typed>(?:TWO_|THREE_)?TYPED_)?"
    r"(?(cpu)(?P<domain>ML_|MS_)?KERNEL|KERNEL_(?P<kind>EX|CLASS_NAME)))"
)
_TYPE_COUNTS = {None: 0, "TYPED_": 1, "TWO_TYPED_": 2, "THREE_TYPED_": 3}
_CPU_DOMAINS = {None: "kOnnxDomain", "ML_": "kMLDomain", "MS_": "kMSDomain"}


@dataclass(frozen=True, slots=True)
class Form:
    """One macro: the meaning of each argument, and the values that its name implies."""

    open_name: str
    closed_name: str
    fields: tuple[str, ...]  # a definition's last field, `kernel`, takes all further arguments
    implied: tuple[tuple[str, str], ...]

    @property
    def defines(self) -> bool:
        """Whether it defines a kernel, and does not merely name the kernel's class."""
        return self.fields[-1] == "kernel"


@cache
def form_of(name: str) -> Form | None:
    found = _NAME.fullmatch(name)
    if not found:
        return None
    versions = ("start", "end") if found["versioned"] else ("start",)
    middle = (*versions, *("type",) * _TYPE_COUNTS[found["typed"]])
    implied: tuple[tuple[str, str], ...] = ()
    if found["cpu"]:
        fields = ("op", *middle, "builder", "kernel")
        implied = (("provider", "kCpuExecutionProvider"), ("domain", _CPU_DOMAINS[found["domain"]]))
    elif found["kind"] == "EX":
        fields = ("op", "domain", *middle, "provider", "builder", "kernel")
    else:
        fields = ("provider", "domain", *middle, "op")
    family, rest = found["family"], found["rest"]
    return Form(family + rest, family + _VERSIONED + rest, fields, implied)
