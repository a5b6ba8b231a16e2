"""A kernel's CUDA source, with the headers that it includes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

INCLUDE = Path(__file__).parent / "include"
_INCLUDED = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Source:
    """A `.cu` file. It may include files from its own folder and from the runtime's."""

    path: Path

    @classmethod
    def beside(cls, module_file: str, name: str) -> "Source":
        return cls(Path(module_file).with_name(name))

    @cached_property
    def files(self) -> Mapping[str, str]:
        """The text of the file and of all that it includes, by name."""
        files: dict[str, str] = {}
        pending = [self.path.name]
        while pending:
            name = pending.pop()
            if name not in files:
                own = self.path.parent / name
                files[name] = (own if own.exists() else INCLUDE / name).read_text("utf-8")
                pending += _INCLUDED.findall(files[name])
        return files
