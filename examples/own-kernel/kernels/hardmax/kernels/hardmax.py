"""Hardmax: 1 at the first maximum along an axis, and 0 elsewhere."""

import math
from ctypes import c_int64

from gapfill.runtime import Plan, Source, Tensor, by_version, ceil_div, normalize_axis

SOURCE = Source.beside(__file__, "hardmax.cu")
BLOCK = 256


def hardmax_1(plan: Plan, x: Tensor, *, axis: int) -> Tensor:
    """Until version 13, all the axes from `axis` on count as one."""
    axis = normalize_axis(axis, x.rank)
    matrix = x.reshape((math.prod(x.shape[:axis]), math.prod(x.shape[axis:])))
    return hardmax_13(plan, matrix, axis=1).reshape(x.shape)


def hardmax_13(plan: Plan, x: Tensor, *, axis: int) -> Tensor:
    axis = normalize_axis(axis, x.rank)
    y = plan.empty(x.shape, x.element)
    if x.size:
        length, stride = x.shape[axis], math.prod(x.shape[axis + 1 :])
        rows = x.size // length
        sizes = map(c_int64, (rows, length, stride))
        kernel = f"hardmax_kernel<{x.element.c}>"
        plan.launch(SOURCE, kernel, x, y, *sizes, grid=ceil_div(rows, BLOCK), block=BLOCK)
    return y


hardmax = by_version({1: hardmax_1, 13: hardmax_13})
