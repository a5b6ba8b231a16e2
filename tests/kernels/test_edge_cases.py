"""Cases that other implementations got wrong. `basis` says whether the spec or gapfill decides."""

import json
from pathlib import Path

import numpy as np
import pytest

import generated
from gapfill.core.elements import ELEMENTS
from gapfill.runtime import KernelError
from gapfill.runtime.arrays import dtype_of
from gapfill.testing import assert_close, assert_same

LINES = Path(__file__).with_name("edge_cases.jsonl").read_text("utf-8").splitlines()
REGISTERED = {op for ops in generated.REGISTRY.modules.values() for op in ops}
CASES = [case for case in map(json.loads, LINES) if case["op"] in REGISTERED]


def array(tensor):
    if tensor is None:
        return None
    values = [float(value) if isinstance(value, str) else value for value in tensor["values"]]
    return np.array(values, dtype_of(ELEMENTS[tensor["type"]])).reshape(tensor["shape"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_edge_case(device, case):
    def run():
        kernel = generated.kernel(case["op"], case["opset"], device=device, **case["attributes"])
        outputs = kernel(*map(array, case["inputs"]))
        return outputs if isinstance(outputs, tuple) else (outputs,)

    if case["expected"] == "error":
        with pytest.raises(KernelError, match=case["op"]):
            run()
        return
    for actual, expected in zip(run(), map(array, case["expected"]), strict=False):
        if expected is not None and case["tolerance"]:
            assert_close(actual, expected, case["tolerance"], case["tolerance"])
        elif expected is not None:
            assert_same(actual, expected)
