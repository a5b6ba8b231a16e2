import json
import shutil

import yaml


def ranges(project, op):
    operators = yaml.safe_load(project.read("kernels.yaml"))["providers"]["CuPyExecutionProvider"]
    return [str(each["versions"]) for each in operators["ai.onnx"][op]]


def test_the_example_from_audit_to_passing_tests(project):
    shutil.copy(project.examples / "kernels.yaml", project.folder)
    before = project.read("kernels.yaml")

    findings = json.loads(project.run("audit --format json", 1).stdout)["findings"]
    [gap] = [each for each in findings if (each["op"], each["severity"]) == ("Pad", "error")]
    assert (gap["code"], gap["versions"]) == ("unbounded", [19, 21, 23, 24, 25])
    assert "versions: 18+" in before.splitlines()[gap["line"] - 1]
    assert "`gapfill generate Pad --to 25`" in project.run("audit", 1).stdout

    said = project.run("generate Pad --to 25").stdout
    assert "Pad-19: changes the text" in said and "Pad-25: gains T = int2, uint2" in said
    assert ranges(project, "Pad") == [
        "2-10",
        "11-12",
        "13-17",
        "18",
        "19-20",
        "21-22",
        "23",
        "24",
        "25+",
    ]
    remaining = iter(project.read("kernels.yaml").splitlines())
    changed = gap["line"] - 1
    assert all(line in remaining for n, line in enumerate(before.splitlines()) if n != changed)

    project.run("generate --all")
    project.run("docs --check", 1)
    project.run("docs")
    assert "|[19, 20]|" in project.read("docs/OperatorKernels.md")
    assert project.errors() == []

    state = project.files()
    assert "Nothing to do" in project.run("generate Pad --to 25").stdout
    project.run("generate --all --check")
    project.run("docs --check")
    assert project.files() == state

    # The project's own generated/ runs every test. This shows that a fresh one runs too.
    tests = project.pytest("generated/tests/test_pad.py", "-k", "Pad-19-float16")
    assert tests.returncode == 0 and "1 passed" in tests.stdout, tests.stdout

    project.edit("kernels.yaml", "2-10", "2-9")
    assert '+        Registration("2-9"' in project.run("generate --all --check", 1).stdout
