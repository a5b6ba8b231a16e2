"""Which elements of a Cast's node test are compared."""

from types import SimpleNamespace

import ml_dtypes
import numpy as np
import pytest
from onnx import helper

from gapfill.testing.node_cases import check_node_case


def check(dtype, actual, expected):
    graph = SimpleNamespace(node=[helper.make_node("Cast", ["x"], ["y"])])
    data_sets = [([np.float32([np.nan, 1])], [np.array(expected, dtype)])]
    case = SimpleNamespace(model=SimpleNamespace(graph=graph), data_sets=data_sets, rtol=0, atol=0)
    check_node_case(case, SimpleNamespace(run=lambda _: [np.array(actual, dtype)]))


def test_a_nan_is_left_out_where_the_target_has_none():
    check(ml_dtypes.float4_e2m1fn, [6, 1], [-0.0, 1])
    with pytest.raises(AssertionError):
        check(ml_dtypes.float4_e2m1fn, [6, 2], [-0.0, 1])


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2fnuz])
def test_a_nan_is_compared_where_the_target_has_one(dtype):
    with pytest.raises(AssertionError):
        check(dtype, [6, 1], [np.nan, 1])
