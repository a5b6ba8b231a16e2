"""The errors that running a kernel can raise."""


class KernelError(ValueError):
    """Arguments that an operator does not accept. Dispatch adds the operator and its version."""


class NoKernelError(KernelError):
    """An operator, version, type or option that is not registered."""


class DeviceError(RuntimeError):
    """A device that is missing, or that failed to compile or launch a kernel."""
