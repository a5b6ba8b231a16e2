"""What only the CUDA device has: streams, threads, graphs and other libraries' arrays."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import generated
from gapfill.runtime.devices.base import COUNTER_BYTES
from gapfill.testing import assert_same

X = np.arange(12, dtype=np.float32).reshape(3, 4)
PADS = [0, 1, 0, 2]
EXPECTED = np.pad(X, [(0, 0), (1, 2)], "wrap")


@pytest.fixture
def pad(gpu):
    return generated.kernel("Pad", opset=25, mode="wrap")


def test_launches_go_to_the_current_stream(gpu, pad):
    x = gpu.upload(np.zeros_like(X))
    pad(x, PADS)
    with gpu.xp.cuda.Stream(non_blocking=True) as stream:
        pad(x, PADS)  # leaves the pool a block for this stream
        stream.begin_capture()
        y = pad(x, PADS)
        graph = stream.end_capture()
        x.set(X)
        graph.launch()
        assert_same(y, EXPECTED)


def test_counters_are_zero_although_a_capture_asked_for_them_first(gpu):
    fresh, memory = type(gpu)(gpu.ordinal), gpu.xp.ones(COUNTER_BYTES, "uint8")
    gpu.synchronize()
    with gpu.xp.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        with gpu.xp.cuda.using_allocator(lambda _: memory.data):
            address = fresh.counters(stream.ptr)
        stream.end_capture()
    assert address == memory.data.ptr
    assert not memory.get().any()


def test_threads_share_a_kernel(gpu, pad):
    inputs = [gpu.upload(X + i) for i in range(64)]
    with ThreadPoolExecutor(8) as pool:
        for i, y in enumerate(pool.map(lambda x: pad(x, PADS), inputs)):
            assert_same(y, EXPECTED + i)


def test_host_inputs_may_be_on_the_device(gpu, pad):
    assert_same(pad(gpu.upload(X), gpu.upload(np.array(PADS))), EXPECTED)


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize("place", ["cuda", "cpu"])
def test_pytorch_tensors(pad, dtype, place):
    torch = pytest.importorskip("torch")
    if (dtype, place) == ("bfloat16", "cpu"):
        pytest.skip("NumPy takes no bfloat16 through DLPack")
    x = torch.tensor(X.T.copy(), dtype=getattr(torch, dtype), device=place).T
    y = torch.from_dlpack(pad(x, torch.tensor(PADS, device=place)))
    assert y.dtype == x.dtype
    assert y.tolist() == EXPECTED.tolist()
