"""Drives gapfill on a checkout, and checks the result with a real compiler and a real runtime."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnx.reference
import pytest
from click.testing import CliRunner

from gapfill.cli import main
from gapfill.core.ort.forms import DOMAINS, PROVIDERS
from gapfill.core.ort.scan import Role
from gapfill.sources.checkout import read_checkout, scan_checkout
from gapfill.sources.checkout.tree import Tree

HERE = Path(__file__).parent
MINIATURE = HERE / "checkout"
CUDA = "onnxruntime/core/providers/cuda"
TABLE = f"{CUDA}/cuda_execution_provider.cc"
DOCS = "docs/OperatorKernels.md"
TESTS = "onnxruntime/test/providers/cpu"
EVERYTHING = ("--all", "--provider", "cuda", "--provider", "cpu")
TRIGONOMETRY = f"{CUDA}/math/trigonometry.cc"
ACTIVATIONS = f"{CUDA}/activation/activations.cc"
needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


def gapfill(*arguments):
    """Run the command. Anything that would be a traceback is raised."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def generate(root, *arguments):
    return gapfill("generate", *arguments, "--kernels", root)


def findings(root, *arguments):
    report = json.loads(gapfill("audit", "--kernels", root, "--format", "json", *arguments).stdout)
    return [finding for finding in report["findings"] if finding["severity"] != "note"]


def reviews_asked(result):
    return sorted(
        {f"--reviewed={step}" for step in re.findall(r"--reviewed (\w+-\d+)", result.stderr)}
    )


def generate_reviewed(root, *arguments):
    """Generate, granting whichever reviews this onnx release asks for."""
    asked = reviews_asked(generate(root, *arguments, "--dry-run"))
    return generate(root, *arguments, *asked)


def snapshot(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def text(root, name):
    return (root / name).read_text()


def changed(root):
    before = snapshot(MINIATURE)
    return sorted(name for name, data in snapshot(root).items() if before.get(name) != data)


def edit(root, name, old, new):
    path = root / name
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def ranges(root, op, provider="CUDAExecutionProvider", domain="ai.onnx"):
    registrations = read_checkout(root).operators[provider, domain, op]
    return list(dict.fromkeys(str(each.versions) for each in registrations))


def _run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def linked_kernels(root, folder, *defines):
    """Compile, link and run the miniature checkout: what its tables really register."""
    providers = root / "onnxruntime/core/providers"
    sources = [*providers.glob("cpu/**/*.cc"), *providers.glob("cuda/**/*.cc")]
    _run(
        *("g++", "-std=c++17", "-include", "stdint.h", *(f"-D{name}" for name in defines)),
        *("-I", root / "include/onnxruntime", "-I", root / "onnxruntime"),
        *(*sources, HERE / "stubs/list_kernels.cc", "-o", folder / "list_kernels"),
    )
    kernels = []
    for line in _run(folder / "list_kernels").splitlines():
        provider, domain, op, start, end, rest = line.split("|")
        versions = f"{start}+" if end == "open" else f"{start}-{end}"
        kernels.append((PROVIDERS[provider], DOMAINS[domain], op, versions, "".join(rest.split())))
    return sorted(kernels)


def assert_scanner_agrees_with_cpp(root):
    """Every class that a real preprocessor makes of each file, with the checkout's own macros."""
    header = (root / "include/onnxruntime/core/framework/op_kernel.h").read_text()
    macros = "".join(re.findall(r"^#define (?:.*\\\n)*.*\n", header, re.MULTILINE))
    constants = {value: name for name, value in (*PROVIDERS.items(), *DOMAINS.items())}
    name = r"(kC\w+ExecutionProvider_\w+)"
    compared = 0
    for file in scan_checkout(Tree(root)).files.values():
        # With the conditionals gone, the preprocessor too sees every branch.
        text = re.sub(
            r"^[ \t]*#[ \t]*(?:include|if|el|endif|error|pragma)(?:.*\\\n)*.*",
            "",
            file.source.text,
            flags=re.MULTILINE,
        )
        code = _run("g++", "-E", "-P", "-w", "-x", "c++", "-", input=macros + text)
        defined = re.findall(rf"BuildKernelCreateInfo\s*<\s*{name}\s*>\s*\(", code)
        real = {
            Role.DEFINITION: sorted(defined),
            Role.ENTRY: sorted(
                re.findall(rf"BuildKernelCreateInfo\s*<\s*{name}\s*>\s*[,}}]", code)
            ),
            Role.DECLARATION: sorted(
                re.findall(
                    rf"class\s+{name}\s*;(?!\s*template\s*<>\s*KernelCreateInfo\s+BuildKernelCreateInfo\s*<\s*\1\b)",
                    code,
                )
            ),
        }
        scanned = {role: [] for role in Role}
        for mention in file.mentions:
            (provider, domain, op), versions, tag = mention.kernel
            parts = [constants[provider], op, constants[domain], f"ver{versions.start}"]
            scanned[mention.role].append(
                "_".join(map(str, filter(None, [*parts, versions.end, tag])))
            )
        assert {role: sorted(names) for role, names in scanned.items()} == real, file.source.name
        compared += len(file.mentions)
    return compared


def recorded_tests(sources, folder):
    """Compile and run gtest files against the stand-in OpTester: what each one was given."""
    (folder / "main.cc").write_text("int main() {}\n")
    program = folder / "tests"
    _run(
        "g++",
        "-std=c++17",
        "-Wall",
        "-Werror",
        "-I",
        HERE / "stubs",
        *sources,
        folder / "main.cc",
        "-o",
        program,
    )

    def number(value):
        return float(value["float"])

    return [json.loads(line, object_hook=number) for line in _run(program).splitlines()]


def assert_passes_on_onnxruntime(notes):
    """Run a recorded test's node on the installed onnxruntime, or else on onnx's reference."""
    onnxruntime = pytest.importorskip("onnxruntime")
    by_kind = {kind: [note[1:] for note in notes if note[0] == kind] for kind, *_ in notes}
    ((op, opset, domain),) = by_kind["node"]
    inputs, outputs = (
        {
            name: np.array(rest[2], dtype=rest[0]).reshape(rest[1])
            for name, *rest in by_kind[role]
            if name
        }
        for role in ("input", "output")
    )
    names = [[name for name, *_ in by_kind[role]] for role in ("input", "output")]
    node = onnx.helper.make_node(op, *names, domain=domain, **dict(by_kind.get("attribute", ())))
    infos = [
        [
            onnx.helper.make_tensor_value_info(
                name, onnx.helper.np_dtype_to_tensor_dtype(array.dtype), array.shape
            )
            for name, array in arrays.items()
        ]
        for arrays in (inputs, outputs)
    ]
    graph = onnx.helper.make_graph([node], op, *infos)
    imports = [onnx.helper.make_opsetid(domain, opset)]
    model = onnx.helper.make_model(graph, opset_imports=imports, ir_version=10)
    onnx.checker.check_model(model, full_check=True)
    errors = onnxruntime.capi.onnxruntime_pybind11_state
    try:
        results = onnxruntime.InferenceSession(model.SerializeToString()).run(None, inputs)
    except (errors.NotImplemented, errors.Fail):  # the wheel has some of these very gaps
        results = onnx.reference.ReferenceEvaluator(model).run(None, inputs)
    ((atol, rtol),) = by_kind.get("tolerance", [(0, 0)])
    for actual, expected in zip(results, outputs.values(), strict=True):
        np.testing.assert_allclose(actual, expected, rtol=rtol, atol=atol, err_msg=op)
