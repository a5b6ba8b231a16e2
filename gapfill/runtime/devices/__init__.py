"""The two devices that kernels run on: a GPU, and the host running the same CUDA source."""

from collections.abc import Callable

from gapfill.runtime.devices.base import Device
from gapfill.runtime.devices.host import default_host
from gapfill.runtime.errors import DeviceError

__all__ = ["Device", "device_source", "is_available"]


def device_source(device: str | Device) -> Callable[[], Device]:
    """What gives the device for each call. For "CUDA" that is CuPy's current GPU."""
    if isinstance(device, Device):
        return lambda: device
    if str(device).upper() == "CPU":
        return default_host
    if str(device).upper() != "CUDA":
        raise DeviceError(
            f'the device is "CUDA" or "CPU", not {device!r}.'
            " To choose among GPUs, call the kernel inside `with cupy.cuda.Device(1):`."
        )
    try:
        from gapfill.runtime.devices.cuda import current_gpu
    except ImportError as error:
        raise DeviceError(
            f"the CUDA device needs CuPy and cuda-bindings ({error}). Install gapfill with its"
            ' cuda12 or cuda13 extra, or pass device="CPU" to run the same kernels on the host.'
        ) from None
    current_gpu()
    return current_gpu


def is_available(device: str) -> bool:
    try:
        device_source(device)()
    except DeviceError:
        return False
    return True
