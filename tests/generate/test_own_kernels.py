import ast
import re
import shutil

import onnx
import onnx.parser
import pytest

from gapfill.sources.family_check import check_family
from gapfill.sources.onnx_defs import load_history
from gapfill.sources.templates import BUILT_IN, load_catalog

FAMILY = "kernels/hardmax/family.yaml"


@pytest.fixture
def hardmax(project):
    shutil.copytree(project.examples / "own-kernel", project.folder, dirs_exist_ok=True)
    return project


def test_the_guide_from_scaffold_to_passing_tests(project):
    assert FAMILY in project.run("generate Hardmax").stdout
    assert (
        project.read("kernels.yaml") == (project.examples / "own-kernel/kernels.yaml").read_text()
    )
    planner = project.read("kernels/hardmax/kernels/hardmax.py")
    assert "def hardmax_13(plan: Plan, input: Tensor, *, axis: int) -> Tensor:" in planner
    assert project.errors() == [("Hardmax", "unimplemented", [version]) for version in (1, 11, 13)]
    project.run("docs")
    assert "Hardmax" not in project.read("docs/OperatorKernels.md")
    tests = project.pytest("generated").stdout
    assert "Hardmax-13 is not implemented" in tests and "NoKernelError" in tests
    assert " passed" not in tests

    shutil.copytree(project.examples / "own-kernel/kernels", "kernels", dirs_exist_ok=True)
    own = {name: data for name, data in project.files().items() if name.startswith("kernels")}
    project.run("generate Hardmax --force")
    assert own.items() <= project.files().items()
    assert project.errors() == []
    project.run("docs")
    assert "|Hardmax|" in project.read("docs/OperatorKernels.md")
    tests = project.pytest("generated", "-rA")
    assert tests.returncode == 0 and "test_node[test_hardmax_axis_0]" in tests.stdout, tests.stdout


def test_the_guide_quotes_the_examples(project):
    guide = (project.examples.parent / "docs/own-kernels.md").read_text("utf-8")
    quoted = re.findall(r"\]\(\.\./examples/([^)]+)\):\n\n```\w*\n(.*?)```", guide, re.DOTALL)
    assert len(quoted) >= 4
    for name, text in quoted:
        assert text in (project.examples / name).read_text("utf-8"), name


def test_every_other_operator_gets_a_scaffold(project):
    history, catalog = load_history(), load_catalog()
    others = [
        op
        for domain, operators in history.operators.items()
        for op, schemas in operators.items()
        if not catalog.implementation(domain, op) and not all(s.deprecated for s in schemas)
    ]
    said = project.run(f"generate {' '.join(others)}").stdout
    assert "If needs an attribute that is a graph" in said
    assert {(op, code) for op, code, _ in project.errors()} == {
        (op, "unimplemented") for op in others
    }
    project.run("generate --all --check")
    for name, data in project.files().items():
        if name.endswith(".py"):
            compile(ast.parse(data), name, "exec")


@pytest.mark.parametrize(
    ("result", "printed"),
    [
        ("input", "[[1.0], [1.0], [1.0]]"),
        ("plan.empty([1, 0], input.element)", "[[[]], [[]], [[]]]"),
    ],
)
def test_a_variadic_output_reaches_the_planner(project, result, printed):
    project.run("generate Split --to 2")
    project.edit("kernels/split/family.yaml", "versions: []", "versions: [2]")
    copies = f"return [{result}] * len(plan.wanted)"
    project.edit("kernels/split/kernels/split.py", "raise NotImplementedError", copies)
    project.run("generate Split --to 2")
    ran = project.python(
        "-c",
        "import generated, numpy\n"
        "split = generated.kernel('Split', 2, device='CPU', outputs=[True] * 3)\n"
        "print([y.tolist() for y in split(numpy.ones(1, 'f'))])",
    )
    assert ran.stdout == f"{printed}\n", ran.stderr


@pytest.mark.parametrize("written", [False, True])
def test_an_own_kernel_goes_on_over_mechanical_steps_and_stops_at_others(project, written):
    project.run("generate LpPool --to 11")
    if written:
        project.edit("kernels/lp_pool/family.yaml", "versions: []", "versions: [1, 2, 11]")
    assert "adds attribute ceil_mode" in project.run("generate LpPool --to 22", 1).stderr
    project.run("generate LpPool --to 22 --reviewed LpPool-18")
    assert "versions: 18-21\n        - versions: 22" in project.read("kernels.yaml")
    lacking = [versions[0] for _, code, versions in project.errors() if code == "unimplemented"]
    assert lacking == ([] if written else [1, 2, 11, 18, 22])
    if written:
        assert "bfloat16" not in project.read("generated/registrations/lp_pool.py")


