"""Reads the files that filling a gap edits or looks at, beyond the kernels themselves."""

import re
from collections.abc import Collection, Iterable

from gapfill.core.kernels import OperatorKey
from gapfill.core.ort.checkout import Checkout, Surroundings, Texts
from gapfill.core.ort.scan import Role
from gapfill.core.schemas import History
from gapfill.sources.checkout.failures import read_known_failures
from gapfill.sources.checkout.tree import KERNEL_FOLDERS, PROVIDERS, Tree
from gapfill.sources.table import read_table

_TABLE = "docs/OperatorKernels.md"
_TESTS = "onnxruntime/test/providers"
_OTHER_TABLES = ("*/*_execution_provider.cc", "*/*_kernels.cc", "dml/**/OperatorRegistration.cpp")


def read_surroundings(
    tree: Tree, checkout: Checkout, keys: Collection[OperatorKey], history: History
) -> Surroundings:
    def texts(names: Iterable[str]) -> Texts:
        return {name: tree.text(name) for name in names}

    homes = {
        mention.source.name
        for key in keys
        for mention in checkout.mentions[key]
        if mention.role is Role.DEFINITION
    }
    others = (
        path
        for pattern in _OTHER_TABLES
        for path in sorted((tree.root / PROVIDERS).glob(pattern))
        if not any(path.is_relative_to(tree.root / folder) for folder in KERNEL_FOLDERS)
    )
    table = tree.name(_TABLE)
    op_kernel = tree.text(tree.name("include/onnxruntime/core/framework/op_kernel.h"))
    return Surroundings(
        table_name=table,
        table_text=tree.text(table),
        table_rows=read_table(tree.text(table), table, history).registrations,
        tests=texts(tree.walk(f"{_TESTS}/cpu")),
        optimizers=texts(tree.walk("onnxruntime/core/optimizer", (".cc", ".h"))),
        other_providers=texts(map(str, others)),
        headers={home: texts(tree.includes(home)) for home in homes},
        macros=frozenset(re.findall(r"#\s*define\s+(ONNX_\w+)", op_kernel)),
        has_old_tester=_has_old_tester(tree),
        known_failures=tuple(read_known_failures(tree)),
    )


def _has_old_tester(tree: Tree) -> bool:
    """Whether `OpTester` lacks the newest of the methods that generated tests call."""
    headers = (f"{_TESTS}/{name}" for name in ("base_tester.h", "provider_test_utils.h"))
    text = "".join(tree.text(tree.name(header)) for header in headers)
    return "void AddOutput" in text and "SetOutputTolerance" not in text
