"""What `gapfill generate` refuses in a checkout, and files that are odd or broken."""

import random
import shutil
import stat

import pytest
from ort_tools import (
    CUDA,
    DOCS,
    EVERYTHING,
    TABLE,
    TESTS,
    TRIGONOMETRY,
    changed,
    edit,
    generate,
    generate_reviewed,
    linked_kernels,
    needs_compiler,
    ranges,
    snapshot,
)

from gapfill.core.ort.scan import scan
from gapfill.targets.ort import kernels as rewriting

SIN = "TRIGONOMETRIC_KERNEL(Sin, float)"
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
