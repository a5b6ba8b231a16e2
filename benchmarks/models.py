"""Times `gapfill model` on many nodes, and measures its memory on a model with large weights.

python benchmarks/models.py [--kernels SOURCE] [--nodes 100000] [--megabytes 1000]
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

WIDTH = 500  # a weight of WIDTH x WIDTH floats takes one megabyte


def write_model(path: Path, nodes: int, megabytes: int) -> None:
    """A chain of mixed operators, followed by one MatMul for each megabyte of weights."""
    import numpy as np
    from onnx import TensorProto, helper, numpy_helper, save

    steps: list[tuple[str, list[str], dict[str, Any]]] = [
        ("Add", ["x"], {}),
        ("Relu", [], {}),
        ("Pad", ["pads"], {"mode": "edge"}),
        ("Softmax", [], {"axis": -1}),
        ("Cast", [], {"to": TensorProto.FLOAT}),
    ]
    chain = [steps[index % len(steps)] for index in range(nodes)]
    chain += [("MatMul", [f"w{index}"], {}) for index in range(megabytes)]
    ends = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", WIDTH])
        for name in ("x", f"t{len(chain) - 1}")
    ]
    graph = helper.make_graph([], "chain", ends[:1], ends[1:])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    for index, (op, more, attributes) in enumerate(chain):
        inputs = [f"t{index - 1}" if index else "x", *more]
        node = helper.make_node(op, inputs, [f"t{index}"], f"node{index}", **attributes)
        model.graph.node.append(node)
    weight = np.ones((WIDTH, WIDTH), np.float32)
    model.graph.initializer.append(numpy_helper.from_array(np.zeros(4, np.int64), "pads"))
    model.graph.initializer.extend(
        numpy_helper.from_array(weight, f"w{index}") for index in range(megabytes)
    )
    save(model, path)


def measure(path: Path, kernels: str, nodes: int, megabytes: int) -> None:
    # A child inherits its parent's peak memory, so the model is built in a process of its own.
    builder = multiprocessing.Process(target=write_model, args=(path, nodes, megabytes))
    builder.start()
    builder.join()
    command = [sys.executable, "-m", "gapfill", "model", str(path), "--kernels", kernels]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    wall = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit("gapfill model failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    size = path.stat().st_size
    print(
        f"{nodes + megabytes:>9,} nodes {size / 1e6:>8.1f} MB: {wall:5.2f} s wall, "
        f"{usage.ru_utime + usage.ru_stime:5.2f} s CPU, peak {peak / 1e6:,.0f} MB"
        + (f" ({peak / size:.2f} times the file)" if megabytes else "")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernels", default="installed")
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--megabytes", type=int, default=1000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for nodes, megabytes in ((100, 0), (given.nodes, 0), (100, given.megabytes)):
            measure(Path(folder) / "model.onnx", given.kernels, nodes, megabytes)


if __name__ == "__main__":
    main()
