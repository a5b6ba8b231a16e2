"""The files of an ONNX Runtime checkout, each read once."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from gapfill.core.errors import InputError, Location
from gapfill.sources.files import read_exact

PROVIDERS = "onnxruntime/core/providers"
KERNEL_FOLDERS = tuple(
    f"{parent}/{provider}"
    for provider in ("cpu", "cuda")
    for parent in (PROVIDERS, "onnxruntime/contrib_ops")
)

_DUMP_BYTES = 2**17
_SAMPLE_BYTES = 2**13
_INCLUDE = re.compile(r'#[ \t]*include[ \t]*"((?:[\w-]+/)*[\w.-]+)"')


class Tree:
    """Files go by their paths from the working directory, as the user would name them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._texts: dict[str, str | None] = {}

    def name(self, relative: str) -> str:
        return str(self.root / relative)

    def text(self, name: str) -> str:
        """A file's text, or "" if there is none. C++ need not be UTF-8, so no byte is refused."""
        if name not in self._texts:
            self._texts[name] = read_exact(Path(name), errors="surrogateescape")
        return self._texts[name] or ""

    def is_binary_dump(self, name: str) -> bool:
        """Whether a file is compiled GPU code written as an array, as 200 MB of them are."""
        try:
            with Path(name).open("rb") as file:
                is_large = os.fstat(file.fileno()).st_size > _DUMP_BYTES
                return is_large and file.read(_SAMPLE_BYTES).count(b", 0x") > _SAMPLE_BYTES // 12
        except OSError:
            return False  # `text` names the cause

    def walk(self, folder: str, suffixes: tuple[str, ...] = (".cc",)) -> list[str]:
        """The C++ source files under a folder."""
        return sorted(
            str(Path(parent, name))
            for parent, _, names in os.walk(self.root / folder, onerror=_unless_absent)
            for name in names
            if name.endswith(suffixes)
        )

    def includes(self, name: str) -> Iterator[str]:
        """The kernel headers that a file includes, and the ones that those include."""
        seen = {name}
        level = [name]
        for _ in range(2):
            found = dict.fromkeys(header for each in level for header in self._included(each))
            level = [header for header in found if header not in seen]
            seen.update(level)
            yield from level

    def _included(self, name: str) -> Iterator[str]:
        for written in _INCLUDE.findall(self.text(name)):
            if written.startswith(("core/providers/", "contrib_ops/")):
                header = self.root / "onnxruntime" / written
            else:
                header = Path(name).parent / written
            if header.is_file():
                yield str(header)


def _unless_absent(error: OSError) -> None:
    """A folder that cannot be listed would hide kernels, which must not pass unnoticed."""
    if not isinstance(error, FileNotFoundError):
        raise InputError(f"cannot be read: {error.strerror}", Location(str(error.filename)))
