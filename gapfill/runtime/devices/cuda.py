"""The CUDA device: CuPy's memory and current stream, and launches straight through the driver."""

import threading
from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import cupy
from cuda.bindings import driver

from gapfill.core.elements import Element
from gapfill.runtime.arrays import RawArray, dtype_of, to_numpy, unusable
from gapfill.runtime.devices.base import Device, Hardware, Runner, Wrapper
from gapfill.runtime.devices.cublas import multiplier
from gapfill.runtime.devices.nvrtc import compile_cubin
from gapfill.runtime.errors import DeviceError, KernelError
from gapfill.runtime.source import Source
from gapfill.runtime.steps import Launch, MatMul, Step
from gapfill.runtime.tensor import VECTOR_BYTES

_DLPACK_GPU_MEMORY = (2, 13)  # device and managed
_PORTABLE_CLUSTER = 8
_ndarray = cupy.ndarray
_current_stream = cupy.cuda.get_current_stream
_current_ordinal = cupy.cuda.runtime.getDevice
_plain_launch = cupy.cuda.driver.launchKernel
_launch = driver.cuLaunchKernelEx


class CudaDevice(Device):
    xp = cupy
    _allocate = staticmethod(cupy.cuda.alloc)

    def __init__(self, ordinal: int, hardware: Hardware | None = None) -> None:
        """With `hardware`, kernels are planned as for that lesser GPU."""
        super().__init__()
        properties = cupy.cuda.runtime.getDeviceProperties(ordinal)
        self.ordinal = ordinal
        self.name = properties["name"].decode()
        self._capability = properties["major"] * 10 + properties["minor"]
        self.hardware = hardware or Hardware(
            capability=self._capability,
            multiprocessors=properties["multiProcessorCount"],
            shared_memory=properties["sharedMemPerBlockOptin"],
        )
        self._functions: dict[tuple[Source, str], Any] = {}

    def holds(self, element: Element) -> bool:
        return element.kind != "float" if element.bits == 8 else not element.packed

    def adopt(self, value: Any) -> tuple[Any, int, Hashable]:
        if not isinstance(value, _ndarray):
            if isinstance(value, RawArray):
                return self._adopt_raw(value)
            return self.adopt(self._import(value))
        memory = value.data
        if memory.device_id != self.ordinal and value.size:
            raise KernelError(f"an input is on GPU {memory.device_id}, not GPU {self.ordinal}")
        address = memory.ptr
        return value, address, (value.dtype, value.shape, value.strides, address % VECTOR_BYTES)

    def stream(self) -> int:
        return _current_stream().ptr  # type: ignore[no-any-return]

    def synchronize(self) -> None:
        cupy.cuda.runtime.deviceSynchronize()

    def prepare(self, steps: Sequence[Step]) -> list[Runner]:
        """New kernels compile side by side, so a first call waits only for the slowest."""
        kernels = {(step.source, step.kernel) for step in steps if isinstance(step, Launch)}
        new = [kernel for kernel in kernels if kernel not in self._functions]
        with ThreadPoolExecutor() as pool:
            for kernel, compiled in zip(new, pool.map(self._compile, new), strict=True):
                self._functions[kernel] = self._load(*compiled)
        return super().prepare(steps)

    def _import(self, value: Any) -> Any:
        try:
            if hasattr(value, "__dlpack__") and value.__dlpack_device__()[0] in _DLPACK_GPU_MEMORY:
                return cupy.from_dlpack(value)
        except (BufferError, TypeError) as error:
            raise unusable(value, error) from None
        return self.upload(to_numpy(value))

    def _zeros(self, nbytes: int) -> Any:
        """On a stream of their own: one that is being captured would only record the filling."""
        with cupy.cuda.Stream(non_blocking=True) as stream:
            zeros = cupy.zeros(nbytes, "uint8")
            stream.synchronize()
        return zeros

    def _wrapper(self, shape: tuple[int, ...], element: Element) -> Wrapper:
        return partial(_ndarray, shape, dtype_of(element))

    def _multiplier(self, product: MatMul) -> Runner:
        return multiplier(product, self.ordinal)

    def _launcher(self, launch: Launch) -> Runner:
        function = self._functions[launch.source, launch.kernel]
        if launch.cluster > _PORTABLE_CLUSTER:
            _set(function, "NON_PORTABLE_CLUSTER_SIZE_ALLOWED", 1)
        point_at, arguments = launch.arguments.point_at, launch.arguments.address
        if launch.cluster == 1 and not launch.cooperative and not launch.early:
            # CuPy's binding takes no launch attributes, but is a microsecond faster.
            plain = partial(
                _plain_launch, int(function), *launch.grid, *launch.block, launch.shared
            )

            def run_plain(addresses: Sequence[int], stream: int) -> None:
                point_at(addresses)
                plain(stream, arguments, 0)

            return run_plain
        config = _config(launch)
        configured_stream = 0

        def run(addresses: Sequence[int], stream: int) -> None:
            nonlocal configured_stream
            if stream != configured_stream:
                config.hStream = configured_stream = stream
            point_at(addresses)
            (status,) = _launch(config, function, arguments, 0)
            if status:
                raise DeviceError(f"could not launch {launch.kernel}: {status.name}")

        return run

    def _compile(self, kernel: tuple[Source, str]) -> tuple[str, bytes]:
        return compile_cubin(*kernel, self._capability, self.hardware.capability)

    def _load(self, name: str, cubin: bytes) -> Any:
        module = _check(driver.cuModuleLoadData(cubin))
        function = _check(driver.cuModuleGetFunction(module, name.encode()))
        static = _check(driver.cuFuncGetAttribute(_attribute("SHARED_SIZE_BYTES"), function))
        _set(function, "MAX_DYNAMIC_SHARED_SIZE_BYTES", self.hardware.shared_memory - static)
        return function


