"""What a target makes of a set of plans."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gapfill.core.changes import Change
from gapfill.core.errors import InputError
from gapfill.core.kernels import KernelSet, OperatorKey


@dataclass(frozen=True, slots=True)
class Outcome:
    changes: tuple[Change, ...]
    # Operators that the target could not carry out, with why. None of `changes` is theirs.
    refused: Mapping[OperatorKey, tuple[str, ...]] = field(default_factory=dict)
    # What is left to a person. It ends the command's output.
    checklist: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    # Why the changes may be shown but not written, such as a hand edit in the way.
    conflict: InputError | None = None
    # The registrations once the changes are made, if they were read back: their lines have moved.
    kernels: KernelSet | None = None
