import json
import random
import re
import shlex
from pathlib import Path

import pytest

from gapfill.sources.onnx_defs import load_history

CUPY = "CuPyExecutionProvider"
FLOAT = {"T": ["float"]}


def brief(found):
    return [(f["code"], f["op"], f["versions"]) for f in found]


def paste(gapfill, finding):
    for command in re.findall("`gapfill ([^`]*)`", finding["mend"]):
        result = gapfill(*shlex.split(command))
        assert result.exit_code == 0, (command, result.output)


def test_an_overtaken_open_range_is_one_finding_at_its_line(gapfill, manifest, findings):
    manifest({"Pad": ["2-10", "11-12", "13-17", "18+"]}, CUPY)
    [found] = findings()
    assert brief([found]) == [("unbounded", "Pad", [19, 21, 23])]
    assert "18+" in Path(found["file"]).read_text().splitlines()[found["line"] - 1]
    assert found["mend"] == "Run `gapfill generate Pad --to 23`."
    assert (found["highest"], found["newest"], found["mechanical"]) == (18, 23, True)
    assert gapfill("audit").exit_code == 1
    paste(gapfill, found)
    assert gapfill("audit").exit_code == 0


@pytest.mark.parametrize(
    ("op", "ranges", "expected"),
    [
        ("Pad", ["18", "19-20", "21-22", "23+"], []),
        ("Pad", ["18", "19-20"], [("missing", [21, 23])]),
        ("Pad", ["11-12", "18", "23+"], [("missing", [13]), ("missing", [19, 21])]),
        ("Pad", ["18+", "19+", "21+", "23+"], []),  # each open range serves its own version
        ("Pad", ["13+", "19+", "21-23"], [("unbounded", [18])]),
        ("Pad", ["19-99"], []),
        ("Pad", ["20+", "23+"], [("no-schema", []), ("unbounded", [21])]),
        ("Pad", ["21-23", "23+"], [("overlap", [23])]),
        ("Pad", ["23+", "90+"], []),  # beyond the installed onnx, it cannot be judged
        ("Pad", ["13-18", "19-23"], [("unreviewed", [18])]),
        ("Upsample", ["7-8", "9"], []),  # deprecated at 10
        ("Constant", ["1+"], []),
        ("LayerNormalization", ["1-16", "17+"], []),
        ("LayerNormalization", ["1+"], [("unbounded", [17])]),
    ],
)
def test_ranges(manifest, findings, op, ranges, expected):
    manifest({op: ranges})
    assert [(f["code"], f["versions"]) for f in findings()] == expected


def test_registrations_overlap_only_if_every_variable_does(manifest, findings):
    def cast(source, target):
        return ("23+", {"T1": source, "T2": target})

    manifest({"Cast": [cast(["float"], ["int8"]), cast(["float"], ["bool"])]})
    assert findings() == []
    manifest({"Cast": [cast(["float"], ["int8"]), ("23+", {"T1": ["float", "double"]})]})
    assert brief(findings()) == [("overlap", "Cast", [23])]


def test_a_lost_type_is_a_warning_that_fail_on_can_raise(gapfill, manifest, findings):
    manifest({"Relu": [("13", {"T": ["float", "double"]}), ("14+", FLOAT)]})
    [found] = findings()
    assert (found["code"], found["versions"], found["details"]) == ("lost-type", [14], ["T=double"])
    assert gapfill("audit").exit_code == 0
    assert gapfill("audit", "--fail-on", "warning").exit_code == 1


def test_a_type_is_followed_into_a_renamed_variable(manifest, findings):
    older = ("7-11", {"T": ["float", "double"]})
    manifest({"Pow": [older, ("12", {"T": ["float", "double"], "T1": ["float"]})]}, opset=12)
    assert [f["details"] for f in findings()] == [["T1=double"]]


def test_notes(gapfill, manifest, findings):
    types = {"T": ["float", "string"]}
    manifest(
        {"Sin": [("7-21", types), ("22+", FLOAT)], "Relu": ["14+"], "Equal": ["13+"]}, opset=18
    )
    codes = ("gained-type", "forbidden-type", "before-first", "beyond-opset")
    assert brief(findings(codes=codes)) == [
        ("before-first", "Equal", [1, 7, 11]),
        ("beyond-opset", "Equal", [19]),
        ("before-first", "Relu", [1, 6, 13]),
        ("forbidden-type", "Sin", [7]),
    ]
    [gained] = findings("--opset", 22, codes=["gained-type"])
    assert (gained["versions"], gained["details"]) == ([22], ["T=bfloat16"])
    absent = {f["op"] for f in findings(codes=["no-kernel"])}
    assert {"Abs", "NonMaxSuppression", "ZipMap"} <= absent
    assert not {"Sin", "Constant", "Upsample", "Gelu"} & absent  # Gelu comes at 20
    assert gapfill("audit").exit_code == 0
    assert "1 beyond-opset" in gapfill("audit").stdout
    assert "note[" not in gapfill("audit").stdout
    assert "note[beyond-opset]" in gapfill("audit", "--notes").stdout


