"""A plan made ready on a device, and its replay: the hot path of every call."""

import threading
from collections.abc import Sequence
from typing import Any

from gapfill.runtime.devices.base import Device
from gapfill.runtime.plan import Plan
from gapfill.runtime.tensor import Tensor

_ALIGNMENT = 256  # of buffers that share an allocation
_SHARED_BYTES = 4096  # the most that a run's outputs may share, since each keeps all of it alive


class Program:
    """Compiled kernels and uploaded constants, with the recipe for a run's buffers."""

    def __init__(
        self, plan: Plan, results: Sequence[Tensor | None], device: Device, gathered: Sequence[int]
    ) -> None:
        """`gathered` are the inputs that were planned as contiguous and are not."""
        self._device = device
        self._gathered = gathered
        self._constants = {buffer: device.upload(v) for buffer, v in plan.constants.items()}
        if self._constants:
            device.synchronize()  # a later run may be on another stream
        self._addresses = [0] * (plan.buffers - plan.inputs)
        for buffer, array in self._constants.items():
            self._addresses[buffer - plan.inputs] = device.address(array)
        self._counters = plan.counter_buffer

        returned = {at: result for at, result in enumerate(results) if result is not None}
        assert all(result.contiguous and not result.offset for result in returned.values())
        places = {result.buffer: at for at, result in returned.items()}
        self._unset: list[Any] = [None] * len(results)
        outputs = [tensor for tensor in plan.allocations if tensor.buffer in places]
        scratch = [tensor for tensor in plan.allocations if tensor.buffer not in places]
        self.scratch_bytes = _offsets(scratch)[-1]
        wrappers = {}
        for tensor in outputs:
            result = returned.pop(places[tensor.buffer])
            assert result.nbytes == tensor.nbytes
            wrappers[tensor.buffer] = device.wrapper(result.shape, result.element)

        # Allocating is a large part of a small call. Tests keep outputs apart, to catch overruns.
        is_small = _offsets(plan.allocations)[-1] <= _SHARED_BYTES and not device.poison
        groups = [plan.allocations] if is_small else [*([tensor] for tensor in outputs), scratch]
        self._allocations = []
        for group in filter(None, groups):
            *offsets, nbytes = _offsets(group)
            parts = [
                (tensor.buffer, offset, places.get(tensor.buffer, 0), wrappers.get(tensor.buffer))
                for tensor, offset in zip(group, offsets, strict=True)
            ]
            self._allocations.append((nbytes, parts))
        self._allocate = device.allocator()
        # The other results are views: of inputs, of constants, or of an output that is returned.
        self._views = [(at, view, places[view.buffer]) for at, view in returned.items()]
        self._steps = device.prepare(plan.steps)
        self._lock = threading.Lock()  # the steps patch their arguments in place

    def run(self, arrays: list[Any], addresses: list[int]) -> list[Any]:
        """Run on the inputs, whose addresses the caller has at hand."""
        device = self._device
        for position in self._gathered:
            arrays[position] = device.copy(arrays[position])
            addresses[position] = device.address(arrays[position])
        addresses += self._addresses
        values = self._unset.copy()
        # Scratch comes last, so `memory` holds it until the steps are queued.
        for nbytes, parts in self._allocations:
            memory = self._allocate(nbytes)
            base = memory.ptr
            for buffer, offset, place, wrap in parts:
                addresses[buffer] = base + offset
                if wrap:
                    values[place] = wrap(memory + offset if offset else memory)
        if self._steps:
            stream = device.stream()
            if self._counters is not None:
                addresses[self._counters] = device.counters(stream)
            with self._lock:
                for step in self._steps:
                    step(addresses, stream)
        for place, view, owner in self._views:
            if view.buffer < len(arrays):
                array = arrays[view.buffer]
            elif view.buffer in self._constants:
                array = device.copy(self._constants[view.buffer])
            else:
                array = values[owner]
            values[place] = array.reshape(view.shape)
        return values


def _offsets(tensors: Sequence[Tensor]) -> list[int]:
    """Where each tensor begins in one allocation, and then where the last one ends."""
    offsets = [0]
    for tensor in tensors:
        offsets[-1] += -offsets[-1] % _ALIGNMENT
        offsets.append(offsets[-1] + tensor.nbytes)
    return offsets
