"""`generated.kernel`: the match rule, the checks on a call, and the caches."""

from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest

import generated
from gapfill.runtime import DeviceError, KernelError, NoKernelError, RawArray, Registry
from gapfill.runtime.arrays import pack
from gapfill.runtime.devices import is_available
from gapfill.runtime.devices.cache import cached
from gapfill.runtime.devices.host import HostDevice
from gapfill.runtime.devices.host_compiler import compiler, load_library
from gapfill.testing import assert_close, assert_same

X = np.float32([1, 2, 3])


@pytest.fixture
def pad(device):
    return generated.kernel("Pad", opset=25, device=device)


def test_an_open_range_serves_only_the_version_that_it_starts_at(monkeypatch):
    operator = generated.REGISTRY.operator("Pad")
    old = [*operator.registrations[3:4], replace(operator.registrations[4], range="18+")]
    monkeypatch.setattr(Registry, "operator", lambda *_: replace(operator, registrations=old))
    assert [generated.REGISTRY.bind("Pad", n, {}).version for n in (13, 17, 18)] == [13, 13, 18]
    with pytest.raises(NoKernelError, match=r"Pad-19, the schema at opset 20.* 13-17, 18\+"):
        generated.REGISTRY.bind("Pad", 20, {})


@pytest.mark.parametrize(
    ("op", "opset", "attributes", "message"),
    [
        ("pad", 25, {}, "Did you mean Pad"),
        ("Det", 22, {}, "gapfill generate Det"),
        ("Pad", 999, {}, "opset 999 is beyond onnx"),
        ("Pad", "25", {}, "the opset must be an integer"),
        ("Pad", 0, {}, "does not exist at opset 0"),
        ("Pad", 18, {"mode": "wrap"}, "Pad-18: mode must be one of"),
        ("Pad", 25, {"mod": "edge"}, "Did you mean mode"),
        ("Pad", 25, {"pads": [1, 1]}, "pads is an input at this version"),
        ("Pad", 2, {}, "Pad-2: the attribute pads is required"),
        ("Pad", 2, {"pads": [0.5, 1]}, "pads takes a list of ints"),
        ("Pad", 2, {"pads": [1, 1], "value": "0"}, "value takes one float"),
    ],
)
def test_what_cannot_be_bound(op, opset, attributes, message):
    with pytest.raises(KernelError, match=message):
        generated.kernel(op, opset, device="CPU", **attributes)


def test_an_unregistered_type_names_the_ranges_that_have_it(device):
    pad = generated.kernel("Pad", opset=20, device=device)
    with pytest.raises(NoKernelError, match=r"T = int4.*registered for 21-22, 23, 24, 25\+"):
        pad(np.zeros(3, ml_dtypes.int4), [1, 1])


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ((X,), "the input pads is required"),
        ((X, [1, 1], None, None, X), "but got 5"),
        ((X, np.int32([1, 1])), "pads must be int64, not int32"),
        ((X, [[1, 1]]), "a flat list of integers"),
        ((X, [1, 1], np.float64(1)), "constant_value is double, but T is already float"),
        ((np.uint8([1]), [1, 1], -1), "uint8, which cannot hold -1"),
        ((np.int32([1]), [1, 1], 0.5), "int32, which cannot hold 0.5"),
        ((np.array(["a"]), [1, 1]), "not a fixed-size ONNX type"),
        (([[1], [1, 2]], [1, 1]), "data cannot be"),
        (([X, X], [0, 0, 1, 1]), "a list may hold only numbers"),
        (({}, [1, 1]), "cannot take this dict"),
        ((X, [np.ones((2, 2)), np.ones((2, 3))]), "a flat list of integers"),
        ((X, [1, 1], 1j), "float, which cannot hold 1j"),
        ((X, [2**55, 0]), "too large"),
    ],
)
def test_bad_calls(pad, inputs, message):
    with pytest.raises(KernelError, match=f"Pad-25: .*{message}"):
        pad(*inputs)


