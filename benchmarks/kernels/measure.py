"""Checks one row's result, and times gapfill and each peer on it."""

import importlib
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any
from unittest import mock

import cupy
import torch

import generated
from benchmarks.kernels.row import Row
from benchmarks.kernels.timing import (
    best_of_rounds,
    copy_speed,
    event_time,
    kernel_times,
    pipelined_time,
)
from gapfill.runtime import RawArray
from gapfill.runtime.arrays import dtype_of

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
torch.backends.cudnn.benchmark = True

_FLOAT8 = {torch.float8_e4m3fn: "float8e4m3fn", torch.float8_e5m2: "float8e5m2"}
Settings = Mapping[str, Any]  # values for constants of generated.kernels, such as pad.STEPS


@dataclass
class Measurement:
    row: Row
    peer_names: Sequence[str]
    variants: Sequence[Settings]

    def __post_init__(self) -> None:
        row = self.row
        self._compiled = self._jitted = None
        if row.torch and row.compiled and "torch.compile" in self.peer_names:
            self._compiled = torch.compile(_own_code(row.torch), dynamic=False)
        if row.jax and "JAX" in self.peer_names:
            self._jitted = importlib.import_module("jax").jit(row.jax)

    def warm_up(self) -> None:
        """Compile everything. cuDNN is left to search for its algorithm on a quiet GPU."""
        with self._inputs() as inputs:
            for settings in self.variants:
                self._ours(inputs, settings)
            for name, run in self._peers(inputs).items():
                if name != "PyTorch":
                    run()

    def result(self, profile: bool) -> dict[str, Any]:
        row = self.row
        with self._inputs() as inputs:
            tensors = _tensors(inputs)
            expected = _first(row.reference(*tensors) if row.reference else _eager(row, tensors)())
            runs = [self._ours(inputs, settings) for settings in self.variants]
            errors = [_error(_first(run()), expected) for run, _ in runs]
            if not all(error <= row.tolerance for error in errors):
                raise AssertionError(f"wrong result: off by {errors}, not {row.tolerance}")
            ours, scratch = runs[0]
            outputs = ours() if isinstance(ours(), tuple) else (ours(),)
            in_bytes = sum(
                tensor.untyped_storage().nbytes() if 0 in tensor.stride() else tensor.nbytes
                for tensor in tensors
            )
            peers = self._peers(inputs)
            clocks = [partial(event_time, run) for run, _ in runs]
            clocks += [
                partial(pipelined_time, run, lambda y: _first(y).block_until_ready())
                if name == "JAX"
                else partial(event_time, run)
                for name, run in peers.items()
            ]
            times = best_of_rounds(clocks)
            return {
                "gapfill": times[0],
                "variants": times[1 : len(runs)],
                "limit": (in_bytes + _nbytes(outputs[0])) / copy_speed(),
                "peers": dict(zip(peers, times[len(runs) :], strict=True)),
                "scratch": scratch,
                "bytes": in_bytes + sum(_nbytes(y) for y in outputs if y is not None),
                "kernels": kernel_times(ours) if profile else [],
            }

    @contextmanager
    def _inputs(self) -> Iterator[Sequence[Any]]:
        torch.manual_seed(0)
        tf32 = bool(self.row.attributes.get("tf32"))
        torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = tf32
        with torch.no_grad():
            yield self.row.inputs()
        torch.cuda.empty_cache()
        cupy.get_default_memory_pool().free_all_blocks()

    def _ours(self, inputs: Sequence[Any], settings: Settings) -> tuple[Callable[[], Any], int]:
        """The call through the public interface, and the scratch bytes that it takes."""
        arguments = [_to_cupy(x) if isinstance(x, torch.Tensor) else x for x in inputs]
        kernel = generated.kernel(self.row.op, self.row.opset, **self.row.attributes)
        with ExitStack() as stack:
            for name, value in settings.items():
                stack.enter_context(mock.patch(f"generated.kernels.{name}", value))
            program, _, _ = kernel.prepare(arguments)
        return partial(kernel, *arguments), program.scratch_bytes

    def _peers(self, inputs: Sequence[Any]) -> dict[str, Callable[[], Any]]:
        row, tensors = self.row, _tensors(inputs)
        peers = {}
        if (row.torch or row.torch_setup) and "PyTorch" in self.peer_names:
            peers["PyTorch"] = _eager(row, tensors)
        if self._compiled:
            peers["torch.compile"] = partial(self._compiled, *tensors)
        if row.cupy and "CuPy" in self.peer_names:
            peers["CuPy"] = partial(row.cupy, *map(_to_cupy, tensors))
        if self._jitted:
            to_jax = importlib.import_module("jax.numpy").from_dlpack
            peers["JAX"] = partial(
                self._jitted,
                *(to_jax(x.clone(memory_format=torch.contiguous_format)) for x in tensors),
            )
        return peers


def _own_code(function: Any) -> Any:
    """torch.compile gives up on a code object after a few shapes, so each row gets its own."""
    if not isinstance(function, FunctionType):
        return _own_code(lambda *tensors: function(*tensors))
    code = function.__code__.replace()
    return FunctionType(
        code, function.__globals__, None, function.__defaults__, function.__closure__
    )


def _eager(row: Row, tensors: Sequence[torch.Tensor]) -> Callable[[], Any]:
    return row.torch_setup(*tensors) if row.torch_setup else partial(row.torch, *tensors)


def _tensors(inputs: Sequence[Any]) -> list[torch.Tensor]:
    return [x for x in inputs if isinstance(x, torch.Tensor)]


def _first(result: Any) -> Any:
    return result[0] if isinstance(result, tuple | list) else result


def _nbytes(array: Any) -> int:
    return int(array.data.nbytes if isinstance(array, RawArray) else array.nbytes)


def _to_cupy(tensor: torch.Tensor) -> Any:
    if tensor.dtype in _FLOAT8:
        data = cupy.from_dlpack(tensor.view(torch.uint8).reshape(-1))
        return RawArray(data, _FLOAT8[tensor.dtype], tuple(tensor.shape))
    return cupy.from_dlpack(tensor)


def _error(actual: Any, expected: torch.Tensor) -> float:
    """The norm of the difference over the norm of `expected`."""
    if isinstance(actual, RawArray):
        kind = getattr(torch, dtype_of(actual.element).name)
        result = torch.from_dlpack(actual.data).view(kind).reshape(actual.shape)
    else:
        result = torch.from_dlpack(actual)
    if result.shape != expected.shape:
        raise AssertionError(f"wrong shape: {tuple(result.shape)}, not {tuple(expected.shape)}")
    difference = (result.double() - expected.double()).norm()
    return float(difference / expected.double().norm()) if difference else 0.0
