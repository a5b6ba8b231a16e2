"""Reads the kernels of the onnxruntime in this environment."""

import json
import subprocess
import sys
from pathlib import Path

from gapfill.core.errors import InputError, Location
from gapfill.core.kernels import KernelSet
from gapfill.core.schemas import History
from gapfill.sources.dump import registration
from gapfill.sources.spelling import read_domain

INSTALLED = "installed"
_PROBE = Path(__file__).with_name("installed_probe.py")
_TIMEOUT = 120  # seconds
_OTHER_SOURCES = (
    "give --kernels another source: an ONNX Runtime checkout, its docs/OperatorKernels.md, "
    "or a JSON dump made where the wheel works."
)


def read_installed(history: History) -> KernelSet:
    answer = json.loads(_probe())
    location = Location(f"onnxruntime {answer['version']}")
    registrations = tuple(registration(entry, location) for entry in answer["kernels"])
    opsets = {read_domain(domain): opset for domain, opset in answer["opsets"].items()}
    return KernelSet(
        source=INSTALLED,
        kind="installed",
        registrations=registrations,
        opsets={domain: opsets[domain] for domain in history.opsets if domain in opsets},
        implemented_elsewhere=frozenset(r.key.provider for r in registrations),
    )


def _probe() -> bytes:
    # -P keeps the script's own folder out of the module search path.
    command = [sys.executable, "-P", str(_PROBE)]
    try:
        done = subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=False)
    except subprocess.TimeoutExpired:
        raise InputError(
            f"onnxruntime did not list its kernels within {_TIMEOUT} s",
            mend=f"Instead, {_OTHER_SOURCES}",
        ) from None
    # Whatever the environment imports may print too.
    for line in done.stdout.splitlines() if done.returncode == 0 else ():
        if line.startswith(b'{"version": '):
            return line
    if done.returncode not in (0, 1):
        raise InputError(
            f"onnxruntime crashed while listing its kernels (exit status {done.returncode}), "
            "as onnxruntime-gpu does on a machine with no NVIDIA driver",
            mend=f"Run this where there is a driver, or {_OTHER_SOURCES}",
        )
    reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
    raise InputError(
        f"cannot list the kernels of an installed onnxruntime ({reason})",
        mend=f"Install one with `pip install onnxruntime`, or {_OTHER_SOURCES}",
    )