def test_a_replay_follows_new_values_and_literals(pad):
    for constant in (0.0, -0.0, 7, np.float32(8), np.float32(9)):
        for x in (X, X + 1, X.astype(">f4")):
            assert_same(pad(x, [1, 0], constant), np.float32([constant, *x]))


@pytest.mark.parametrize(
    ("op", "inputs", "expected"),
    [
        ("Add", (np.uint64([0, 0]), [2**63 + 1, 1]), np.uint64([2**63 + 1, 1])),
        ("Add", (np.int64([0, 0]), [2**53 + 1, 1.0]), np.int64([2**53 + 1, 1])),
        ("Add", (np.float32([0]), 2**70), np.float32([2.0**70])),
        ("Identity", ([[1, np.float64(1e300)]],), np.float32([[1, np.inf]])),
        ("Identity", ([True, np.False_],), np.array([True, False])),
        ("Identity", ([True, 2],), np.int64([1, 2])),
    ],
)
def test_literals_keep_their_values(device, op, inputs, expected):
    assert_same(generated.kernel(op, 25, device=device)(*inputs), expected)


def test_a_literal_beside_doubles_is_a_double(device):
    power = generated.kernel("Pow", 25, device=device)
    assert_close(power(np.float64([2]), 0.1), np.float64([2**0.1]), rtol=1e-15)


def test_a_raw_array_may_start_at_any_byte(device, pad):
    data = device.upload(np.frombuffer(b"!" + X.tobytes(), np.uint8).copy())[1:]
    assert_same(pad(RawArray(data, "float", (3,)), [0, 1]), np.float32([1, 2, 3, 0]))


def test_packed_types_are_laid_out_as_onnx_lays_them_out(device, pad):
    x = RawArray(device.upload(np.uint8([0x21, 0x0F])), "int4", (3,))
    y = pad(x, [1, 1], -8)
    assert y.data.tolist() == [0x18, 0xF2, 0x08]
    assert np.asarray(y).tolist() == [-8, 1, 2, -1, -8]
    assert pack(np.uint8([1, 2, 3, 63]).view(ml_dtypes.float6_e2m3fn)).tolist() == [129, 48, 252]


def test_a_raw_array_must_hold_all_its_bytes():
    with pytest.raises(KernelError, match="flat array of 3 uint8"):
        RawArray(np.zeros(2, np.uint8), "int4", (5,))


def test_the_host_is_never_a_silent_fallback():
    if is_available("CUDA"):
        pytest.skip("there is a GPU")
    with pytest.raises(DeviceError, match="Install"):
        generated.kernel("Pad", opset=25)


@pytest.mark.parametrize("name", ["./mine -O0", " "])
def test_the_host_compiler_may_be_relative_or_blank(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").symlink_to(compiler()[0])
    monkeypatch.setenv("CXX", name)
    monkeypatch.setenv("GAPFILL_CACHE_DIR", str(tmp_path))
    assert load_library('extern "C" int seven() { return 7; }', {}, ()).seven() == 7


def test_a_missing_host_compiler_is_named(monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler")
    with pytest.raises(DeviceError, match=r"no-such-compiler was not found. Install g\+\+"):
        HostDevice()


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"!"])
def test_a_damaged_cache_heals(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("GAPFILL_CACHE_DIR", str(tmp_path))
    assert cached("key", lambda: b"first") == cached("key", lambda: b"second") == b"first"
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cached("key", lambda: b"third") == cached("key", lambda: b"fourth") == b"third"


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GAPFILL_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert cached("key", lambda: b"built") == b"built"


def test_a_list_takes_the_only_type_that_its_input_has(device):
    rnn = generated.kernel("RNN", 22, device=device, hidden_size=1)
    x, weight = np.ones((3, 2, 1), np.float32), np.ones((1, 1, 1), np.float32)
    y, _ = rnn(x, weight, weight, None, [1, 3])
    assert_same(y != 0, np.array([[1, 1], [0, 1], [0, 1]], bool).reshape(3, 1, 2, 1))
