"""Makes the inputs of `benchmarks.cli`: a folder for each size, with one source in every form."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import onnx
from onnx import TensorProto, helper

from gapfill.core.elements import onnx_type, sorted_types
from gapfill.core.errors import Location
from gapfill.core.kernels import KernelSet, OperatorKey, Registration
from gapfill.core.schemas import ONNX_DOMAIN, History
from gapfill.core.versions import VersionRange
from gapfill.sources.onnx_defs import load_history
from gapfill.sources.selection import open_source
from gapfill.targets.manifest.text import dump_manifest
from gapfill.targets.table import render_table

# Providers of a made-up runtime, each with the opset that it has fallen behind at.
PROVIDERS = {"CPUExecutionProvider": 23, "CUDAExecutionProvider": 21, "DmlExecutionProvider": 18}


def made_up(history: History) -> Iterator[Registration]:
    """About as many rows as ONNX Runtime's table has, with as many types."""
    for provider, opset in PROVIDERS.items():
        for op, schemas in history.operators[ONNX_DOMAIN].items():
            known = [schema for schema in schemas if schema.version <= opset]
            ends = [*(schema.version - 1 for schema in known[1:]), None]
            for schema, end in zip(known, ends, strict=False):
                types = {n: frozenset(sorted_types(t)[:14]) for n, t in schema.types.items()}
                key = OperatorKey(provider, ONNX_DOMAIN, op)
                yield Registration(key, VersionRange(schema.version, end), types, Location(""))


def scaled(kernels: KernelSet, size: str) -> KernelSet:
    rows = list(kernels.registrations)
    if size == "small":
        rows = [row for row in rows if row.key.op == "Pad"]
    elif size == "tenfold":
        rows += [
            replace(row, key=row.key._replace(provider=f"Copy{copy}{row.key.provider}"))
            for copy in range(9)
            for row in kernels.registrations
        ]
    providers = frozenset(row.key.provider for row in rows)
    return replace(kernels, registrations=tuple(rows), implemented_elsewhere=providers)


def dump(kernels: KernelSet) -> str:
    entries = [
        {
            "provider": row.key.provider,
            "domain": row.key.domain,
            "op_name": row.key.op,
            "version_range": [row.versions.start, row.versions.end or 2**31 - 1],
            "type_constraints": {n: sorted(map(onnx_type, t)) for n, t in row.types.items()},
        }
        for row in kernels.registrations
    ]
    return json.dumps(entries, indent=1)


def chain_of_pads(nodes: int) -> onnx.ModelProto:
    graph = helper.make_graph(
        [helper.make_node("Pad", [f"x{i}", "pads"], [f"x{i + 1}"]) for i in range(nodes)],
        "chain",
        [helper.make_tensor_value_info("x0", TensorProto.FLOAT, [8])],
        [helper.make_tensor_value_info(f"x{nodes}", TensorProto.FLOAT, [8])],
        [helper.make_tensor("pads", TensorProto.INT64, [2], [0, 0])],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 23)])


def main(root: Path, table: str | None) -> None:
    history = load_history()
    usual = open_source(table, history) if table else KernelSet("", tuple(made_up(history)))
    for size, nodes in (("small", 10), ("usual", 2_000), ("tenfold", 20_000)):
        kernels, folder = scaled(usual, size), root / size
        folder.mkdir()
        text = render_table(kernels, history, history.opsets, kernels.signatures)
        (folder / "table.md").write_text(text, "utf-8")
        (folder / "dump.json").write_text(dump(kernels), "utf-8")
        (folder / "kernels.yaml").write_text(dump_manifest(kernels), "utf-8")
        onnx.save(chain_of_pads(nodes), folder / "model.onnx")
        print(f"{size}: {len(kernels.registrations):,} registrations, {nodes:,} nodes")


if __name__ == "__main__":
    main(Path(sys.argv[1]), next(iter(sys.argv[2:]), None))
