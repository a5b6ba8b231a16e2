"""An ONNX Runtime checkout as values: its scanned kernel files, and the files around them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gapfill.core.errors import Location
from gapfill.core.kernels import OperatorKey, Registration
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
class KnownFailure:
    """Node tests that ONNX Runtime's own test run leaves out."""

    pattern: re.Pattern[str]  # for names such as test_abs_cuda
    location: Location


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What else filling a gap edits or looks at. A sparse checkout may lack any of it."""

    table_name: str  # docs/OperatorKernels.md
    table_text: str
    table_rows: tuple[Registration, ...]
    tests: Texts
    optimizers: Texts
    other_providers: Texts  # their registration tables
    headers: Mapping[str, Texts]  # those of each file that defines a kernel concerned
    macros: frozenset[str]  # the names that op_kernel.h defines; none if it is absent
    has_old_tester: bool
    known_failures: tuple[KnownFailure, ...]
