"""The fixtures, markers and hooks of generated tests.

GAPFILL_TEST_DEVICE (CUDA or CPU) fixes the device, which is otherwise the GPU where there is one.
GAPFILL_TEST_NVRTC=1 makes the host also compile, for a GPU, each kernel that it runs.
"""

import os
from dataclasses import replace
from functools import cache

import pytest

from gapfill.runtime.devices import Device, device_source, is_available
from gapfill.runtime.devices.base import Runner
from gapfill.runtime.devices.host import HOPPER, PORTABLE, HostDevice
from gapfill.runtime.steps import Launch

__all__ = [
    "device",
    "each_device",
    "gpu",
    "pytest_collection_modifyitems",
    "pytest_configure",
    "pytest_terminal_summary",
]

_MARKERS = {
    "exhaustive": "slow; runs only when -m names it",
    "large": "needs a GPU and up to tens of gigabytes of its memory",
    "sanitizer": "small, and together they launch every kernel: the set for compute-sanitizer",
}


class _CompilingHost(HostDevice):
    def _launcher(self, launch: Launch) -> Runner:
        from gapfill.runtime.devices.nvrtc import compile_cubin

        capability = self.hardware.capability
        compile_cubin(launch.source, launch.kernel, capability, capability)
        return super()._launcher(launch)


@cache
def _on_gpu() -> bool:
    named = os.environ.get("GAPFILL_TEST_DEVICE")
    if named:
        device_source(named)()  # a device that was asked for must not be missing
    return named.upper() == "CUDA" if named else is_available("CUDA")


@cache
def _test_device(portable: bool) -> Device:
    chosen: Device
    if _on_gpu():
        from gapfill.runtime.devices.cuda import CudaDevice, current_gpu

        real = current_gpu()
        lesser = replace(PORTABLE, multiprocessors=real.hardware.multiprocessors)
        chosen = CudaDevice(real.ordinal, lesser if portable else None)
        if any(name.startswith("NV_SANITIZER_") for name in os.environ):
            chosen.xp.cuda.set_allocator(None)  # a pool hides overruns from compute-sanitizer
    else:
        host = _CompilingHost if os.environ.get("GAPFILL_TEST_NVRTC") else HostDevice
        chosen = host(PORTABLE if portable else HOPPER)
    chosen.poison = True
    return chosen


@pytest.fixture
def device() -> Device:
    """What users get: the GPU, or else the host."""
    return _test_device(portable=not _on_gpu())


@pytest.fixture(params=["portable", "fast"])
def each_device(request: pytest.FixtureRequest) -> Device:
    """The device as an old GPU and as a new one, for planners that choose by the hardware."""
    return _test_device(portable=request.param == "portable")


@pytest.fixture
def gpu() -> Device:
    if not _on_gpu():
        pytest.skip("needs a GPU")
    return _test_device(portable=False)


def pytest_configure(config: pytest.Config) -> None:
    for name, meaning in _MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if "exhaustive" not in config.option.markexpr:
        config.hook.pytest_deselected(
            items=[i for i in items if i.get_closest_marker("exhaustive")]
        )
        items[:] = [item for item in items if not item.get_closest_marker("exhaustive")]


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    where = f"the GPU ({_test_device(portable=False).name})" if _on_gpu() else "the host (no GPU)"
    terminalreporter.write_line(f"gapfill: the kernels ran on {where}")
