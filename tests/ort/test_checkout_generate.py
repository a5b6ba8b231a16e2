"""`gapfill generate` on the miniature checkout, which pins opset 23."""

import random
import shutil
import stat

import pytest
from ort_tools import (
    CUDA,
    MINIATURE,
    assert_passes_on_onnxruntime,
    assert_scanner_agrees_with_cpp,
    edit,
    findings,
    gapfill,
    generate,
    generate_reviewed,
    linked_kernels,
    needs_compiler,
    ranges,
    recorded_tests,
    snapshot,
)

from gapfill.core.opsets import FIRST_RELEASE
from gapfill.core.ort.scan import scan
from gapfill.targets.ort import kernels as rewriting

TABLE = f"{CUDA}/cuda_execution_provider.cc"
DOCS = "docs/OperatorKernels.md"
TESTS = "onnxruntime/test/providers/cpu"
EVERYTHING = ("--all", "--provider", "cuda", "--provider", "cpu")


def text(root, name):
    return (root / name).read_text()


def changed(root):
    before = snapshot(MINIATURE)
    return sorted(name for name, data in snapshot(root).items() if before.get(name) != data)


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    root = shutil.copytree(MINIATURE, tmp_path_factory.mktemp("filled") / "ort")
    assert generate_reviewed(root, *EVERYTHING).exit_code == 0
    return root


def test_afterwards_the_audit_is_clean_and_a_second_run_changes_nothing(filled):
    assert findings(filled) == []
    before = snapshot(filled)
    result = generate(filled, *EVERYTHING)
    assert (result.exit_code, snapshot(filled)) == (0, before)
    assert "Nothing to do" in result.stdout


@needs_compiler
@pytest.mark.parametrize("define", ["ENABLE_CUDA_NHWC_OPS", "DISABLE_FLOAT8_TYPES"])
def test_each_build_links_with_the_same_builders_and_classes(filled, tmp_path, define):
    def kernels(root):
        linked = linked_kernels(root, tmp_path, define)
        return {(*kernel[:3], kernel[4]) for kernel in linked}, {kernel[2:4] for kernel in linked}

    (before, _), (after, versions) = kernels(MINIATURE), kernels(filled)
    assert before <= after
    assert {op for _, _, op, _ in after - before} == {"QuantizeLinear"}
    assert {("Pad", "19-20"), ("ReduceMax", "18-19"), ("GlobalLpPool", "22+")} < versions


@needs_compiler
def test_a_real_preprocessor_agrees_about_the_result(filled):
    assert assert_scanner_agrees_with_cpp(filled) > 120


@needs_compiler
def test_the_new_tests_compile_and_their_values_are_right(filled, tmp_path):
    tests = recorded_tests(sorted((filled / TESTS).rglob("*.cc")), tmp_path)
    notes = [{note[0]: note[1:] for note in test} for test in tests]
    ran = {(note["node"][0], note["provider"][0]): note for note in notes}
    assert {("Elu", "cpu"), ("Elu", "cuda"), ("Pad", "cuda")} <= set(ran)
    assert ran["Pad", "cuda"]["attribute"] == ["mode", "wrap"]
    assert ran["Pad", "cuda"]["options"] == ["no-fallback=1", 0]
    assert ran["Elu", "cpu"]["options"] == ["", 0]
    for test in tests:
        assert_passes_on_onnxruntime(test)


def test_a_new_test_never_joins_a_suite_that_has_a_fixture(filled):
    assert "TEST(EluOpsetTest, Elu_Opset22_Cpu)" in text(
        filled, f"{TESTS}/activation/activation_op_test.cc"
    )
    assert "TEST(PadOpTest, Pad_Opset23_Cuda)" in text(filled, f"{TESTS}/tensor/pad_test.cc")


def test_the_table_is_what_a_full_regeneration_gives(filled):
    def rows(table):
        return table[table.index('<a name="cpu') :]

    def cells(table):
        return [line.split("|")[1:2] + line.split("|")[3:] for line in rows(table).splitlines()]

    assert cells(text(filled, DOCS)) == cells(gapfill("docs", "--kernels", filled).stdout)
    assert "|23+|**T1** = tensor(float)<br/> **T2** = tensor(float)<br/> **T3** =" in text(
        filled, DOCS
    )


