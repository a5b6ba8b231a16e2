"""The CUDA device's matrix product, through CuPy's cuBLAS binding."""

import ctypes
import threading
from collections.abc import Sequence
from functools import cache

import cupy

from gapfill.runtime.devices.base import Runner
from gapfill.runtime.steps import MatMul
from gapfill.runtime.tensor import Tensor

_DATA_TYPES = {"float": 0, "double": 1, "float16": 2, "bfloat16": 14}  # cudaDataType
_DISALLOW_REDUCED_PRECISION_REDUCTION = 16  # cublasMath_t


@cache
def _handle(_ordinal: int, _thread: int) -> int:
    """A handle of our own, so that no setting of CuPy's changes the precision."""
    handle: int = cupy.cuda.cublas.create()
    cupy.cuda.cublas.setMathMode(handle, _DISALLOW_REDUCED_PRECISION_REDUCTION)
    return handle


def _column_major(matrix: Tensor) -> tuple[int, int]:
    """cuBLAS's transpose flag and leading dimension for the transpose of `matrix`."""
    (_, rows, columns), (_, row_step, column_step) = matrix.shape, matrix.strides
    if column_step == 1 and (row_step >= columns or rows == 1):
        return 0, max(row_step, columns)
    return 1, max(column_step, rows)


def multiplier(product: MatMul, ordinal: int) -> Runner:
    """cuBLAS is column-major, so it computes the transposed product, with `b` first."""
    cublas = cupy.cuda.cublas
    a, b, out = product.a, product.b, product.out
    (batch, m, n), k = out.shape, a.shape[2]
    (a_flag, a_lead), (b_flag, b_lead), (_, out_lead) = map(_column_major, (a, b, out))
    operands, result = _DATA_TYPES[a.element.name], _DATA_TYPES[out.element.name]
    is_double = a.element.name == "double"
    scale = ctypes.c_double if is_double else ctypes.c_float
    alpha, beta = scale(1), scale(product.accumulate)
    if is_double:
        compute = cublas.CUBLAS_COMPUTE_64F
    elif product.tf32 and a.element.name == "float":
        compute = cublas.CUBLAS_COMPUTE_32F_FAST_TF32
    else:
        compute = cublas.CUBLAS_COMPUTE_32F

    def run(addresses: Sequence[int], stream: int) -> None:
        handle = _handle(ordinal, threading.get_ident())
        cublas.setStream(handle, stream)
        cublas.gemmStridedBatchedEx(
            *(handle, b_flag, a_flag, n, m, k, ctypes.addressof(alpha)),
            *(addresses[b.buffer] + b.offset, operands, b_lead, b.strides[0]),
            *(addresses[a.buffer] + a.offset, operands, a_lead, a.strides[0]),
            ctypes.addressof(beta),
            *(addresses[out.buffer] + out.offset, result, out_lead, out.strides[0]),
            *(batch, compute, cublas.CUBLAS_GEMM_DEFAULT),
        )

    return run
