"""What kernels can rely on, on the host as on a GPU."""

import numpy as np
import pytest

from gapfill.core.elements import ELEMENTS
from gapfill.runtime import DeviceError, Index, Plan, Source, to_numpy
from gapfill.runtime.arrays import dtype_of
from gapfill.runtime.devices.host import HostDevice
from gapfill.runtime.program import Program
from gapfill.testing import assert_close, assert_same, random_values

SOURCE = Source.beside(__file__, "primitives.cu")
INT, FLOAT = ELEMENTS["int32"], ELEMENTS["float"]


@pytest.fixture
def plan(each_device):
    return Plan("Test", 1, each_device.hardware, 0, [True])


@pytest.fixture
def run(plan, each_device):
    def outputs(*results):
        program = Program(plan, results, each_device, [])
        program.run([], [])  # a second run must find the counters as the first did
        return [to_numpy(y) for y in program.run([], [])]

    return outputs


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def needs_hopper(plan):
    if plan.hardware.capability < 90:
        pytest.skip("needs compute capability 9.0")


def test_barrier_and_shared_memory(plan, run):
    x, y = np.arange(192, dtype=np.int32).reshape(2, 96), plan.empty((2, 96), INT)
    plan.launch(SOURCE, "reverse", plan.constant(x), y, grid=2, block=96)
    assert_same(run(y)[0], x[:, ::-1])