def test_new_lines_go_under_their_opset_with_their_guards(filled):
    table = text(filled, TABLE)
    declarations, entries = table.split("function_table[]")
    for part in (declarations, entries):
        sections = dict(each.split("\n", 1) for each in part.split("// Opset ")[1:])
        assert list(sections) == ["1 to 12", "13", "14", "18", "19", "20", "21", "22", "23"]
        assert "19, 20, float, Pad)" in sections["19"] and "22, float, Sin)" in sections["22"]
        guarded = sections["23"].split("#if !defined(DISABLE_FLOAT8_TYPES)\n")[1].split("#endif")[0]
        assert guarded.count("\n") == 1 and "23, Float8E5M2, float, QuantizeLinear)" in guarded


def test_a_plain_registration_is_copied_in_the_files_own_order(root):
    result = generate(root, "Reshape")
    assert result.exit_code == 0
    assert changed(root) == [
        DOCS,
        TABLE,
        f"{CUDA}/tensor/reshape.cc",
        f"{TESTS}/tensor/tensor_op_test.cc",
    ]
    source = text(root, f"{CUDA}/tensor/reshape.cc")
    marks = [
        "    23,\n",
        "    21, 22,\n",
        "// Version 19 brought",
        "    19, 20,\n",
        "    14, 18,\n",
    ]
    assert sorted(marks, key=source.index) == marks
    assert source.count("// the shape, (read) on the host") == 4


def test_merge_shares_ranges_but_never_stretches_a_closed_one(root):
    generate(root, "Reshape", "--merge")
    assert ranges(root, "Reshape") == ["14-18", "19-22", "23+"]
    for name in (TABLE, f"{CUDA}/tensor/reshape.cc"):
        edit(root, name, "19, 22", "19, 20")
    assert generate(root, "Reshape", "--merge").exit_code == 0
    assert ranges(root, "Reshape") == ["14-18", "19-20", "21-22", "23+"]


def test_a_closed_range_gets_an_open_successor(root):
    generate_reviewed(root, "Elu", "--provider", "cuda")
    edit(root, f"{CUDA}/activation/activations.cc", "ACTIVATION_FLOATS(Elu, 22);\n", "")
    lines = (root / TABLE).read_text().splitlines(keepends=True)
    (root / TABLE).write_text("".join(x for x in lines if not ("22, " in x and "Elu)" in x)))
    assert generate(root, "Elu", "--provider", "cuda").exit_code == 0
    assert ranges(root, "Elu") == ["6-21", "22+"]
    # ACTIVATION_FLOATS would bring the kernel's code with it, so it is not taken.
    assert "ACTIVATION_FLOATS(Elu" not in text(root, f"{CUDA}/activation/activations.cc")


def test_a_wrappers_sibling_is_used_when_it_registers_the_same(root):
    generate(root, "Elu", "--provider", "cuda")
    new = "ACTIVATION_RANGE_FLOATS(Elu, 6, 21);\nACTIVATION_FLOATS(Elu, 22);"
    name = f"{CUDA}/activation/activations.cc"
    assert text(root, name) == text(MINIATURE, name).replace("ACTIVATION_FLOATS(Elu, 6);", new)
    assert ranges(root, "Elu", "CPUExecutionProvider") == ranges(root, "Selu") == ["6+"]


def test_a_sibling_with_another_builder_is_not_used(root):
    generate_reviewed(root, "ReduceMax")
    name = f"{CUDA}/reduction/reduction_ops.cc"
    hosted = {
        str(mention.kernel)
        for mention in scan(name, text(root, name)).mentions
        if "InputMemoryType" in mention.builder
    }
    assert {"ReduceMax 18-19 float", "ReduceMax 20+ double", "ReduceMean 18+ float"} < hosted
    assert text(root, name).count("#define") == 4


def test_a_sibling_that_only_some_builds_define_is_not_used(root):
    name = f"{CUDA}/activation/activations.cc"
    edit(root, name, "#define ACTIVATION_RANGE_FLOATS", "#if A\n#define ACTIVATION_RANGE_FLOATS")
    edit(root, name, "#define ACTIVATION_FLOATS", "#endif\n#define ACTIVATION_FLOATS")
    generate(root, "Selu")
    assert "\nACTIVATION_FLOATS_VERSIONED(Selu, 6, 21);" in text(root, name)


