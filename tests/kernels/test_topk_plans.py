"""What TopK's planner asks for, on shapes too large to run."""

import numpy as np
import pytest

from gapfill.core.elements import ELEMENTS
from gapfill.runtime import Hardware, Plan, Tensor
from gapfill.runtime.tensor import dense_strides
from gapfill.testing import assert_same, newest
from generated import REGISTRY
from generated.kernels.topk import topk
from generated.kernels.topk_problem import Problem
from generated.tests import oracle_topk

CARDS = [Hardware(75, 40, 64 << 10), Hardware(86, 82, 99 << 10), Hardware(90, 132, 227 << 10)]


def planned(hardware, shape, element, k, axis):
    plan = Plan("TopK", 24, hardware, 1, [True, True])
    x = Tensor(ELEMENTS[element], shape, dense_strides(shape), 0)
    return plan, x, topk(plan, x, axis=axis, k=[k])


@pytest.mark.parametrize("hardware", CARDS, ids=lambda card: str(card.capability))
@pytest.mark.parametrize("element", ["uint8", "float16", "float", "double"])
def test_any_shape_is_planned_within_the_scratch_limit(hardware, element):
    rng = np.random.default_rng(0)
    for _ in range(300):
        length = int(2 ** rng.uniform(0, 31))
        rows = int(2 ** rng.uniform(0, 32 - length.bit_length()))
        k = max(1, int(rng.choice([length ** rng.random(), length * rng.random()])))
        axis = int(rng.integers(2))
        shape = (rows, length) if axis else (length, rows)
        plan, x, outputs = planned(hardware, shape, element, k, axis)
        results = sum(y.nbytes for y in outputs)
        scratch = sum(tensor.nbytes for tensor in plan.allocations) - results
        assert scratch <= 2 * (x.nbytes + results) + 64_000_000, (shape, k, axis)


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("k", [1, 9, 100])
def test_a_tiny_input_takes_one_launch(k, axis):
    plan, _, _ = planned(CARDS[-1], (100, 100), "float", k, axis)
    assert len(plan.steps) == 1


@pytest.mark.parametrize(("length", "k"), [(20_011, 300), (40_001, 9000)])
def test_the_formats_of_the_longest_rows_serve_short_ones(device, monkeypatch, length, k):
    """Only a GPU can hold a row that needs them."""
    monkeypatch.setattr(Problem, "index_bytes", 8)
    monkeypatch.setattr(Problem, "entry_bytes", 16)
    x = np.random.default_rng(0).normal(size=length).round(1).astype(np.float32)
    results = newest(REGISTRY, "TopK", since=11, T="float").run(device, x, k=[k])
    for result, expected in zip(results, oracle_topk.topk(x, k), strict=True):
        assert_same(result, expected)
