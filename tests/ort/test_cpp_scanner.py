"""The scanner on small pieces of C++."""

import random
import re
import subprocess

import pytest
from ort_tools import MINIATURE, assert_scanner_agrees_with_cpp, needs_compiler

from gapfill.core.errors import InputError
from gapfill.core.ort.scan import scan


def kernel(op, version):
    return f"ONNX_CPU_OPERATOR_KERNEL({op}, {version}, KernelDefBuilder(), K)"


def kernels(text):
    file = scan("a.cc", text)
    assert not file.unread
    return [str(mention.kernel) for mention in file.mentions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"// {kernel('A', 1)}\n/* {kernel('B', 1)} */ {kernel('C', 1)}", ["C 1+"]),
        (f"// a comment that goes on \\\n{kernel('A', 1)}\n", []),
        (f'auto s = "{kernel("A", 1)} //"; char c = \'"\'; {kernel("B", 2)}', ["B 2+"]),
        (f'auto s = R"x(" /* {kernel("A", 1)})x"; int n = 1\'000; {kernel("B", 2)}', ["B 2+"]),
        (f"#if 0\n{kernel('A', 1)}\n#else\n{kernel('B', 1)}\n#endif", ["B 1+"]),
        (f"#if X\n{kernel('A', 1)}\n#elif Y\n{kernel('B', 1)}\n#endif", ["A 1+", "B 1+"]),
        (f"#define M(o) {kernel('o', 1)}\nM(A)\n#undef M\nM(B)", ["A 1+"]),
        (
            f"#define M(o) {kernel('o', 1)}\nM(A)\n#define M(o) {kernel('o', 2)}\nM(B)",
            ["A 1+", "B 2+"],
        ),
        (f"#define M(o) {kernel('Reduce ## o', 1)}\nM(Max)", ["ReduceMax 1+"]),
        (f"#define SINCE 13\n{kernel('A', 'SINCE')}", ["A 13+"]),
        (f"#define ALL {kernel('A', 1)} {kernel('B', 1)}\nALL", ["A 1+", "B 1+"]),
        (
            f"#define ONE(o) {kernel('o', 1)}\n#define EACH(F) F(A) F(B)\nEACH(ONE)",
            ["A 1+", "B 1+"],
        ),
        ("#define M(...) ONNX_CPU_OPERATOR_KERNEL(__VA_ARGS__)\nM(A, 3, b, K<x, y>)", ["A 3+"]),
        (f"#define M(o) /* a\n b */ \\\r\n {kernel('o', 1)}\r\nM\r\n(A)", ["A 1+"]),
        (f"#define A(o) B(o)\n#define B(o) {kernel('o', 1)} A(o)\nA(X)", ["X 1+"]),
        (f"\ufeff#define M(o) {kernel('o', 1)}\nMY_M(B) M(A)", ["A 1+"]),
    ],
)
def test_finds_what_a_compiler_would(text, expected):
    assert kernels(text) == expected


def test_a_parameter_is_not_replaced_inside_a_string():
    text = (
        '#define M(T) ONNX_CPU_OPERATOR_KERNEL(A, 1, b.TypeConstraint("T", T), K<T, 2>)\n\nM(int)'
    )
    (mention,) = scan("a.cc", text).mentions
    assert (mention.builder, mention.implementation) == ('b.TypeConstraint("T", int)', "K<int, 2>")
    assert str(mention.location) == "a.cc:3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (kernel("A", "kSince"), "the version 'kSince' is not a number"),
        ("ONNX_CPU_OPERATOR_VERSIONED_KERNEL(A, 9, 7, b, K)", "ends before it starts"),
        ("ONNX_CPU_OPERATOR_KERNEL(A, 1, b, K", "takes 4 arguments, not 0"),
        ("ONNX_OPERATOR_KERNEL_EX(A, kNew, 1, kCpuExecutionProvider, b, K)", "'kNew' is unknown"),
        ("{BuildKernelCreateInfo<FROM_A_HEADER(1, A)>,}", "uses no macro that this file"),
        ("{BuildKernelCreateInfo<kCpu_A_ver1>,}", "uses no macro that this file"),
        ("using X = ONNX_OPERATOR_KERNEL_CLASS_NAME(a, b, 1, A);", "neither a declaration nor"),
    ],
)
def test_what_is_not_understood_is_reported(text, cause):
    file = scan("a.cc", f"\n{text}")
    (unread,) = file.unread
    assert not file.mentions
    assert cause in unread.cause
    assert unread.location.line == 2
    assert "A" in unread.words


def _tower(body, height):
    levels = (f"#define M{n}(x) {body.replace('NEXT', f'M{n + 1}')}\n" for n in range(height))
    return f"{''.join(levels)}#define M{height}(x) {kernel('A', 1)}\nM0(a)\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (_tower("NEXT(x)", 500), "past gapfill's limits"),
        (_tower("NEXT(x) NEXT(x)", 40), "past gapfill's limits"),
        (_tower("NEXT(x x)", 40), "past gapfill's limits"),
        ("#if A\n" * 5000, "nested over"),
        ("#if A\n", "has no #endif"),
        ("#else\n", "has no #if"),
    ],
    ids=["deep", "wide", "long", "nested", "unclosed", "unopened"],
)
def test_refuses_past_its_limits(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        scan("a.cc", text)
    assert refusal.value.location.line


@needs_compiler
def test_agrees_with_a_real_preprocessor_on_the_miniature_checkout():
    assert assert_scanner_agrees_with_cpp(MINIATURE) > 60


@needs_compiler
@pytest.mark.parametrize("seed", range(10))
def test_agrees_with_a_real_preprocessor_on_random_macros(seed):
    rng = random.Random(seed)
    lines = []
    for n in range(8):
        calls = []
        for _ in range(rng.randint(1, 3)):
            op, version = rng.choice(["o", "Pre##o", "o ## Post", "Own"]), rng.choice(["v", "7"])
            inner = f"M{rng.randrange(n)}({version}, {op})" if n else None
            calls.append(rng.choice([inner, inner, None]) or kernel(op, version))
        gap = rng.choice([" ", " \\\n  ", "; /* (, */ ", ' f("(,", v); '])
        lines += [f"#define M{n}(v, o) {gap.join(calls)}", f"M{n}({n + 1}, Op{n}) // M0(1, No)"]
    text = "\n".join(lines)
    command = ["g++", "-E", "-P", "-x", "c++", "-"]
    real = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    assert kernels(text) == [f"{op} {v}+" for op, v in re.findall(r"KERNEL\((\w+), (\d+)", real)]