def test_a_version_inside_a_shared_wrapper_changes_only_for_the_named(root):
    name = f"{CUDA}/math/trigonometry.cc"
    generate(root, "Sin")
    assert (ranges(root, "Sin"), ranges(root, "Cos")) == (["7-21", "22+"], ["7+"])
    assert text(root, name).startswith(text(MINIATURE, name).split("TRIGONOMETRIC_KERNEL(Sin")[0])
    assert text(root, name).count("SinKernel<float>") == 2


def test_a_wrapper_is_edited_in_place_when_all_that_it_serves_are_named(root):
    generate(root, "Sin", "Cos")
    source = text(root, f"{CUDA}/math/trigonometry.cc")
    assert "TRIGONOMETRIC_KERNEL(Sin, float)" in source and "op, kOnnxDomain, 7, 21, T" in source
    assert len({len(line) for line in source.splitlines() if line.endswith("\\")}) == 1


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("op<T>); ", "op<T, since>); ", "Selu<float, 6>"),
        (
            "ACTIVATION_FLOATS(Selu, 6)",
            "#define ANY(...) ACTIVATION_FLOATS(__VA_ARGS__)\nANY(Selu, 6)",
            "(Selu, 22)",
        ),
    ],
    ids=["the class depends on the version", "the version is a variadic argument"],
)
def test_a_wrapper_that_cannot_say_it_is_written_out(root, old, new, kept):
    edit(root, ACTIVATIONS, old, new)
    assert generate(root, "Selu").exit_code == 0
    assert ranges(root, "Selu") == ["6-21", "22+"]
    assert kept in text(root, ACTIVATIONS) and "Selu<float, 22>" not in text(root, ACTIVATIONS)


def test_the_nhwc_form_follows(root):
    generate(root, "ConvTranspose")
    assert ranges(root, "ConvTranspose", domain="com.ms.internal.nhwc") == ["11-21", "22+"]
    assert text(root, DOCS).count("|||[11, 21]|") == 2


def test_renamed_type_variables_keep_their_meaning(root):
    generate_reviewed(root, "QuantizeLinear")
    result = gapfill("docs", "--kernels", root).stdout
    floats, narrow = "tensor(float)", "tensor(float8e5m2), tensor(uint8)"
    assert f"|23+|**T1** = {floats}<br/> **T2** = {floats}<br/> **T3** = {narrow}|" in result


def test_stops_at_an_unreviewed_step_and_names_the_new_value(root):
    result = generate(root, "Pad", "--provider", "cuda")
    assert (result.exit_code, changed(root)) == (1, [])
    assert "mode = wrap" in result.stderr and "--reviewed Pad-19" in result.stderr


def test_all_fills_what_is_mechanical_and_lists_the_rest(root):
    result = generate(root, "--all")
    assert result.exit_code == 1 and "Pad-19 needs a review" in result.stderr
    assert (ranges(root, "Pad")[-1], ranges(root, "Reshape")[-1]) == ("18+", "23+")


def test_a_review_is_recorded_in_the_config(root):
    config = root / "gapfill.yaml"
    config.write_text("format: 1\n")
    generate(root, "Pad", "--to", 19, "--reviewed", "Pad-19", "--config", config)
    assert "Pad-19" in config.read_text()
    assert ranges(root, "Pad") == ["13-17", "18", "19-20"]


def test_ends_with_a_checklist_by_file_and_line(root):
    result = generate(
        root,
        "Pad",
        "GlobalLpPool",
        "--reviewed",
        "Pad-19",
        "--provider",
        "cuda",
        "--provider",
        "cpu",
    )
    checklist = result.stdout.split("Left to do:")[1]
    assert "pad.cc:" in checklist and "Pad-23 also allows T = " in checklist
    assert "padbase.h:5: the kernel looks at SinceVersion()" in checklist
    assert "pad_fusion.cc:3: this optimizer's list of Pad versions lacks 21, 23." in checklist
    assert checklist.count("pad_fusion.cc") == 1
    assert "webgpu_execution_provider.cc:2: this provider's Pad stops at 18+" in checklist
    assert "no test was added for GlobalLpPool-22 on CPU" in checklist


