import random
import shutil
from pathlib import Path

import pytest
import yaml

from gapfill.sources.onnx_defs import load_history
from gapfill.sources.templates import load_catalog

PAD = {"Pad": "[{versions: 18+, types: {T: [float]}}]"}
KERNEL = "generated/kernels/pad.cu"


@pytest.fixture
def generated(project):
    project.manifest(PAD)
    project.run("generate Pad")
    return project


def test_a_manifest_is_started_beside_its_files(project):
    project.run("generate Pad --to 19 --kernels new/k.yaml")
    manifest = yaml.safe_load(project.read("new/k.yaml"))
    registrations = manifest["providers"]["CuPyExecutionProvider"]["ai.onnx"]["Pad"]
    assert manifest["format"] == 1
    assert [each["versions"] for each in registrations] == [
        1,
        "2-10",
        "11-12",
        "13-17",
        18,
        "19-20",
    ]
    assert f"new/{KERNEL}" in project.files()


def test_the_manifest_can_name_the_folder(project):
    project.manifest(PAD, head="output: {generated: src/ops}\n")
    project.run("generate Pad")
    assert {name.split("/")[0] for name in project.files()} == {"kernels.yaml", "src"}


def test_a_dry_run_shows_what_a_run_writes(project):
    project.manifest(PAD)
    before = project.files()
    shown = project.run("generate Pad --dry-run").stdout
    assert project.run("generate Pad --check", 1).stdout == shown
    assert project.files() == before
    project.run("generate Pad")
    assert all(f"+{line}" in shown for line in project.read(KERNEL).splitlines())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "or give --all"),
        ("Pad --all", "or give --all"),
        ("Padd", "Did you mean Pad?"),
        ("../Pad", "no operator"),
        ("Pad --to 999", "needs a newer onnx"),
        ("Pad --provider cuda", "no provider is called"),
        ("Pad --reviewed Pad", "such as Pad-19"),
        ("Pad --reviewed Pad-20", "no step Pad-20"),
        ("Pad --reviewed Abs-13", "not being generated"),
        ("--all --kernels other.yaml", "no such file"),
        ("Pad --kernels dump.json", "cannot be edited"),
    ],
)
def test_bad_input_writes_nothing(project, arguments, message):
    project.manifest(PAD)
    project.write(
        "dump.json",
        '[{"provider": "P", "domain": "", "op_name": "Pad", "version_range": [18, 18],'
        ' "type_constraints": {}}]',
    )
    before = project.files()
    assert message in project.run(f"generate {arguments}", 2).stderr
    assert project.files() == before


@pytest.mark.parametrize(
    ("provider", "head"),
    [("Mine", ""), ("CuPyExecutionProvider", "implemented_elsewhere: [cupy]\n")],
)
def test_no_template_vouches_for_someone_elses_kernel(project, provider, head):
    project.manifest(PAD | {"Shape": "[{versions: 24+}]"}, provider, head)
    before = project.files()
    refusal = project.run("generate Shape Pad", 1).stderr
    assert "must handle mode = wrap" in refusal and "--reviewed Pad-19" in refusal
    assert project.files() == before

    assert "Pad was not filled" in project.run("generate --all", 1).stderr
    assert project.errors() == [("Pad", "unbounded", [19, 21, 23, 24, 25])]

    project.run("generate Pad --reviewed Pad-19")
    manifest = yaml.safe_load(project.read("kernels.yaml"))
    assert manifest["reviewed"] == {provider: {"ai.onnx": ["Pad-19"]}}
    assert manifest["providers"][provider]["ai.onnx"]["Pad"][-1]["types"] == {"T": ["float"]}
    assert list(project.files()) == ["kernels.yaml"]
    assert "no registration of Abs" in project.run("generate Abs", 2).stderr


def test_a_review_belongs_to_one_provider(project):
    one = "{ai.onnx: {Pad: [{versions: 18+}]}}"
    project.write("kernels.yaml", f"providers:\n  A: {one}\n  B: {one}\n")
    assert "--provider" in project.run("generate Pad --reviewed Pad-19", 2).stderr
    project.run("generate Pad --reviewed Pad-19 --provider a")
    project.run("generate Pad --provider b", 1)
    assert f"  B: {one}\n" in project.read("kernels.yaml")


