"""Plans for tensors too large to allocate in a test."""

import pytest

from gapfill.core.elements import ELEMENTS
from gapfill.runtime import Hardware, KernelError, Plan, Tensor
from gapfill.runtime.steps import MatMul
from gapfill.runtime.tensor import dense_strides
from generated.kernels.recurrent import rnn


def plan_rnn(steps, batch, width):
    plan = Plan("RNN", 22, Hardware(90, 132, 227 * 1024), 3, [True, True])
    shapes = (steps, batch, width), (1, 1, width), (1, 1, 1)
    inputs = [Tensor(ELEMENTS["float"], s, dense_strides(s), i) for i, s in enumerate(shapes)]
    rnn(plan, *inputs, None, None, None, activations=["Tanh"], direction="forward", tf32=False)
    return plan


def test_more_rows_than_cublas_can_count_are_projected_in_parts():
    products = [step for step in plan_rnn(2**31 - 1, 2, 1).steps if isinstance(step, MatMul)]
    rows = [product.out.size for product in products]
    assert sum(rows) == 2**32 - 2
    assert max(rows) < 2**31


def test_a_row_longer_than_cublas_can_count_is_refused():
    with pytest.raises(KernelError, match="too large"):
        plan_rnn(1, 1, 2**31)
