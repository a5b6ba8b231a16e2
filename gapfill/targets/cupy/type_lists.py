"""Names for the lists of types in a family's registrations, so that each is spelled out once."""

from collections.abc import Iterable, Sequence

from gapfill.targets.cupy.context import Operator
from gapfill.targets.cupy.python_text import Code

_LONGEST_INLINE = 3

Types = tuple[str, ...]


class TypeLists:
    """A long list is named after its first use, and written as an earlier one plus the rest."""

    def __init__(self, operators: Iterable[Operator]) -> None:
        self._names: dict[Types, str] = {}
        self.definitions: dict[str, list[Code | str]] = {}
        for operator in operators:
            for served in operator.served:
                for variable, types in served.types.items():
                    if len(types) > _LONGEST_INLINE and types not in self._names:
                        self._define(f"{operator.name}_{served.schema.version}_{variable}", types)

    def reference(self, types: Types) -> Code | Sequence[str]:
        return Code(self._names[types]) if types in self._names else list(types)

    def _define(self, name: str, types: Types) -> None:
        name = name.upper()
        while name in self.definitions:
            name += "_"
        base = max((known for known in self._names if set(known) < set(types)), key=len, default=())
        inherited: list[Code | str] = [Code(f"*{self._names[base]}")] if base else []
        self.definitions[name] = inherited + [each for each in types if each not in base]
        self._names[types] = name
