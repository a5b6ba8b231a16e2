"""Decides what a copied builder must constrain, so that a new range never gains a type.

A builder names the schema's type variables, and a step can change what those mean.
QuantizeLinear's `T2` is its output until version 21 and its scale from 23, so a plain copy would
constrain the wrong tensor, and leave the output free to be anything.
"""

from collections.abc import Sequence

from gapfill.core.elements import sorted_types
from gapfill.core.kernels import Registration
from gapfill.core.steps import Step

Variables = tuple[tuple[str, str], ...]


class UnsafeBuilderError(Exception):
    """The cause, as a phrase."""


def carried_variables(registration: Registration, steps: Sequence[Step]) -> Variables | None:
    """Each variable to constrain after the steps, with the registration's that gives its types.

    None if those are just the registration's own.
    """
    origins = own = {name: name for name in registration.types}
    for step in steps:
        origins = _over(step, origins, registration)
    return None if origins == own else tuple(sorted(origins.items()))


def _over(step: Step, origins: dict[str, str], registration: Registration) -> dict[str, str]:
    # A builder may also constrain an input by its name, or a variable that no schema has.
    after = {name: origin for name, origin in origins.items() if name not in step.old.types}
    for name, allowed in step.new.types.items():
        ancestors = step.ancestors(name)
        if ancestors not in ((name,), ()) and not registration.types_known:
            raise UnsafeBuilderError(f"{step} changes what {name} stands for")
        if len(ancestors) > 1:
            raise UnsafeBuilderError(f"{step} joins {' and '.join(ancestors)} in {name}")
        for ancestor in ancestors:
            if ancestor in origins:
                after[name] = origins[ancestor]
            elif registration.types_known and name not in after:
                _check_not_widened(step, name, allowed - step.old.types.get(ancestor, {ancestor}))
    for origin in dict.fromkeys(after.values()):
        heirs = [name for name in after if after[name] == origin]
        was_split = len(heirs) > list(origins.values()).count(origin)
        if was_split and len(registration.types[origin]) > 1:
            raise UnsafeBuilderError(
                f"{step} lets {' and '.join(heirs)} differ, which the kernel may not expect"
            )
    return after


def _check_not_widened(step: Step, name: str, gained: frozenset[str]) -> None:
    if gained:
        raise UnsafeBuilderError(
            f"its builder leaves {name} free, and {step} would let that be "
            f"{', '.join(sorted_types(gained))}"
        )
