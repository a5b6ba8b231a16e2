"""Ignores and baselines."""

import json
from pathlib import Path

import pytest
import yaml

BASELINE = Path("baseline.json")
USE, WRITE = ("--baseline", BASELINE), ("--write-baseline", BASELINE)
FORMAT_1 = """\
{"format": 1, "findings": [
  {"provider": "CUDAExecutionProvider", "domain": "ai.onnx", "op": "Pad", "code": "unbounded",
   "versions": [19, 21, 23]},
  {"provider": "CUDAExecutionProvider", "domain": "ai.onnx", "op": "Relu", "code": "lost-type",
   "versions": [14], "details": ["T=double"]}
]}
"""
OLD_GAPS = {"Pad": ["18+"], "Relu": [("13", {"T": ["float", "double"]}), ("14+", {"T": ["float"]})]}


def codes(found):
    return [(f["code"], f["op"], f["versions"]) for f in found]


def test_a_baseline_fails_only_on_new_gaps(gapfill, manifest, findings):
    manifest(OLD_GAPS)
    assert gapfill("audit", *WRITE).exit_code == 0
    assert json.loads(BASELINE.read_text()) == json.loads(FORMAT_1)
    manifest({"Cos": ["7+"], **OLD_GAPS})  # which also moves every line
    assert codes(findings(*USE)) == [("unbounded", "Cos", [22])]


def test_a_known_gap_that_grows_is_new(gapfill, manifest, findings):
    manifest({"Pad": ["18+"]}, opset=21)
    gapfill("audit", *WRITE)
    assert codes(findings(*USE, "--opset", 23)) == [("unbounded", "Pad", [19, 21, 23])]
    assert findings(*USE, "--opset", 19) == []


def test_a_second_idle_range_is_new(gapfill, manifest, findings):
    manifest({"Relu": ["14+", "15+"]})
    gapfill("audit", *WRITE)
    manifest({"Relu": ["14+", "15+", "16+"]})
    assert [f["details"] for f in findings(*USE)] == [["16+"]]


def test_progress_passes_and_is_told_to_shrink_the_baseline(gapfill, manifest, findings):
    manifest({"Pad": ["18+"]})
    gapfill("audit", *WRITE)
    manifest({"Pad": ["18", "19-20"]})
    [stale] = findings(*USE)
    assert (stale["code"], stale["versions"], stale["line"]) == ("stale", [19], 4)
    assert gapfill("audit", *USE).exit_code == 0
    gapfill("audit", *WRITE)
    assert findings(*USE) == []


def test_a_filter_neither_judges_nor_drops_other_providers(gapfill, findings, table_text):
    Path("t.md").write_text(table_text)
    source = ("--kernels", "t.md", "--opset", 23)
    gapfill("audit", *source, *WRITE)
    before = BASELINE.read_text()
    assert "CUDA" in before
    assert findings(*source, *USE, "--provider", "cpu") == []
    gapfill("audit", *source, *WRITE, "--provider", "cpu")
    assert BASELINE.read_text() == before


@pytest.mark.parametrize(
    "saved",
    [
        FORMAT_1,
        "\ufeff" + FORMAT_1.replace("\n", " \t\r\n"),
        json.dumps(json.loads(FORMAT_1), indent="\t"),
        "# accepted for now\n" + yaml.dump(json.loads(FORMAT_1)),
        FORMAT_1.replace("[19,", '["19",').replace('"ai.onnx"', '""').replace("]}\n]", "]},\n]"),
        FORMAT_1.replace("CUDAExecutionProvider", "cuda"),
        "// for now\n" + FORMAT_1.replace("23]},", "23]}, /* due: May */"),
    ],
)
def test_baselines_as_people_save_them(gapfill, manifest, findings, saved):
    manifest(OLD_GAPS)
    BASELINE.write_bytes(saved.encode())
    assert findings(*USE) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "baseline.json:1: the file is empty"),
        (FORMAT_1.replace('"format": 1', '"format": 2'), ":1: format 2 is newer"),
        (FORMAT_1.replace("unbounded", "unbouned"), ":2: unknown code 'unbouned'. Did you mean"),
        (FORMAT_1.replace('"Relu"', '"Rellu"'), "Did you mean Relu?"),
        (FORMAT_1.replace('"details"', '"detail"'), ":5: unknown key 'detail'"),
        (FORMAT_1.replace('"op": "Pad"', '"op": "Pad", "op": "Cos"'), ":2: 'op' appears twice"),
        (FORMAT_1[:100], "not valid YAML"),
    ],
)
def test_a_bad_baseline_names_its_fault(gapfill, manifest, text, message):
    manifest(OLD_GAPS)
    BASELINE.write_text(text)
    result = gapfill("audit", *USE)
    assert result.exit_code == 2
    assert message in result.stderr


