"""A checkout as a source of kernels."""

import pytest
from ort_tools import (
    CUDA,
    MINIATURE,
    TABLE,
    edit,
    findings,
    gapfill,
    linked_kernels,
    needs_compiler,
)

from gapfill.sources.checkout import read_checkout

FLOAT = "DataTypeImpl::GetTensorType<float>()"


def test_reads_each_entry_with_its_place_types_and_pin():
    kernels = read_checkout(MINIATURE)
    assert (kernels.pinned_onnx, kernels.opsets["ai.onnx"], kernels.unread) == ("1.18.0", 23, ())
    reshape = kernels.operators["CUDAExecutionProvider", "ai.onnx", "Reshape"][-1]
    assert reshape.types == {"T": {"float", "double", "float16", "int64", "float8e5m2"}}
    line = (MINIATURE / TABLE).read_text().splitlines()[reshape.location.line - 1]
    assert reshape.location.file == str(MINIATURE / TABLE)
    assert "BuildKernelCreateInfo" in line and "19, Reshape" in line
    # Selu is defined for double too, but only the table registers.
    (selu,) = kernels.operators["CUDAExecutionProvider", "ai.onnx", "Selu"]
    assert selu.types == {"T": {"float"}}


@needs_compiler
def test_reads_what_the_linked_program_registers(tmp_path):
    linked = [kernel[:4] for kernel in linked_kernels(MINIATURE, tmp_path, "ENABLE_CUDA_NHWC_OPS")]
    read = [(*each.key, str(each.versions)) for each in read_checkout(MINIATURE).registrations]
    assert sorted(read) == linked


def test_the_audit_finds_the_gaps_up_to_the_pinned_opset():
    gaps = {(each["domain"], each["op"]): each["versions"] for each in findings(MINIATURE)}
    assert gaps["ai.onnx", "Reshape"] == [21, 23]
    assert gaps["com.ms.internal.nhwc", "ConvTranspose"] == [22]
    assert ("ai.onnx", "ReduceMean") not in gaps


@pytest.mark.parametrize(
    ("preamble", "expression", "expected"),
    [
        ("", f"{{{FLOAT}, DataTypeImpl::GetTensorType<std::string>()}}", {"float", "string"}),
        ("", f"std::vector<MLDataType>({{{FLOAT}}})", {"float"}),
        ("#define BOTH float, int8_t\n", "BuildKernelDefConstraints<BOTH>()", {"float", "int8"}),
        (f"auto Mine() {{ static V types{{{FLOAT}}}; return types; }}", "Mine()", {"float"}),
        (
            "using Few = boost::mp11::mp_remove<element_type_lists::AllIeeeFloat, double>;",
            "BuildKernelDefConstraintsFromTypeList<Few>()",
            {"float", "float16"},
        ),
        (
            "ORT_SPECIFY_OP_KERNEL_ARG_DEFAULT_TYPES(kCpu, kOnnx, P, 2, Input, 0, bool);\n"
            "ORT_SPECIFY_OP_KERNEL_ARG_DEFAULT_TYPES(kCpu, kOnnx, P, 22, Input, 0, int);\n"
            "using On = ORT_OP_KERNEL_ARG_ENABLED_TYPE_LIST(kCpu, kOnnx, P, 2, Input, 0);",
            "BuildKernelDefConstraintsFromTypeList<On>()",
            {"bool"},
        ),
        ("", "DataTypeImpl::GetType<std::map<int64_t, float>>()", {"map(int64,tensor(float))"}),
        ("", "FromElsewhere()", None),
        ("", "DataTypeImpl::GetTensorType<Float3>()", None),
        (f"auto Mine() {{ if (big) return {FLOAT}; }}", "Mine()", None),
        ("using A = B; using B = A;", "BuildKernelDefConstraintsFromTypeList<A>()", None),
        ("namespace a { using L = int; } using L = bool;", "BuildKernelDefConstraints<L>()", None),
    ],
)
def test_types_are_worked_out_or_marked_unknown(root, preamble, expression, expected):
    pool = "onnxruntime/core/providers/cpu/nn/pool.cc"
    edit(root, pool, FLOAT, expression)
    edit(root, pool, "namespace onnxruntime {\n", f"namespace onnxruntime {{\n{preamble}\n")
    (pool,) = read_checkout(root).operators["CPUExecutionProvider", "ai.onnx", "GlobalLpPool"]
    assert (pool.types.get("T"), pool.types_known) == (expected, expected is not None)


def test_unknown_types_make_no_finding(root):
    before = [each["message"] for each in findings(root)]
    edit(root, f"{CUDA}/tensor/pad.cc", "DataTypeImpl::GetTensorType<T>()", "TypesFor<T>()")
    assert [each["message"] for each in findings(root)] == before


def test_an_entry_listed_twice_overlaps_unless_no_build_has_both(root):
    (entry,) = (line for line in (root / TABLE).open() if "Info<" in line and "Sin)" in line)
    edit(root, TABLE, entry, f"#if A\n{entry}#else\n{entry}#endif\n")
    assert "overlap" not in {each["code"] for each in findings(root)}
    edit(root, TABLE, "#else\n", "")
    assert [each["op"] for each in findings(root) if each["code"] == "overlap"] == ["Sin"]


def test_the_audit_reports_what_it_cannot_understand(root):
    edit(root, TABLE, "nullptr,", "BuildKernelCreateInfo<SOME_OTHER_MACRO(Tan)>,")
    (root / CUDA / "math/trigonometry.cc").unlink()
    unread = [each for each in findings(root) if each["code"] == "unreadable"]
    assert len(unread) == 3 and all(each["line"] for each in unread)
    assert {"Sin", "Cos"} < {each["op"] for each in unread}
    assert "Sin" in {each["op"] for each in findings(root) if each["code"] == "unbounded"}


def test_a_folder_that_is_no_checkout_is_bad_input(root):
    result = gapfill("audit", "--kernels", root / "onnxruntime")
    assert result.exit_code == 2
    assert "no ONNX Runtime checkout" in result.stderr and f"Name {root}" in result.stderr


def test_a_pin_by_commit_falls_back_on_the_submodule(root):
    edit(root, "cmake/deps.txt", "refs/tags/v1.18.0", "e2525550194ce3d8")
    assert read_checkout(root).opsets == {}
    assert "names no onnx release" in gapfill("audit", "--kernels", root).stderr
    (root / "cmake/external/onnx").mkdir(parents=True)
    (root / "cmake/external/onnx/VERSION_NUMBER").write_text("1.14.1\n")
    assert read_checkout(root).opsets["ai.onnx"] == 19


@pytest.mark.parametrize("element", ["CUDA_ENTRY(9, Tan),", "MORE_ENTRIES", '#include "more.inc"'])
def test_no_element_of_a_table_is_passed_over(root, element):
    edit(root, TABLE, "nullptr,", f"nullptr,\n{element}\n")
    [unread] = read_checkout(root).unread
    assert element.rstrip(",") in unread.cause
    assert (root / TABLE).read_text().splitlines()[unread.location.line - 1] == element


@pytest.mark.parametrize(("release", "advised"), [("1.17.0", False), ("1.18.1", True)])
def test_no_onnx_is_advised_that_gapfill_does_not_run_on(root, release, advised):
    edit(root, "cmake/deps.txt", "1.18.0", release)
    warning = gapfill("audit", "--kernels", root).stderr
    assert f"pins onnx {release}" in warning and ("pip install" in warning) == advised