def test_shuffles_and_votes(plan, run, rng):
    x, y = rng.integers(9, size=64, dtype=np.int32), plan.empty((64, 7), INT)
    plan.launch(SOURCE, "warps", plan.constant(x), y, grid=1, block=64)
    for thread, got in enumerate(run(y)[0].view(np.uint32)):
        warp, lane = x[thread // 32 * 32 :][:32], thread % 32
        assert got.tolist() == [
            warp[lane // 8 * 8 + 3],
            warp[lane ^ 5],
            warp[lane - 2 if lane >= 2 else lane],
            warp[lane + 2 if lane % 16 < 14 else lane],
            sum(1 << i for i in range(32) if warp[i] % 2),
            sum(1 << i for i in range(32) if warp[i] == warp[lane]),
            np.count_nonzero(x % 2),
        ]


def test_atomics_and_counters(plan, run, rng):
    x, y = rng.integers(8, size=250, dtype=np.int32), plan.empty((8,), INT)
    plan.launch(SOURCE, "histogram", plan.constant(x), plan.counters(9), y, grid=5, block=50)
    assert run(y)[0].tolist() == np.bincount(x).tolist()


def test_cooperative_blocks_wait_for_each_other(plan, run):
    y = plan.empty((4,), INT)
    plan.launch(SOURCE, "relay", plan.counters(1), y, grid=4, block=1, cooperative=True)
    assert run(y)[0].tolist() == [3, 2, 1, 0]


def test_clusters_share_memory(plan, run):
    needs_hopper(plan)
    x, y = plan.constant(np.arange(8, dtype=np.int32)), plan.empty((8,), INT)
    plan.launch(SOURCE, "rotate", x, y, grid=8, block=1, shared=4, cluster=4, early=True)
    assert run(y)[0].tolist() == [1, 2, 3, 0, 5, 6, 7, 4]


@pytest.mark.parametrize(
    ("name", "transposed"), [("float16", False), ("bfloat16", True), ("float", False)]
)
def test_tensor_cores(plan, run, rng, name, transposed):
    needs_hopper(plan)
    element = ELEMENTS[name]
    a, b = rng.integers(-8, 8, (2, 16, 256 // element.bits)).astype(dtype_of(element))
    y = plan.empty((16, 8), FLOAT)
    kernel = f"product<{element.c}, {str(transposed).lower()}>"
    plan.launch(SOURCE, kernel, *map(plan.constant, (a, b)), y, grid=1, block=32, shared=1024)
    expected = a.astype(np.float32) @ (b if transposed else b.T).astype(np.float32)
    assert np.array_equal(run(y)[0], expected[:, :8])


@pytest.mark.parametrize("bits", [32, 64])
def test_divider(plan, run, rng, bits):
    index, most = Index(bits), 2 ** (bits - 1) - 1
    x = np.array([0, 1, most, *rng.integers(most, size=61)], f"int{bits}")
    divisors = [1, 2, 3, 7, 230, 2**16, most, *rng.integers(1, most, 4).tolist()]
    ys = [plan.empty(x.shape, ELEMENTS[f"int{bits}"]) for _ in divisors]
    for divisor, y in zip(divisors, ys, strict=True):
        arguments = plan.constant(x), index.divider(divisor), y
        plan.launch(SOURCE, f"divide<{index}>", *arguments, grid=1, block=64)
    assert [y.tolist() for y in run(*ys)] == [(x // divisor).tolist() for divisor in divisors]


@pytest.mark.parametrize("name", ["float16", "bfloat16"])
def test_half_types_round_to_nearest_even(plan, run, name):
    steps = np.arange(2**20, dtype=np.uint32) << 12  # every value and every tie of both types
    x = np.concatenate([steps, steps[1::16] + 1, steps[1::16] - 1]).view(np.float32)
    y, back = plan.empty(x.shape, ELEMENTS[name]), plan.empty(x.shape, FLOAT)
    kernel = f"round_trip<{y.element.c}>"
    plan.launch(SOURCE, kernel, plan.constant(x), y, back, grid=x.size // 256, block=256)
    rounded, widened = run(y, back)
    with np.errstate(all="ignore"):
        assert_same(rounded, x.astype(rounded.dtype))
        assert_same(widened, rounded.astype(np.float32))


@pytest.mark.parametrize("name", ["float16", "bfloat16", "float", "double"])
def test_matmul_of_batches_and_transposes(plan, run, rng, name):
    a, b = (random_values(rng, shape, ELEMENTS[name]) for shape in [(3, 5, 7), (6, 7)])
    y = plan.empty((3, 5, 6), ELEMENTS["double" if name == "double" else "float"])
    for accumulate in (False, True):
        plan.matmul(plan.constant(a), plan.constant(b).permute([1, 0]), y, accumulate=accumulate)
    expected = 2 * a.astype(np.float64) @ b.astype(np.float64).T
    assert_close(run(y)[0], expected.astype(dtype_of(y.element)), 1e-6, 1e-4)


@pytest.mark.parametrize(
    ("kernel", "arguments", "fault"),
    [
        ("deadlock", (), "wait at a barrier"),
        ("reverse", (None, 1), r"arguments of \(8, 8\) bytes, not \(8, 4\)"),
        ("no_such_kernel", (), "could not compile"),
    ],
)
def test_the_host_reports_faulty_launches(kernel, arguments, fault):
    host = HostDevice()
    plan = Plan("Test", 1, host.hardware, 0, [])
    plan.launch(SOURCE, kernel, *arguments, grid=1, block=32)
    with pytest.raises(DeviceError, match=fault):
        Program(plan, [], host, []).run([], [])


def test_includes_are_found_as_a_compiler_finds_them(plan, run, tmp_path):
    files = {
        "k.cu": '  # include "util/a.cuh"\n/*\n#include "gone.h"\n*/\n'
        "__global__ void k(int* y) { *y = kA + kB + kC; }",
        "util/a.cuh": '#include "gapfill.cuh"\n#include "b.hpp"\nconstexpr i32 kA = 1;',
        "util/b.hpp": '#include "../c.h"\nconstexpr int kB = 20;',
        "c.h": "constexpr int kC = 300;",
    }
    (tmp_path / "util").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    y = plan.empty((1,), INT)
    plan.launch(Source(tmp_path / "k.cu"), "k", y, grid=1, block=1)
    assert run(y)[0] == 321


def test_a_missing_header_is_named_with_its_includer(plan, run, tmp_path):
    (tmp_path / "k.cu").write_text('#include "gone.h"\n__global__ void k(int*) {}')
    y = plan.empty((1,), INT)
    plan.launch(Source(tmp_path / "k.cu"), "k", y, grid=1, block=1)
    with pytest.raises(DeviceError, match=r"k\.cu.*gone\.h"):
        run(y)
