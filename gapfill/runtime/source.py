"""A kernel's CUDA source, with the headers that it includes."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

INCLUDE = Path(__file__).parent / "include"
_INCLUDED = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Source:
    """A `.cu` file. It may include files from its own folder and from the runtime's."""

    path: Path

    @classmethod
    def beside(cls, module_file: str, name: str) -> "Source":
        return cls(Path(module_file).with_name(name))

    @cached_property
    def files(self) -> Mapping[str, str]:
        """The text of the file and of all that it includes, by name.

        Each `#include` is given that name, since NVRTC knows no folders. A header that is not
        found is left to the compiler, which knows whether it counts.
        """
        files: dict[str, str] = {}
        pending = [(self.path.name, self.path)]

        def follow(includer: str, line: re.Match[str]) -> str:
            for name, path in self._places(includer, line[1]):
                pending.append((name, path))
                return f'#include "{name}"'
            return line[0]

        while pending:
            name, path = pending.pop()
            if name not in files:
                files[name] = _INCLUDED.sub(partial(follow, name), path.read_text("utf-8"))
        return files

    def _places(self, includer: str, written: str) -> Iterator[tuple[str, Path]]:
        """As a compiler looks: beside the includer, then from the top of either folder."""
        for name in map(posixpath.normpath, (f"{includer}/../{written}", written)):
            for folder in (self.path.parent, INCLUDE):
                if not name.startswith(("..", "/")) and (folder / name).is_file():
                    yield name, folder / name