def test_a_function_body_is_mentioned_and_still_a_gap(manifest, findings):
    manifest({"Elu": ["6+"]})
    [found] = findings()
    assert (found["severity"], found["has_function"]) == ("error", True)
    assert "function body" in found["message"]


def test_priorities_follow_the_rule_unless_the_manifest_says_otherwise(manifest, findings):
    ops = {
        "Conv": ["11+"],
        "Pad": ["19+", "23+"],
        "Tan": ["7+"],
        "Elu": ["6+"],
        "Size": ["19+", "23+"],
    }
    manifest(ops)
    expected = {"Conv": "P1", "Pad": "P2", "Tan": "P2", "Elu": "P3", "Size": "P3"}
    assert {f["op"]: f["priority"] for f in findings()} == expected
    manifest(ops, priorities=[{"op": "Size", "priority": "P1"}])
    assert [f["op"] for f in findings()] == ["Conv", "Size", "Pad", "Tan", "Elu"]


def test_a_template_reviews_only_its_own_kernel(manifest, findings):
    manifest({"Pad": ["13-18", "19+"]}, CUPY, opset=19)
    assert findings() == []
    manifest({"Pad": ["13-18"]}, CUPY, opset=19, implemented_elsewhere=[CUPY])
    gap, span = findings()
    assert (gap["reviews"], span["code"]) == ([19], "unreviewed")
    reviewed = {CUPY: {"ai.onnx": ["Pad-18", "Pad-19"]}}
    manifest({"Pad": ["13-18"]}, CUPY, opset=19, implemented_elsewhere=[CUPY], reviewed=reviewed)
    assert [f["mechanical"] for f in findings()] == [True]


def test_what_no_template_implements_is_an_error_and_not_in_the_table(gapfill, manifest, findings):
    pad = ("23+", {"T": ["float", "string"]}, ["channels_last"])
    manifest({"Pad": [pad], "StringSplit": ["20+"]}, CUPY)
    found = findings()
    assert [(f["code"], f["op"]) for f in found] == [
        ("unimplemented", "Pad"),
        ("unimplemented", "Pad"),
        ("unimplemented", "StringSplit"),
    ]
    table = gapfill("docs", "--output", "-").stdout
    assert "|23+|**T** = tensor(float)<br/>" in table
    assert not re.search("string|channels_last", table, re.IGNORECASE)


def test_options_show_and_may_not_be_lost(gapfill, manifest, findings):
    manifest({"Conv": [("1-10", FLOAT, ["channels_last"]), ("11+", FLOAT)]}, opset=21)
    assert brief(findings()) == [("lost-option", "Conv", [11])]
    assert "Registered with channels_last: Conv." in gapfill("audit").stdout
    assert "tensor(float)<br/> *options:* channels_last|" in gapfill("docs", "-o", "-").stdout


def test_each_domain_has_its_own_opset(gapfill, manifest, findings):
    manifest({"LabelEncoder": ["2+"]}, domain="ai.onnx.ml")
    [found] = findings()
    assert found["versions"] == [4]
    assert findings("--opset", "ai.onnx.ml=3") == []
    paste(gapfill, found)
    assert findings() == []


def test_an_opset_beyond_onnx_is_refused(gapfill, manifest):
    beyond = load_history().opsets["ai.onnx"] + 1
    manifest({"Relu": ["14+"]}, opset=beyond)
    for result in (gapfill("audit"), gapfill("audit", "--opset", beyond), gapfill("docs")):
        assert result.exit_code == 2
        assert "pip install 'onnx>" in result.stderr
    assert gapfill("audit", "--opset", 23).exit_code == 0


def test_a_mend_works_from_an_oddly_named_manifest(gapfill, manifest, findings):
    name = "my 'café' kernels.yaml"
    manifest({"Pad": ["13-17"]}, name=name)
    [found] = findings("--kernels", name)
    assert found["reviews"] == [18, 19]
    paste(gapfill, found)
    assert findings("--kernels", name) == []


