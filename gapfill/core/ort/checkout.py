"""An ONNX Runtime checkout as values: its scanned kernel files, and the files around them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from gapfill.core.kernels import OperatorKey
from gapfill.core.ort.scan import Mention, ScannedFile

Texts = Mapping[str, str]  # by path, as the user would name it


@dataclass(frozen=True)
class Checkout:
    root: Path
    files: Mapping[str, ScannedFile]  # those that mention a kernel of the CPU or CUDA provider

    @cached_property
    def mentions(self) -> Mapping[OperatorKey, list[Mention]]:
        grouped: dict[OperatorKey, list[Mention]] = {}
        for file in self.files.values():
            for mention in file.mentions:
                grouped.setdefault(mention.kernel.key, []).append(mention)
        return grouped


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What else filling a gap edits or looks at. A sparse checkout may lack any of it."""

    table: Texts = field(default_factory=dict)  # docs/OperatorKernels.md
    tests: Texts = field(default_factory=dict)
    optimizers: Texts = field(default_factory=dict)
    other_providers: Texts = field(default_factory=dict)  # their registration tables
    headers: Mapping[str, Texts] = field(default_factory=dict)  # those of each kernel's file
    macros: frozenset[str] | None = None  # the names that op_kernel.h defines
    can_disable_fallback: bool = True  # whether a session can forbid the CPU provider
