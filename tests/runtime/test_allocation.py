"""A call's memory as users get it. Other tests poison it, which keeps every output apart."""

import itertools

import numpy as np
import pytest

import generated
from gapfill.testing import assert_same


@pytest.fixture
def sizes(device, monkeypatch):
    """The bytes of each allocation that the device makes."""
    asked, allocate = [], device._allocate
    monkeypatch.setattr(device, "poison", False)
    monkeypatch.setattr(device, "_allocate", lambda n: asked.append(n) or allocate(n))
    return asked


def top(device, x, k):
    return generated.kernel("TopK", 24, device=device)(x, [k])


def test_small_outputs_share_one_allocation(device, sizes):
    values, indices = top(device, np.float32([[3, 9, 4], [8, 1, 2]]), 2)
    assert len(sizes) == 1
    assert_same(values, np.float32([[9, 4], [8, 2]]))
    values.fill(0)
    del values
    top(device, np.float32([[1, 2, 3], [1, 2, 3]]), 2)
    assert_same(indices, np.int64([[1, 2], [0, 2]]))


def test_a_large_output_keeps_no_other_alive(device, sizes):
    values, indices = top(device, np.zeros((400, 3), np.float32), 1)
    assert sizes == [values.nbytes, indices.nbytes]


@pytest.mark.parametrize("rows", [0, 1, 21, 106, 107])
def test_outputs_are_right_and_aligned_on_both_sides_of_the_limit(device, sizes, rows):
    x = np.random.default_rng(rows).permutation(rows * 5).reshape(rows, 5).astype(np.float32)
    values, indices = top(device, x, 3)
    assert_same(values, -np.sort(-x)[:, :3])
    assert_same(indices, np.argsort(-x)[:, :3])
    assert [device.address(y) % 16 for y in (values, indices)] == [0, 0]


@pytest.mark.parametrize(("op", "gates", "count"), [("GRU", 3, 2), ("LSTM", 4, 3)])
def test_sharing_changes_no_choice_of_outputs(device, monkeypatch, op, gates, count):
    rng = np.random.default_rng(gates)
    shapes = (3, 2, 5), (1, gates * 4, 5), (1, gates * 4, 4)
    inputs = [rng.standard_normal(shape, np.float32) for shape in shapes]
    apart = generated.kernel(op, 22, device=device, hidden_size=4)(*inputs)
    monkeypatch.setattr(device, "poison", False)
    for wanted in itertools.product([True, False], repeat=count):
        shared = generated.kernel(op, 22, device=device, hidden_size=4, outputs=wanted)(*inputs)
        assert tuple(y is not None for y in shared) == wanted
        for y, expected in itertools.compress(zip(shared, apart, strict=True), wanted):
            assert_same(y, expected)