@pytest.mark.parametrize("seed", range(4))
def test_gaps_are_the_unmatched_versions_and_pasted_mends_fill_them(
    gapfill, manifest, findings, seed
):
    rng, history = random.Random(seed), load_history()
    opset = rng.randint(14, 23)
    ops, expected = {}, set()
    for op, schemas in rng.sample(sorted(history.operators["ai.onnx"].items()), 15):
        versions = [s.version for s in schemas if s.version <= opset and not s.deprecated]
        if op == "Constant" or not versions:
            continue
        starts = sorted(rng.sample(versions, rng.randint(1, min(3, len(versions)))))
        ops[op] = [f"{start}{rng.choice(['+', ''])}" for start in starts]
        expected |= {(op, v) for v in versions if v > starts[0] and v not in starts}
    manifest(ops, opset=opset)
    found = findings()
    assert sorted((f["op"], v) for f in found for v in f["versions"]) == sorted(expected)
    for finding in rng.sample(found, len(found)):
        paste(gapfill, finding)
    assert findings() == []


def test_json_names_the_onnx_and_the_opset(gapfill, manifest):
    manifest({"Relu": ["14+"]})
    report = json.loads(gapfill("audit", "--format", "json").stdout)
    assert (report["onnx"], report["opset"]) == (load_history().onnx, 23)
    keys = {"code", "severity", "provider", "domain", "op", "versions", "message", "file", "line"}
    assert all(keys <= finding.keys() for finding in report["findings"])


def test_the_mends_of_notes_and_of_unimplemented_claims_work_too(gapfill, manifest, findings):
    source = ("--kernels", "other.yaml")
    manifest({"Pad": ["18+"], "StringSplit": ["20+"]}, CUPY, name="other.yaml", opset=18)
    found = findings(*source, codes=["beyond-opset", "unimplemented", "no-kernel"])
    for finding in found:
        if finding["op"] in ("Pad", "StringSplit", "Transpose"):
            assert "--kernels other.yaml`" in finding["mend"]
            paste(gapfill, finding)
    left = findings(*source, "--opset", 23, codes=["unbounded", "missing", "no-kernel"])
    assert "Pad" not in {f["op"] for f in left}
    assert "Transpose" not in {f["op"] for f in left if f["code"] == "no-kernel"}
    assert not Path("kernels.yaml").exists()


def test_a_lost_combination_of_types(manifest, findings):
    both = ["float", "int32"]
    pairs = [("19+", {"T1": [one], "T2": [other]}) for one in both for other in both]
    manifest({"Cast": [("13-18", {"T1": both, "T2": both}), *pairs]}, opset=20)
    assert findings() == []
    manifest({"Cast": [("13-18", {"T1": both, "T2": both}), *pairs[:2], pairs[3]]}, opset=20)
    assert [(f["code"], f["details"]) for f in findings()] == [
        ("lost-type", ["T1=int32 with T2=float"])
    ]


def test_a_variable_that_was_split_has_lost_no_combination(manifest, findings):
    alike = [("12", {"T": [name], "T1": [name]}) for name in ("float", "double")]
    manifest({"Pow": [("7-11", {"T": ["float", "double"]}), *alike]}, opset=12)
    assert findings() == []


@pytest.mark.parametrize(("op", "variable"), [("Abs", "t"), ("Gather", "TIND")])
def test_a_slip_of_case_hides_no_constraint(gapfill, manifest, op, variable):
    manifest({op: [("13+", {variable: ["int32"]})]}, implemented_elsewhere=["cuda"])
    assert f"has a type variable {variable}" in gapfill("audit").stderr


def test_an_operator_of_a_later_pinned_opset_is_no_typo(gapfill, manifest):
    manifest({"BitCaster": ["90+"]}, opset=90)
    assert "It needs a newer onnx" in gapfill("audit").stderr


@pytest.mark.parametrize("provider", [CUPY, "CUDAExecutionProvider"])
@pytest.mark.parametrize(
    ("op", "ranges", "versions", "mend"),
    [
        ("QuantizeLinear", [("19-23", {"T2": ["uint8"]})], [23], "End the range at 22"),
        ("TopK", [("11+", {"T": ["float"], "I": ["int32"]})], [11], "allows: I = int64."),
        ("Sqrt", [("13+", {"T": ["int32"]}), ("13+", FLOAT)], None, None),
    ],
)
def test_a_version_with_no_usable_type(manifest, findings, provider, op, ranges, versions, mend):
    manifest({op: ranges}, provider)
    found = findings(codes=["no-type"])
    assert [(f["severity"], f["versions"]) for f in found] == [("error", versions)] * bool(mend)
    assert all(mend in f["mend"] for f in found)


def test_a_generated_range_beyond_onnx_is_an_error(manifest, findings):
    manifest({"Pad": ["81+"]}, CUPY)
    assert brief(findings()) == [("no-schema", "Pad", [])]