def test_all_leaves_an_ignored_gap_alone(project):
    project.manifest(PAD, "Mine", "ignore: [{op: Pad, reason: Nobody wraps}]\n")
    assert "Nothing to do" in project.run("generate --all --check").stderr


def test_what_no_template_implements_goes_nowhere(project):
    claimed = "[{versions: 25+, types: {T: [float, string]}, options: [channels_last]}]"
    project.manifest({"Pad": claimed, "Hardmax": "[{versions: 13+}]"})
    assert "T = string, so it is left out, like 1 more" in project.run("generate --all").stderr
    project.run("docs")
    for name in ("generated/registrations/pad.py", "generated/registrations/__init__.py"):
        assert not {'"string"]', "channels_last", "Hardmax"} & set(project.read(name).split())
    table = project.read("docs/OperatorKernels.md")
    assert "tensor(float)" in table and "tensor(string)" not in table and "Hardmax" not in table
    assert [(op, code) for op, code, _ in project.errors()] == [
        (op, "unimplemented") for op in ("Hardmax", "Pad", "Pad")
    ]


def test_an_older_onnx_takes_no_version_out_of_the_package(generated):
    generated.edit("kernels.yaml", "Pad: [", "Pad: [{versions: 999+}, ")
    before = generated.files()
    assert "kernels.yaml:4: opset 999" in generated.run("generate --all", 2).stderr
    assert generated.files() == before


def test_a_hand_edit_is_noticed(generated):
    original = generated.read(KERNEL)
    generated.write(KERNEL, original + "// mine\n")
    edited = generated.files()
    assert "has been edited" in generated.run("generate Pad", 2).stderr
    assert "-// mine" in generated.run("generate --all --check", 1).stdout
    assert generated.files() == edited
    generated.run("generate Pad --force")
    assert generated.read(KERNEL) == original


@pytest.mark.parametrize("content", [b"mine\n", b"", b"\xff\x00"])
def test_someone_elses_file_is_never_overwritten(generated, content):
    (generated.folder / KERNEL).write_bytes(content)
    assert "did not generate it" in generated.run("generate Pad --force", 2).stderr
    assert generated.files()[KERNEL] == content


def test_a_crlf_checkout_is_no_edit(generated):
    for name in generated.files():
        generated.edit(name, "\n", "\r\n")
    generated.run("generate --all --check")
    generated.edit("kernels.yaml", "[float]", "[double]")
    generated.run("generate --all")
    assert '"double"' in generated.read("generated/registrations/pad.py")
    assert all(data.count(b"\n") == data.count(b"\r\n") for data in generated.files().values())


def test_only_its_own_untouched_files_are_deleted(generated):
    generated.write("generated/notes.txt", "mine")
    shutil.copy(KERNEL, "generated/kernels/copy.cu")
    generated.edit("generated/kernels/pad.py", "import math", "import math  # mine")
    generated.manifest({"Hardmax": "[{versions: 13+}]"})
    assert "pad.py is no longer generated" in generated.run("generate --all").stderr
    left = {name for name in generated.files() if any(w in name for w in ("pad", "copy", "notes"))}
    assert left == {"generated/notes.txt", "generated/kernels/copy.cu", "generated/kernels/pad.py"}


def test_another_manifest_in_the_folder_leaves_the_files_alone(generated):
    generated.write("other.yaml", "providers: {Mine: {ai.onnx: {Shape: [{versions: 24+}]}}}")
    generated.run("generate --all --kernels other.yaml")
    generated.run("generate --all --check")


def test_two_manifests_cannot_share_a_folder(generated):
    before = generated.files()
    refusal = generated.run("generate Abs --kernels b.yaml --force", 2).stderr
    assert "generated from another manifest, kernels.yaml" in refusal
    assert generated.files() == before


def test_manifests_that_write_different_files_keep_each_others(generated):
    generated.write("t/acme/family.yaml", "providers: [Acme]")
    generated.write("t/acme/list.h.j2", "{{ registrations | length }}\n")
    acme = "templates: t\nproviders: {Acme: {ai.onnx: {Shape: [{versions: 24+}]}}}"
    generated.write("äcme.yaml", acme)
    for name in ("äcme.yaml", "kernels.yaml"):
        generated.run(f"generate --all --kernels {name}")
        assert {KERNEL, "generated/list.h"} <= set(generated.files())


