"""One of the processes that share a benchmark's rows."""

import importlib
import os
import re
import traceback
from typing import Any

import numpy as np

from benchmarks.kernels import rows


def work(share: int, jobs: int, barrier: Any, options: dict[str, Any]) -> dict[str, Any]:
    """Measures every `jobs`-th row. All processes compile at once, then time one at a time."""
    os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")
    import torch

    from benchmarks.kernels.measure import Measurement
    from benchmarks.kernels.timing import copy_speed, gpu_turn

    chosen = [
        (group, module.TARGET, row)
        for group in options["groups"]
        for module in [importlib.import_module(f"{rows.__name__}.{group}")]
        for row in module.rows(np.random.default_rng(options["seed"]))
        if re.search(options["only"], row.name)
    ]
    results, measurements = {}, {}

    def attempt(number: int, action: Any, *arguments: Any) -> None:
        try:
            results[number] |= action(*arguments) or {}
        except Exception:
            results[number]["failure"] = traceback.format_exc()

    with gpu_turn(alone=False):
        for number, (group, target, row) in list(enumerate(chosen))[share::jobs]:
            results[number] = {
                "group": group,
                "target": target,
                "name": row.name,
                "drawn": row.drawn,
            }
            measurements[number] = Measurement(row, options["peers"], options["variants"])
            attempt(number, measurements[number].warm_up)
    barrier.wait()
    with gpu_turn(alone=True):
        for number, measurement in measurements.items():
            if "failure" not in results[number]:
                attempt(number, measurement.result, options["profile"])
        return {"rows": results, "card": torch.cuda.get_device_name(), "copy": copy_speed()}
