"""A plan made ready on a device, and its replay: the hot path of every call."""

import threading
from collections.abc import Sequence
from typing import Any

from gapfill.runtime.devices.base import Device
from gapfill.runtime.plan import Plan
from gapfill.runtime.tensor import Tensor

_SCRATCH_ALIGNMENT = 256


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
        self._addresses = [0] * plan.buffers
        for buffer, array in self._constants.items():
            self._addresses[buffer] = device.address(array)
        self._counters = plan.counter_buffer

        returned = {r.buffer: (place, r) for place, r in enumerate(results) if r is not None}
        assert len(returned) == sum(r is not None for r in results)
        assert all(result.contiguous and not result.offset for _, result in returned.values())
        self._unset: list[Any] = [None] * len(results)
        self._outputs = []
        self._scratch = []
        self.scratch_bytes = 0
        for tensor in plan.allocations:
            if tensor.buffer in returned:
                place, result = returned.pop(tensor.buffer)
                assert result.nbytes == tensor.nbytes
                allocate = device.allocator(result.shape, result.element)
                self._outputs.append((place, tensor.buffer, allocate))
            else:
                self._scratch.append((tensor.buffer, self.scratch_bytes))
                self.scratch_bytes += tensor.nbytes + -tensor.nbytes % _SCRATCH_ALIGNMENT
        self._views = list(returned.values())  # of inputs and constants
        self._allocate_scratch = device.scratch_allocator(self.scratch_bytes)
        self._steps = device.prepare(plan.steps)
        self._lock = threading.Lock()  # the steps patch their arguments in place

    def run(self, arrays: list[Any], addresses: list[int]) -> list[Any]:
        """Run on the inputs, whose addresses the caller has at hand."""
        device = self._device
        for position in self._gathered:
            arrays[position] = device.copy(arrays[position])
            addresses[position] = device.address(arrays[position])
        addresses += self._addresses[len(addresses) :]
        values = self._unset.copy()
        for place, buffer, allocate in self._outputs:
            values[place], addresses[buffer] = allocate()
        if self._scratch:
            _kept, base = self._allocate_scratch()
            for buffer, offset in self._scratch:
                addresses[buffer] = base + offset
        if self._steps:
            stream = device.stream()
            if self._counters is not None:
                addresses[self._counters] = device.counters(stream)
            with self._lock:
                for step in self._steps:
                    step(addresses, stream)
        for place, view in self._views:
            constant = self._constants.get(view.buffer)
            array = arrays[view.buffer] if constant is None else device.copy(constant)
            values[place] = array.reshape(view.shape)
        return values