def test_only_the_listed_versions_are_offered(hardmax):
    hardmax.edit(FAMILY, "[1, 11, 13]", "[13]")
    hardmax.run("generate Hardmax")
    registrations = hardmax.read("generated/registrations/hardmax.py")
    assert re.findall(r'Registration\("(.*?)"', registrations) == ["13+"]


def test_a_model_runs_only_once_its_kernel_is_written(hardmax):
    text = '<ir_version: 8, opset_import: ["": 13]> g (float[2] x) => (float[2] y) {y = Hardmax(x)}'
    onnx.save(onnx.parser.parse_model(text), "model.onnx")
    hardmax.run("model model.onnx")
    for versions in ("[1, 11]", "[]"):
        hardmax.write(
            FAMILY, re.sub(r"versions: .*", f"versions: {versions}", hardmax.read(FAMILY))
        )
        assert "Hardmax" in hardmax.run("model model.onnx", 1).stdout


def test_a_new_manifest_finds_the_kernel_that_is_there(hardmax):
    manifest = hardmax.read("kernels.yaml")
    (hardmax.folder / "kernels.yaml").unlink()
    assert "Left to do" not in hardmax.run("generate Hardmax").stdout
    assert hardmax.read("kernels.yaml") == manifest
    hardmax.run("generate --all --check")


def test_a_scaffold_overwrites_nothing(project):
    project.write("kernels/hardmax/kernels/hardmax.cu", "mine")
    project.run("generate Hardmax")
    assert project.read("kernels/hardmax/kernels/hardmax.cu") == "mine"


@pytest.mark.parametrize("name", ["pad.cu", "pad.cu.j2"])
def test_one_built_in_file_can_be_overridden(project, name):
    project.manifest({"Pad": "[{versions: 18+}]"}, head="templates: mine\n")
    project.write(f"mine/pad/kernels/{name}", "\ufeffint a[1][1] = {{ 1 + 1 }};\r\n")
    project.run("generate Pad")
    header, _, body = project.read("generated/kernels/pad.cu").splitlines()
    assert f"mine/pad/kernels/{name}" in header
    assert body == ("int a[1][1] = 2;" if name.endswith("j2") else "int a[1][1] = {{ 1 + 1 }};")
    assert "templates/pad/" in project.read("generated/kernels/pad.py")
    project.run("generate Pad --check")


def test_a_backend_in_another_language(project):
    shutil.copytree(project.examples / "other-language", project.folder, dirs_exist_ok=True)
    project.write("templates/acme/_names.j2", "{% macro name(r) %}{{ r.op }}{% endmacro %}")
    project.write(
        "templates/acme/lib/ops.hs.j2",
        '{% from "acme/_names.j2" import name %}{{ name(registrations[0]) }}\n',
    )
    project.run("generate --all --merge")
    assert project.read("generated/registrations.inc").splitlines()[2::2] == [
        'ACME_KERNEL(Reshape, 21, 22, "tensor(int64)")',
        'ACME_KERNEL(Reshape, 23, 24, "tensor(int64)")',
        'ACME_KERNEL(Reshape, 25, kOpen, "tensor(int64)")',
    ]
    assert re.fullmatch("-- .*\n-- .*\nReshape\n", project.read("generated/lib/ops.hs"))
    assert sum(name.startswith("generated/") for name in project.files()) == 2
    project.run("generate --all --check")

    project.write("templates/acme/table.xyz.j2", "")
    assert "Set `comment`" in project.run("generate --all", 2).stderr
    project.write("templates/acme/family.yaml", "providers: acmee\n")
    assert "no provider acmee" in project.run("generate --all").stderr


@pytest.mark.parametrize(
    "broken", ["{{ nothing.here }}", "{% if %}", "{{ 1 / 0 }}", "{% include 'x' %}"]
)
def test_a_broken_template_is_named_with_its_line(hardmax, broken):
    hardmax.write("kernels/hardmax/kernels/more.py.j2", f"fine\n{broken}\n")
    before = hardmax.files()
    assert "more.py.j2:2: " in hardmax.run("generate Hardmax", 2).stderr
    assert hardmax.files() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("operators", "operator", "1: unknown key 'operator' in a family. Did you mean operators?"),
        ("operators", "uses: [padd]\noperators", "1: unknown family 'padd'. Did you mean pad?"),
        ("Hardmax", "HardMax", "2: unknown operator 'HardMax'. Did you mean Hardmax?"),
        ("11,", "12,", "3: Hardmax has no version 12"),
        ("    planner: hardmax.hardmax\n", "", "2: Hardmax has no `planner`"),
        ("hardmax.hardmax", "os.system('x')", "4: `planner` must be `module.function`"),
        ("hardmax.hardmax", "hardmx.hardmax", "4: there is no kernels/hardmx.py"),
        ("T:", "U:", "6: unknown type variable 'U'"),
        ("double", "string", "6: a kernel takes only types of a fixed size"),
        ("types", "host: [axis]\n    types", "5: unknown input 'axis'"),
    ],
)
def test_a_mistake_in_a_family_is_named(hardmax, old, new, message):
    hardmax.edit(FAMILY, old, new)
    for command in ("generate Hardmax", "audit"):
        assert f"family.yaml:{message}" in hardmax.run(command, 2).stderr