def test_a_renamed_manifest_keeps_its_files(generated):
    Path("kernels.yaml").rename("new.yaml")
    generated.run("generate --all --kernels new.yaml")
    generated.run("generate --all --kernels new.yaml --check")
    assert "another manifest, new.yaml" in generated.run("generate Abs", 2).stderr


def test_a_provider_of_any_name_can_be_the_generated_one(project):
    project.manifest(PAD, "MyExecutionProvider")
    assert "`generated_provider: MyExecutionProvider`" in project.run("generate Pad", 1).stderr
    project.manifest(PAD, "MyExecutionProvider", "implemented_elsewhere: [my]\n")
    assert "generated_provider" not in project.run("generate Pad", 1).stderr
    project.edit("kernels.yaml", "providers:", "generated_provider: my\nproviders:")
    assert "remove one of the two" in project.run("generate Pad", 2).stderr

    project.manifest(PAD, "MyExecutionProvider", "generated_provider: MyExecutionProvider\n")
    assert not project.run("generate Pad Abs").stderr
    assert list(yaml.safe_load(project.read("kernels.yaml"))["providers"]) == [
        "MyExecutionProvider"
    ]
    assert KERNEL in project.files() and project.errors() == []


def test_the_summary_names_new_values_and_counts_the_generated_files(project):
    project.manifest(PAD)
    said = project.run("generate Pad").stdout
    written = [name for name in project.files() if name.startswith("generated/")]
    assert "mode may be wrap" in said and "Updated kernels.yaml" in said
    assert f"Wrote {len(written)} files in generated/" in said and KERNEL not in said


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_an_edit_keeps_any_line_end(project, end):
    text = (project.examples / "kernels.yaml").read_text()
    project.write("a/kernels.yaml", text)
    project.write("b/kernels.yaml", text.replace("\n", end))
    for folder in "ab":
        project.run(f"generate Pad Abs --kernels {folder}/kernels.yaml")
    assert project.read("b/kernels.yaml") == project.read("a/kernels.yaml").replace("\n", end)


@pytest.mark.parametrize("comma", ["", ","])
def test_a_list_in_brackets_keeps_its_tabs_and_the_place_of_its_comments(project, comma):
    project.manifest({"Shape": f"[\n       \t{{versions: 23+}}{comma}  # old\n       ]"}, "Mine")
    project.run("generate Shape")
    items = ["{versions: 23},  # old", "{versions: 24},", "{versions: 25+},"]
    assert "".join(f"\n       \t{item}" for item in items) in project.read("kernels.yaml")


def test_a_left_out_variable_of_someone_elses_kernel(project):
    project.manifest({"Pad": "[{versions: 24+}]"}, "Mine")
    assert "Pad-25: gains T = int2, uint2" in project.run("generate Pad --dry-run").stderr
    project.run("generate Pad --keep-types")
    new = yaml.safe_load(project.read("kernels.yaml"))["providers"]["Mine"]["ai.onnx"]["Pad"][-1]
    assert set(new["types"]["T"]) == load_history().at("ai.onnx", "Pad", 24).types["T"]


def test_filling_a_hole_adds_no_type_that_the_next_range_lacks(project):
    old, new = "{versions: 2-10, types: {T: [float]}}", "{versions: 18+, types: {T: [float, bool]}}"
    project.manifest({"Pad": f"[{old}, {new}]"})
    project.run("generate Pad")
    project.run("audit --fail-on warning")
    assert "{versions: 13-17, types: {T: [float, bool]}}" in project.read("kernels.yaml")


def test_all_leaves_constant_alone_as_the_audit_does(project):
    project.manifest({"Constant": "[{versions: 23+}]"}, "Mine")
    project.run("audit")
    project.run("generate --all --check")


def test_a_refusal_points_at_the_line_after_the_edit(project):
    shape = "\n        - versions: 23+"
    project.manifest({"Shape": shape} | PAD, "Mine")
    refusal = project.run("generate --all", 1).stderr
    line = project.read("kernels.yaml").partition("Pad:")[0].count("\n") + 1
    assert f"kernels.yaml:{line}: Pad was not filled" in refusal


def test_no_template_folder_is_named_unless_a_scaffold_is_written(project):
    project.manifest({"Gelu": "[{versions: 1-5}]"})
    project.run("generate Gelu --to 5")
    assert "templates" not in project.read("kernels.yaml")