def _config(launch: Launch) -> Any:
    attributes = []

    def attribute(name: str) -> Any:
        attributes.append(driver.CUlaunchAttribute())
        attributes[-1].id = getattr(driver.CUlaunchAttributeID, f"CU_LAUNCH_ATTRIBUTE_{name}")
        return attributes[-1].value

    if launch.cluster > 1:
        cluster = attribute("CLUSTER_DIMENSION").clusterDim
        cluster.x, cluster.y, cluster.z = launch.cluster, 1, 1
    if launch.cooperative:
        attribute("COOPERATIVE").cooperative = 1
    if launch.early:
        attribute("PROGRAMMATIC_STREAM_SERIALIZATION").programmaticStreamSerializationAllowed = 1
    config = driver.CUlaunchConfig()
    config.gridDimX, config.gridDimY, config.gridDimZ = launch.grid
    config.blockDimX, config.blockDimY, config.blockDimZ = launch.block
    config.sharedMemBytes = launch.shared
    config.attrs, config.numAttrs = attributes, len(attributes)
    return config


def _attribute(name: str) -> Any:
    return getattr(driver.CUfunction_attribute, f"CU_FUNC_ATTRIBUTE_{name}")


def _set(function: Any, name: str, value: int) -> None:
    _check(driver.cuFuncSetAttribute(function, _attribute(name), value))


def _check(result: tuple[Any, ...]) -> Any:
    if result[0]:
        raise DeviceError(f"the CUDA driver failed: {result[0].name}")
    return result[-1]


class _ThreadState(threading.local):
    ordinal = -1
    gpu: CudaDevice


_thread = _ThreadState()
_gpu = cache(CudaDevice)


def current_gpu() -> CudaDevice:
    """CuPy's current GPU, with its context current in this thread."""
    try:
        ordinal = _current_ordinal()
        if ordinal != _thread.ordinal:
            cupy.cuda.runtime.setDevice(ordinal)
            _thread.gpu, _thread.ordinal = _gpu(ordinal), ordinal
    except cupy.cuda.runtime.CUDARuntimeError as error:
        raise DeviceError(
            f"no GPU is usable ({error}). Install an NVIDIA driver that supports your CuPy's CUDA"
            ' release, or pass device="CPU" to run the same kernels on the host.'
        ) from None
    return _thread.gpu