def test_two_families_cannot_claim_one_operator_or_file(hardmax):
    shutil.copytree("kernels/hardmax", "kernels/other")
    assert "also implemented by the family hardmax" in hardmax.run("audit", 2).stderr
    hardmax.write("kernels/other/family.yaml", "")
    hardmax.edit(FAMILY, "operators", "uses: other\noperators")
    assert "two templates write kernels/hardmax.cu" in hardmax.run("generate Hardmax", 2).stderr


def test_a_missing_template_folder_is_named(hardmax):
    shutil.rmtree("kernels")
    assert "not a folder" in hardmax.run("audit", 2).stderr


@pytest.mark.parametrize("name", load_catalog().families)
def test_the_built_in_families_pass_the_same_checks(name):
    path = BUILT_IN / name / "family.yaml"
    check_family(path.read_text("utf-8"), path, load_history(), load_catalog().families)


def test_doing_without_a_version_as_the_guide_says(hardmax):
    hardmax.edit(FAMILY, "[1, 11, 13]", "[1, 13]")
    head = "templates: kernels\nignore: [{op: Hardmax, versions: [11], reason: Unused}]\n"
    hardmax.manifest({"Hardmax": "[{versions: 1-10}, {versions: 13+}]"}, head=head)
    hardmax.run("generate --all")
    assert "hardmax_kernel" in hardmax.read("generated/kernels/hardmax.cu")
    hardmax.run("audit --fail-on warning")


def test_a_family_is_read_as_it_was_checked(hardmax):
    keys = ("switches: [on]", "choices: {axis: {-1: '11', 0: 1}}", "data: {a: 1.5, b: no}")
    hardmax.edit(FAMILY, "[1, 11, 13]", "\n    ".join(["[1, 11, 013]", *keys]))
    read = load_catalog(hardmax.folder / "kernels").implementation("ai.onnx", "Hardmax")
    assert (read.versions, read.switches) == ({1, 11, 13}, {"on"})
    assert (read.choices, read.data) == ({"axis": {-1: 11, 0: 1}}, {"a": 1.5, "b": "no"})
    hardmax.edit(FAMILY, "{-1: '11', 0: 1}", "")
    assert "family.yaml:5: axis lists no value" in hardmax.run("generate Hardmax", 2).stderr


@pytest.mark.parametrize("name", ["Pad", "pads"])
def test_a_misspelt_override_is_not_passed_over(project, name):
    project.manifest({"Pad": "[{versions: 25+}]"}, head="templates: t\n")
    project.write(f"t/{name}/kernels/pad.cu.j2", "")
    assert "To override pad" in project.run("generate Pad", 2).stderr


def test_a_backend_sees_every_type_of_a_variable_that_is_left_out(project):
    shutil.copytree(project.examples / "other-language", project.folder, dirs_exist_ok=True)
    project.write("templates/acme/family.yaml", "providers: acme\n")
    project.manifest({"Sqrt": "[{versions: 13+}]"}, "acme", head="templates: templates\n")
    project.run("generate --all")
    types = re.findall(r"tensor\((\w+)\)", project.read("generated/registrations.inc"))
    assert sorted(types) == ["bfloat16", "double", "float", "float16"]


def test_a_family_may_hold_an_operator_of_another_domain(project):
    shutil.copytree(project.examples.parent / "templates/elementwise", "own/elementwise")
    entry = """\
  Binarizer:
    domain: ai.onnx.ml
    versions: [1]
    types: {T: [float]}
    data: {cuda: "x > threshold ? X(1) : X(0)", numpy: "np.where(x > threshold, 1, 0)"}
"""
    spec = "own/elementwise/family.yaml"
    project.write(spec, project.read(spec) + entry)
    project.write("kernels.yaml", "templates: own\nproviders: {}\n")
    project.run("generate Binarizer")
    call = "generated.kernel('Binarizer', 1, device='CPU', threshold=2.0)([1.0, 3.0])"
    assert project.python("-c", f"import generated; print({call})").stdout == "[0. 1.]\n"
    result = project.pytest("generated/tests/test_elementwise.py", "-k", "Binarizer")
    assert result.returncode == 0, result.stdout
