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

        returned = {at: result for at, result in enumerate(results) if result is not None}
        assert all(result.contiguous and not result.offset for result in returned.values())
        places = {result.buffer: at for at, result in returned.items()}
        self._unset: list[Any] = [None] * len(results)
        self._outputs = []
        self._scratch = []
        self.scratch_bytes = 0
        for tensor in plan.allocations:
            if (place := places.get(tensor.buffer)) is not None:
                result = returned.pop(place)
                assert result.nbytes == tensor.nbytes
                allocate = device.allocator(result.shape, result.element)
                self._outputs.append((place, tensor.buffer, allocate))
            else:
                self._scratch.append((tensor.buffer, self.scratch_bytes))
                self.scratch_bytes += tensor.nbytes + -tensor.nbytes % _SCRATCH_ALIGNMENT
        # The other results are views: of inputs, of constants, or of an output that is returned.
        self._views = [(at, view, places[view.buffer]) for at, view in returned.items()]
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
        for place, view, owner in self._views:
            if view.buffer < len(arrays):
                array = arrays[view.buffer]
            elif view.buffer in self._constants:
                array = device.copy(self._constants[view.buffer])
            else:
                array = values[owner]
            values[place] = array.reshape(view.shape)
        return values