def test_the_nhwc_domain_is_not_generated(project):
    project.manifest({"ConvTranspose": "[{versions: 11+}]"})
    project.edit("kernels.yaml", "ai.onnx", "com.ms.internal.nhwc")
    assert "options: [channels_last]" in project.run("generate ConvTranspose").stderr
    assert "ConvTranspose: [{versions: 11+}]" in project.read("kernels.yaml")
    assert "gapfill generate" not in project.run("audit", 1).stdout


def test_a_link_cannot_lead_a_write_out_of_the_folder(project, tmp_path):
    (tmp_path / "outside").mkdir()
    (project.folder / "generated").mkdir()
    (project.folder / "generated/kernels").symlink_to(tmp_path / "outside")
    assert "leads out of" in project.run("generate Pad", 2).stderr
    assert not list((tmp_path / "outside").iterdir())


@pytest.mark.parametrize("name", ["generated", "generated/kernels", f"{KERNEL}/inside"])
def test_a_file_or_folder_in_the_way_is_named(project, name):
    project.write(name, "mine")
    assert "generated" in project.run("generate Pad", 2).stderr
    assert project.files() == {name: b"mine"}


def test_any_built_in_operator_from_any_range(project):
    """Afterwards the audit is clean, no range has lost a version, and a second run is idle."""
    rng = random.Random(8)
    every = [each for family in load_catalog().families.values() for each in family.operators]
    for options in ("", "--merge", "--keep-types"):
        operators = {}
        for each in every:
            schemas = load_history().schemas(each.domain, each.op)
            schema = rng.choice([s for s in schemas if s.version in each.versions])
            types = {
                name: sorted({rng.choice(sorted(listed))} | (listed & {"float", "int8", "uint8"}))
                for name, listed in each.types(schema).items()
            }
            versions = f"{schema.version}{rng.choice(['', '+'])}"
            operators[each.op] = [{"versions": versions, "types": types}]
        project.manifest(operators)
        project.run(f"generate --all {options}")
        assert project.errors() == []
        project.run(f"generate --all {options} --check")
        after = yaml.safe_load(project.read("kernels.yaml"))["providers"]["CuPyExecutionProvider"]
        for op, [old] in operators.items():
            new = after["ai.onnx"][op][0]
            assert str(new["versions"]).split("-")[0].rstrip("+") == old["versions"].rstrip("+")
            assert all(set(new["types"][name]) >= set(old["types"][name]) for name in old["types"])


def test_a_hole_gains_nothing_that_is_lost_again_under_another_name(project):
    ranges = "[{versions: 1-12, types: {T: [float]}}, {versions: 14-15, types: {V: [float]}}]"
    project.manifest({"Identity": ranges}, head="opset: 15\n")
    project.run("generate Identity")
    project.run("audit --fail-on warning")


def test_a_version_that_gets_no_kernel_for_its_types_is_named(project):
    project.manifest({"Sqrt": "[{versions: 13+, types: {T: [int32]}}]"})
    for command in ("generate Sqrt", "docs"):
        assert "version 13 has no kernel" in " ".join(project.run(command).stderr.split())


@pytest.mark.parametrize("folder", ["my-kernels", "src/class", "."])
def test_kernels_go_only_where_python_can_import_them(project, folder):
    project.manifest({"Relu": "[{versions: 14+}]"}, head=f"output: {{generated: {folder}}}\n")
    before = project.files()
    assert "Python cannot import" in project.run("generate --all", 2).stderr
    assert project.files() == before


@pytest.mark.parametrize("folder", ["generated/docs", "generated"])
def test_the_docs_may_lie_in_the_generated_folder(project, folder):
    project.manifest({"Relu": "[{versions: 14+}]"}, head=f"output: {{docs: {folder}}}\n")
    project.run("docs")
    assert "OperatorKernels.md" not in project.run("generate --all").output
    project.run("docs --check")


@pytest.mark.parametrize(
    ("link", "command"),
    [("generated", "generate --all"), ("docs", "docs"), ("a.yaml", "audit --kernels a.yaml")],
)
def test_a_loop_of_links_is_bad_input(project, link, command):
    project.manifest({"Relu": "[{versions: 14+}]"})
    (project.folder / link).symlink_to(link)
    assert link in project.run(command, 2).stderr
