"""`gapfill generate` on the miniature checkout, which pins opset 23."""

import pytest
from ort_tools import (
    ACTIVATIONS,
    CUDA,
    DOCS,
    EVERYTHING,
    MINIATURE,
    TABLE,
    TESTS,
    assert_passes_on_onnxruntime,
    assert_scanner_agrees_with_cpp,
    changed,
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
    text,
)

from gapfill.core.opsets import FIRST_RELEASE
from gapfill.core.ort.scan import scan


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


def test_a_case_that_the_checkout_lists_as_failing_is_avoided_or_pointed_out(root):
    filters = root / "onnxruntime/test/testdata/onnx_backend_test_series_filters.jsonc"
    filters.parent.mkdir()
    filters.write_text(
        """{
          "current_failing_tests": [
            "^test_elu_default_cuda",  // the plainest case
            "^test_.*pad",
            "(unbalanced"
          ],
          "current_failing_tests_QNN": [
            "^test_elu"
          ]
        }"""
    )
    result = generate_reviewed(root, "Elu", "Pad", "--provider", "cuda", "--provider", "cpu")
    tests = text(root, f"{TESTS}/activation/activation_op_test.cc")
    assert "test_elu_example.\nTEST(EluOpsetTest, Elu_Opset22_Cuda)" in tests
    assert "test_elu_default.\nTEST(EluOpsetTest, Elu_Opset22_Cpu)" in tests
    assert "filters.jsonc:4: the new test of Pad-23 on CUDA" in result.stdout
    assert result.stdout.count("listed as failing") == 1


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


def test_the_last_range_stays_open_as_the_validator_demands(root):
    assert "Nothing to do" in generate(root, "Reshape", "--to", 20).stdout
    generate(root, "Reshape", "--to", 22, "--merge")
    assert ranges(root, "Reshape") == ["14-18", "19-20", "21+"]
    generate(root, "Reshape")
    assert ranges(root, "Reshape") == ["14-18", "19-20", "21-22", "23+"]


def test_an_open_range_that_starts_at_no_version_is_capped_too(root):
    generate(root, "Reshape", "--to", 21)
    edit(root, TABLE, "21, Reshape", "22, Reshape")
    edit(root, f"{CUDA}/tensor/reshape.cc", "    21,\n", "    22,\n")
    for name in (TABLE, f"{CUDA}/tensor/reshape.cc"):
        edit(root, name, "19, 20", "19, 21")
    assert generate(root, "Reshape").exit_code == 0
    assert ranges(root, "Reshape") == ["14-18", "19-21", "22", "23+"]


def test_a_range_that_ends_at_a_deprecation_is_on_the_checklist(root):
    for name in ("cpu/cpu_execution_provider.cc", "cpu/nn/pool.cc"):
        path = root / "onnxruntime/core/providers" / name
        source = path.read_text().replace("2, GlobalLpPool", "7, Upsample")
        path.write_text(source.replace("GlobalLpPool, 2", "Upsample, 7"))
    result = generate_reviewed(root, "Upsample")
    assert ranges(root, "Upsample", "CPUExecutionProvider") == ["7-8", "9"]
    assert "Upsample now ends at 9. Add it to `deprecated_ops`" in result.stdout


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
    assert ranges(root, "Pad") == ["13-17", "18", "19+"]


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
    assert checklist.count("padbase.h") == 1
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