def test_a_pin_beyond_the_installed_onnx_needs_an_explicit_target(root, monkeypatch):
    monkeypatch.setitem(FIRST_RELEASE, 99, "9.9")
    edit(root, "cmake/deps.txt", "v1.18.0", "v9.9.0")
    assert (generate(root, "Sin").exit_code, changed(root)) == (2, ["cmake/deps.txt"])
    result = generate(root, "Sin", "--to", 22)
    assert result.exit_code == 0 and "pins onnx 9.9.0" in result.stderr


def test_dry_run_and_check_write_nothing(root):
    shown, checked = generate(root, "Sin", "--dry-run"), generate(root, "Sin", "--check")
    assert (shown.exit_code, checked.exit_code, changed(root)) == (0, 1, [])
    assert (
        "+class ONNX_OPERATOR_TYPED_KERNEL_CLASS_NAME(kCudaExecutionProvider, kOnnxDomain, 22"
        in shown.stdout
    )


def test_a_last_entry_without_its_comma(root):
    name = "onnxruntime/core/providers/cpu/cpu_execution_provider.cc"
    edit(root, name, "6, Elu)>,", "6, Elu)>")
    generate(root, "GlobalLpPool", "Elu", "--provider", "cpu")
    assert all(line.endswith(">,") for line in text(root, name).splitlines() if "Info<" in line)
    assert ranges(root, "Elu", "CPUExecutionProvider") == ["6-21", "22+"]


SIN = "TRIGONOMETRIC_KERNEL(Sin, float)"
TRIGONOMETRY = f"{CUDA}/math/trigonometry.cc"
ACTIVATIONS = f"{CUDA}/activation/activations.cc"
CONSTRAINT = '.TypeConstraint("T", DataTypeImpl::GetTensorType<T>())'


@pytest.mark.parametrize(
    ("op", "name", "old", "new", "cause"),
    [
        ("Sin", TRIGONOMETRY, SIN, "", "no definition of it was found"),
        (
            "Sin",
            TABLE,
            "7, float, Sin);",
            "7, double, Sin);",
            "no declaration of it",
        ),
        (
            "Sin",
            TRIGONOMETRY,
            CONSTRAINT,
            "",
            "leaves T free, and Sin-22 would let that be bfloat16",
        ),
        ("Sin", TABLE, "nullptr,", "BuildKernelCreateInfo<OTHER(Sin)>,", "uses no macro"),
        (
            "Sin",
            TRIGONOMETRY,
            SIN,
            f"{SIN} ONNX_OPERATOR_TYPED_KERNEL_EX("
            "Sin, kOnnxDomain, 22, float, kCudaExecutionProvider, b, K)",
            "already a definition of Sin 22+",
        ),
        (
            "Sin",
            TRIGONOMETRY,
            "\nTRIGONOMETRIC_KERNEL(Cos",
            "\n#if A\n#undef TRIGONOMETRIC_KERNEL\n#define TRIGONOMETRIC_KERNEL(o, T)\n#endif\n"
            "TRIGONOMETRIC_KERNEL(Cos",
            "defined differently for different builds",
        ),
        (
            "QuantizeLinear",
            f"{CUDA}/tensor/quantize_linear.cc",
            "DataTypeImpl::GetTensorType<U>()",
            "BuildKernelDefConstraints<U, MLFloat16>()",
            "lets T1 and T2 differ",
        ),
        (
            "Sin",
            "include/onnxruntime/core/framework/op_kernel.h",
            "#define ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_EX",
            "#define X",
            "op_kernel.h defines no",
        ),
    ],
)
def test_refuses_one_operator_and_fills_the_other(root, op, name, old, new, cause):
    edit(root, name, old, new)
    before = ranges(root, op)
    result = generate_reviewed(root, op, "Reshape", "--provider", "cuda")
    assert result.exit_code == 1
    assert cause in result.stderr and ".cc:" in result.stderr
    assert (ranges(root, op), ranges(root, "Reshape")[-1]) == (before, "23+")
    assert set(changed(root)) == {
        name,
        DOCS,
        TABLE,
        f"{CUDA}/tensor/reshape.cc",
        f"{TESTS}/tensor/tensor_op_test.cc",
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [("Selu, 6", "Selu, 7"), ("22);", "22); int stray;"), ("<T>()", "<float>()")],
    ids=["another operator", "other code", "the builder"],
)
def test_its_own_check_stops_a_wrong_edit(root, monkeypatch, old, new):
    real = rewriting.rewrite_definitions

    def faulty(file, growth, macros):
        return scan(file.source.name, real(file, growth, macros).source.text.replace(old, new))

    monkeypatch.setattr(rewriting, "rewrite_definitions", faulty)
    result = generate(root, "Elu", "--provider", "cuda")
    assert (result.exit_code, changed(root)) == (1, [])
    assert "own check" in result.stderr


