"""Clocks, and the lock that keeps other benchmark processes off the GPU while one is timing."""

import fcntl
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import torch

LOCK = Path(tempfile.gettempdir(), f"gapfill-benchmark-{os.getuid()}.lock")
REPEATS = 15
ROUNDS = 2
_FLUSH_BYTES = 512 << 20  # many times any L2; reading it also lets the host run ahead


@contextmanager
def gpu_turn(alone: bool) -> Iterator[None]:
    """Any number of processes may prepare at once, but one that times does so alone."""
    with LOCK.open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        yield
        torch.cuda.synchronize()


@cache
def _flush_buffer() -> torch.Tensor:
    return torch.ones(_FLUSH_BYTES // 4, device="cuda")


def best_of_rounds(clocks: Sequence[Callable[[], float]]) -> list[float]:
    """Each clock's best time. They take turns, since whichever runs first can be a tenth slower."""
    rounds = [[clock() for clock in clocks] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def event_time(run: Callable[[], Any]) -> float:
    """The median microseconds between CUDA events around `run`, from a cold L2."""
    run()
    events = [[torch.cuda.Event(enable_timing=True) for _ in range(2)] for _ in range(REPEATS)]
    for start, end in events:
        _flush_buffer().sum()
        start.record()
        run()
        end.record()
    torch.cuda.synchronize()
    return statistics.median(start.elapsed_time(end) for start, end in events) * 1e3


def pipelined_time(run: Callable[[], Any], wait: Callable[[Any], Any]) -> float:
    """Wall microseconds a call, back to back: for JAX, whose stream takes no events of ours."""
    wait(run())
    samples = []
    for _ in range(3):
        start = time.perf_counter()
        for _ in range(REPEATS):
            result = run()
        wait(result)
        samples.append((time.perf_counter() - start) / REPEATS * 1e6)
    return min(samples)


@cache
def copy_speed() -> float:
    """Bytes read plus written in a microsecond, by a device copy of 1 GiB."""
    source = torch.rand(1 << 28, device="cuda")
    target = torch.empty_like(source)
    return 2 * source.nbytes / event_time(lambda: target.copy_(source))


def kernel_times(run: Callable[[], Any]) -> list[tuple[str, float]]:
    """The name and microseconds of each kernel that one call launches, from a cold L2."""
    _flush_buffer().sum()
    torch.cuda.synchronize()
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        run()
        torch.cuda.synchronize()
    return [(e.name, e.device_time) for e in profile.events() if e.device_type.name == "CUDA"]
