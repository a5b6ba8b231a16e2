"""Compiles CUDA source as host C++, with the compiler that `CXX` names or else `c++`."""

import ctypes
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from gapfill.runtime.devices.cache import cached
from gapfill.runtime.errors import DeviceError

_FLAGS = (
    "-std=c++17",
    "-shared",
    "-fPIC",
    "-pipe",
    "-w",
    "-fno-strict-aliasing",
    "-fwrapv",
    "-iquote.",
)


def compiler() -> list[str]:
    program, *flags = shlex.split(os.environ.get("CXX", "")) or ["c++"]
    if not (found := shutil.which(program)):
        raise DeviceError(
            f"the host device needs a C++17 compiler, and {program} was not found."
            " Install g++ or clang++, or name a compiler in CXX."
        )
    return [str(Path(found).absolute()), *flags]  # it runs in another folder


def load_library(main: str, files: Mapping[str, str], flags: Sequence[str]) -> ctypes.PyDLL:
    """Compile the text `main`, which may include `files`. Calls into the result keep the GIL."""
    command = [*compiler(), *_FLAGS, "-o", "library.so", "main.cpp", *flags]

    def build() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            for name, text in {**files, "main.cpp": main}.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_text(text, "utf-8")
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode:
                raise DeviceError(f"{command[0]} could not compile a kernel:\n{done.stderr}")
            return Path(folder, "library.so").read_bytes()

    library = cached((platform.machine(), platform.libc_ver(), command, main, files), build)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "library.so")
        path.write_bytes(library)
        return ctypes.PyDLL(str(path))
