"""Compiles a kernel for a GPU. It needs NVRTC, but neither a GPU nor a driver."""

from functools import cache
from typing import Any

from cuda.bindings import nvrtc

from gapfill.runtime.devices.cache import cached
from gapfill.runtime.errors import DeviceError
from gapfill.runtime.source import Source


def compile_cubin(source: Source, kernel: str, gpu: int, capability: int) -> tuple[str, bytes]:
    """The kernel's mangled name and machine code for a `gpu`, using features up to `capability`."""
    # Only the `a` target has Hopper's warpgroup instructions.
    target = "sm_90a" if gpu == 90 else f"sm_{gpu}"
    options = [f"-arch={target}", "-std=c++17", "-default-device", f"-DCAPABILITY={capability}"]
    inputs = (_version(), options, source.files, kernel)
    name, _, cubin = cached(inputs, lambda: _compile(source, kernel, options)).partition(b"\0")
    return name.decode(), cubin


@cache
def _version() -> tuple[int, int]:
    try:
        _, major, minor = nvrtc.nvrtcVersion()
    except RuntimeError as error:
        raise DeviceError(
            f"NVRTC is missing ({error}). Install gapfill with its cuda12 or cuda13 extra."
        ) from None
    return major, minor


def _compile(source: Source, kernel: str, options: list[str]) -> bytes:
    names = [name.encode() for name in source.files]
    texts = [text.encode() for text in source.files.values()]
    program = _check(nvrtc.nvrtcCreateProgram(texts[0], names[0], len(names), texts, names))
    try:
        _check(nvrtc.nvrtcAddNameExpression(program, kernel.encode()))
        (status,) = nvrtc.nvrtcCompileProgram(program, len(options), [o.encode() for o in options])
        if status != nvrtc.nvrtcResult.NVRTC_SUCCESS:
            log = bytearray(_check(nvrtc.nvrtcGetProgramLogSize(program)))
            _check(nvrtc.nvrtcGetProgramLog(program, log))
            raise DeviceError(f"NVRTC could not compile {kernel}:\n{log[:-1].decode()}")
        cubin = bytearray(_check(nvrtc.nvrtcGetCUBINSize(program)))
        _check(nvrtc.nvrtcGetCUBIN(program, cubin))
        return bytes(_check(nvrtc.nvrtcGetLoweredName(program, kernel.encode())) + b"\0" + cubin)
    finally:
        nvrtc.nvrtcDestroyProgram(program)


def _check(result: tuple[Any, ...]) -> Any:
    if result[0] != nvrtc.nvrtcResult.NVRTC_SUCCESS:
        raise DeviceError(f"NVRTC failed: {result[0].name}")
    return result[-1]