@pytest.mark.parametrize(
    "saved",
    [lambda data: data.replace(b"\n", b"\r\n"), lambda data: b"\xef\xbb\xbf" + data, bytes.rstrip],
    ids=["CRLF", "BOM", "no final newline"],
)
def test_files_keep_their_line_ends_marks_and_modes(root, filled, saved):
    for name, data in snapshot(root).items():
        (root / name).write_bytes(saved(data))
    (root / TABLE).chmod(0o755)
    assert generate_reviewed(root, *EVERYTHING).exit_code == 0
    assert snapshot(root) == {name: saved(data) for name, data in snapshot(filled).items()}
    assert stat.S_IMODE((root / TABLE).stat().st_mode) == 0o755


def test_a_file_that_is_not_utf8_keeps_its_bytes(root):
    path = root / TRIGONOMETRY
    path.write_bytes(b"// \xa9 in Latin-1\n" + path.read_bytes())
    assert generate(root, "Sin").exit_code == 0
    assert path.read_bytes().startswith(b"// \xa9 in Latin-1\n")
    assert ranges(root, "Sin") == ["7-21", "22+"]


def test_a_sparse_checkout_is_told_what_was_left_out(root):
    shutil.rmtree(root / "docs")
    shutil.rmtree(root / "onnxruntime/test")
    result = generate(root, "Reshape")
    assert result.exit_code == 0 and not (root / "docs").exists()
    assert (
        "OperatorKernels.md: not updated" in result.stdout and "no test was added" in result.stdout
    )


def mutate(rng, data):
    at = rng.randrange(len(data))
    lines = data.splitlines(keepends=True)
    one, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    junk = rng.choice(
        [b"(", b")", b",", b"\\", b'"', b"/*", b"//", b"#", b"##", b"\n", b">", b"0", b"\xff"]
    )
    return rng.choice(
        [
            data[:at] + data[at + rng.randint(1, 12) :],
            data[:at] + junk + data[at:],
            data[:at],
            b"".join([*lines[:one], *lines[one + 1 :]]),
            b"".join([*lines[:one], lines[other], *lines[one:]]),
        ]
    )


@pytest.mark.parametrize(
    "seed", [*range(25), *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(25, 400))]
)
def test_a_mutated_checkout_gives_a_result_or_a_clean_error(root, seed):
    rng = random.Random(seed)
    files = snapshot(root)
    for name in rng.sample(sorted(files), 3):
        (root / name).write_bytes(mutate(rng, files[name]))
    before = snapshot(root)
    result = generate_reviewed(root, *EVERYTHING)
    if result.exit_code == 2:
        assert snapshot(root) == before
    else:
        after = snapshot(root)
        assert generate_reviewed(root, *EVERYTHING).exit_code == result.exit_code
        assert snapshot(root) == after


@needs_compiler
@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(300))
def test_a_mutated_checkout_that_linked_still_links(root, tmp_path, seed):
    rng = random.Random(seed)
    files = snapshot(root)
    name = rng.choice(sorted(name for name in files if name.startswith(CUDA)))
    (root / name).write_bytes(mutate(rng, files[name]))
    try:
        before = linked_kernels(root, tmp_path, "ENABLE_CUDA_NHWC_OPS")
    except (AssertionError, ValueError, KeyError):
        pytest.skip("the mutation broke the build")
    generate_reviewed(root, *EVERYTHING)
    after = linked_kernels(root, tmp_path, "ENABLE_CUDA_NHWC_OPS")
    assert {(*each[:3], each[4]) for each in before} <= {(*each[:3], each[4]) for each in after}
