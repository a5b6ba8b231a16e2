"""Elementwise operators: cheap and costly functions, and the usual and awkward broadcasts."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import cupy
import numpy as np
import torch
from torch.nn import functional

from benchmarks.kernels.row import Row, dimensions, random

TARGET = "85% of the copy limit, and at least 0.95x the fastest peer"
_TOLERANCES = {"float64": 1e-14, "float32": 1e-6, "float16": 1e-3, "bfloat16": 8e-3}
_FLAT = (2**27,)


def _jax(path: str, **keywords: Any) -> Callable[..., Any]:
    def call(*arrays: Any) -> Any:
        import jax

        module, name = path.split(".")
        return getattr(getattr(jax, module), name)(*arrays, **keywords)

    return call


# The operator in PyTorch, CuPy and JAX.
_PEERS = {
    "Add": (torch.add, cupy.add, _jax("numpy.add")),
    "Div": (torch.div, cupy.divide, _jax("numpy.divide")),
    "Exp": (torch.exp, cupy.exp, _jax("numpy.exp")),
    "Gelu": (functional.gelu, None, _jax("nn.gelu", approximate=False)),
    "Less": (torch.lt, cupy.less, _jax("numpy.less")),
    "Max": (torch.maximum, cupy.maximum, _jax("numpy.maximum")),
    "Mul": (torch.mul, cupy.multiply, _jax("numpy.multiply")),
    "Pow": (torch.pow, cupy.power, _jax("numpy.power")),
    "Relu": (torch.relu, lambda x: cupy.maximum(x, 0), _jax("nn.relu")),
    "Sigmoid": (torch.sigmoid, None, _jax("nn.sigmoid")),
    "Sin": (torch.sin, cupy.sin, _jax("numpy.sin")),
    "Sub": (torch.sub, cupy.subtract, _jax("numpy.subtract")),
    "SwiGLU": (lambda a, b: functional.silu(a) * b, None, lambda a, b: _jax("nn.silu")(a) * b),
    "Tanh": (torch.tanh, cupy.tanh, _jax("numpy.tanh")),
    "Where": (torch.where, cupy.where, _jax("numpy.where")),
}


def _row(op: str, dtype: str, *shapes: Sequence[int], drawn: bool = False) -> Row:
    with_torch, with_cupy, with_jax = _PEERS[op]
    types = ["bool" if op == "Where" and not i else dtype for i in range(len(shapes))]

    def inputs() -> list[torch.Tensor]:
        tensors = [random(shape, kind) for shape, kind in zip(shapes, types, strict=True)]
        if (positive := {"Pow": 0, "Div": 1}.get(op)) is not None:
            tensors[positive] = tensors[positive].abs() + 1
        return tensors

    return Row(
        f"{op} {', '.join(dimensions(shape) or 'scalar' for shape in shapes)} {dtype}",
        op,
        28,
        inputs,
        torch=with_torch,
        cupy=None if dtype == "bfloat16" else with_cupy,
        jax=None if dtype == "float64" else with_jax,  # JAX would compute in float32
        tolerance=_TOLERANCES.get(dtype, 0),
        drawn=drawn,
    )


def rows(rng: np.random.Generator) -> Iterator[Row]:
    yield _row("Relu", "float16", _FLAT)
    yield _row("Exp", "float32", _FLAT)
    yield _row("Sigmoid", "float16", _FLAT)
    yield _row("Tanh", "bfloat16", _FLAT)
    yield _row("Sin", "float16", _FLAT)
    yield _row("Gelu", "float32", _FLAT)
    yield _row("Gelu", "float16", _FLAT)
    yield _row("SwiGLU", "bfloat16", (8192, 14336), (8192, 14336))
    yield _row("Add", "float32", _FLAT, _FLAT)
    yield _row("Add", "int8", _FLAT, _FLAT)
    yield _row("Less", "float16", _FLAT, _FLAT)
    yield _row("Mul", "float32", _FLAT, ())
    yield _row("Add", "float16", (32768, 4096), (4096,))
    yield _row("Div", "float16", (32768, 4096), (32768, 1))
    yield _row("Add", "float16", (160, 256, 55, 55), (256, 1, 1))
    yield _row("Sub", "float32", (128, 512, 512, 3), (3,))
    yield _row("Mul", "float32", (11001, 1), (11001,))
    yield _row("Where", "float16", (16, 1, 512, 512), (16, 32, 512, 512), ())
    for dtype in ("float32", "float16", "bfloat16", "float32", "float16", "int32"):
        inner = rng.integers(2, 300, rng.integers(1, 4)).tolist()
        shape = (max(130_000_000 // int(np.prod(inner)), 1), *inner)
        other = [n if rng.random() < 0.5 else 1 for n in shape]
        yield _row(str(rng.choice(["Add", "Mul", "Max"])), dtype, shape, other, drawn=True)
    # Where arithmetic is the limit, and not memory.
    size = (int(rng.integers(2**25, 2**26)),)
    yield _row("Pow", "float32", size, size, drawn=True)
    yield _row("Gelu", "float64", size, drawn=True)