def test_writing_keeps_line_ends_and_loses_nothing(gapfill, manifest):
    manifest({"Cos": ["7+"]})
    BASELINE.write_bytes(FORMAT_1.replace("\n", "\r\n").encode())
    gapfill("audit", *WRITE)
    assert b"Cos" in BASELINE.read_bytes()
    assert BASELINE.read_bytes().count(b"\r\n") == BASELINE.read_bytes().count(b"\n")
    for text in ("# why we live with these\n" + FORMAT_1, Path("kernels.yaml").read_text()):
        BASELINE.write_text(text)
        assert gapfill("audit", *WRITE).exit_code == 2
        assert BASELINE.read_text() == text


def test_an_ignore_with_versions_hides_nothing_else(gapfill, manifest, findings):
    ignore = [{"op": "Pad", "versions": [19, 21], "reason": "Planned"}]
    manifest({"Pad": ["18+"]}, opset=21, ignore=ignore)
    assert findings() == []
    assert "1 ignored" in gapfill("audit").stdout
    assert codes(findings("--opset", 23))[0] == ("unbounded", "Pad", [19, 21, 23])
    manifest({"Pad": ["18+", "20+"]}, opset=19, ignore=ignore)
    assert codes(findings()) == [("no-schema", "Pad", [])]


def test_a_stale_or_misspelt_ignore_is_reported(gapfill, manifest, findings):
    manifest({"Relu": ["14+"]}, ignore=[{"op": "Relu", "code": "missing", "reason": "Old"}])
    assert [(f["code"], f["line"]) for f in findings()] == [("stale", 4)]
    manifest({"Relu": ["14+"]}, ignore=[{"code": "mising", "reason": "Old"}])
    assert "kernels.yaml:4: unknown code 'mising'. Did you mean missing?" in gapfill("audit").stderr


def test_a_config_speaks_for_another_source(findings, table_text):
    Path("t.md").write_text(table_text.replace("|13+|", "|[1, 18]|"))
    config = {
        "format": 1,
        "opset": 23,
        "reviewed": {"cuda": {"ai.onnx": ["Equal-7"]}},
        "ignore": [{"domain": "com.ms.internal.nhwc", "reason": "Going away"}],
        "priorities": [{"provider": "cuda", "priority": "P3"}],
    }
    Path("config.yaml").write_text(yaml.dump(config))
    found = findings("--kernels", "t.md", "--config", "config.yaml")
    assert [(f["code"], f["priority"]) for f in found] == [("missing", "P3")]


@pytest.mark.parametrize(
    "section",
    [
        "priorities: [{provider: NAME, priority: P1}]",
        "ignore: [{provider: NAME, reason: Later}]",
        "reviewed: {NAME: {ai.onnx: [Pad-19]}}",
        "implemented_elsewhere: [NAME]",
    ],
)
def test_a_config_may_name_an_absent_provider_but_not_misspell_one(gapfill, table_text, section):
    def audit(name):
        Path("c.yaml").write_text(f"format: 1\n{section.replace('NAME', name)}\n")
        return gapfill("audit", "--kernels", "t.md", "--config", "c.yaml")

    Path("t.md").write_text(table_text)
    assert "c.yaml:2: the source has no provider cdua. Did you mean cuda?" in audit("cdua").stderr
    assert "Did you mean CUDAExecutionProvider?" in audit("CUDAExecutionProvder").stderr
    assert audit("ROCMExecutionProvider").exit_code != 2


def test_a_note_keeps_an_ignore_alive_only_if_asked_for(manifest, findings):
    ignore = {"op": "Relu", "reason": "Waits"}
    manifest({"Relu": ["14+"]}, ignore=[ignore])
    [stale] = findings()
    assert "only notes, before-first" in stale["message"]
    assert findings("--fail-on", "note") == []
    manifest({"Relu": ["14+"]}, ignore=[ignore | {"code": "before-first"}])
    assert findings() == []


def test_an_ignore_whose_gap_has_grown_is_not_stale(manifest, findings):
    manifest({"Pad": ["18+"]}, ignore=[{"op": "Pad", "versions": [19, 21], "reason": "Planned"}])
    [gap] = findings()
    assert gap["versions"] == [19, 21, 23] and "accepts only 19 and 21." in gap["message"]


@pytest.mark.parametrize("narrowing", [{}, {"code": "unbounded"}, {"versions": [22]}])
def test_a_lower_opset_makes_no_ignore_stale(manifest, findings, narrowing):
    manifest({"Cos": ["7+"]}, ignore=[{"op": "Cos", "reason": "Planned", **narrowing}])
    assert findings("--opset", 21) == []


def test_an_overlap_of_other_types_is_new(gapfill, manifest, findings):
    floats, bytes_ = ([("13+", {"T": [name]})] * 2 for name in ("float", "int8"))
    manifest({"Abs": floats})
    gapfill("audit", *WRITE)
    assert findings(*USE) == []
    manifest({"Abs": floats + bytes_})
    [overlap] = findings(*USE)
    assert sorted(overlap["details"]) == ["T=float", "T=int8"]


@pytest.mark.parametrize("words", [("--write-baseline", "-"), ("--baseline", "other.json", *WRITE)])
def test_baseline_options_that_cannot_be_meant(gapfill, manifest, words):
    manifest(OLD_GAPS)
    assert gapfill("audit", *words).exit_code == 2
    assert [path.name for path in Path().iterdir()] == ["kernels.yaml"]
