import csv
import json
from dataclasses import replace

import pytest

from gapfill.core.cosmetic import COSMETIC_STEPS
from gapfill.core.steps import Step
from gapfill.sources.onnx_defs import load_history


def step(name, domain="ai.onnx"):
    op, version = name.split("-")
    history = load_history()
    new = history.at(domain, op, int(version))
    if new is None or new.version != int(version):
        return None
    return Step(history.at(domain, op, int(version) - 1), new)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Pad-21", "types"),
        ("GRU-22", "types"),
        ("Pad-19", "text"),
        ("Pad-18", "signature"),
        ("Loop-11", "signature"),  # v_initial may now be empty
        ("Upsample-10", "signature"),  # deprecated
    ],
)
def test_kinds(name, kind):
    assert step(name).kind == kind
    assert step(name).needs_review == (kind != "types")


@pytest.mark.parametrize("name", COSMETIC_STEPS)
def test_a_cosmetic_step_passes_only_while_its_edits_are_the_known_ones(name):
    known = step(name)
    if known is None:
        pytest.skip("this onnx is older than the step")
    old, new = known.old, known.new
    assert not known.needs_review
    rule = " Negative values are now rounded down."
    assert Step(old, replace(new, doc=new.doc + rule)).needs_review
    assert Step(replace(old, doc=old.doc + rule), new).needs_review
    assert Step(old, replace(new, outputs=())).needs_review
    assert not Step(replace(old, doc=rule + old.doc), replace(new, doc=rule + new.doc)).needs_review


def test_no_step_that_changes_behaviour_is_mechanical(shared):
    with (shared / "cases/schema-steps.csv").open() as file:
        labels = [
            (step(f"{r['op']}-{r['to']}", r["domain"]), r["class"]) for r in csv.DictReader(file)
        ]
    if not load_history().onnx.startswith("1.24."):
        pytest.skip("the labels are of onnx 1.24's prose")
    assert len(labels) == 440
    for each, label in labels:
        assert (each.kind == "types") == (label == "types"), each
        assert each.kind == "signature" or label != "signature", each
        assert each.needs_review or label in ("types", "text-cosmetic"), each


def test_diff(gapfill):
    steps = json.loads(gapfill("diff", "Pad", 17, 22, "--format", "json").stdout)["steps"]
    assert [(s["op"], s["from"], s["to"], s["kind"]) for s in steps] == [
        ("Pad", 13, 18, "signature"),
        ("Pad", 18, 19, "text"),
        ("Pad", 19, 21, "types"),
    ]
    assert "adds optional input axes" in steps[0]["signature"]
    assert "int4" in steps[2]["gained_types"]["T"]
    assert "[-`edge`-]{+`edge`, `wrap`+}" in gapfill("diff", "Pad", 18, 19).stdout
    assert "\\`wrap\\`</ins>" in gapfill("diff", "Pad", 18, 19, "--format", "markdown").stdout
    assert "the default of axis changes from 1 to -1" in gapfill("diff", "Softmax").stdout
    assert "LabelEncoder-2 -> LabelEncoder-4" in gapfill("diff", "LabelEncoder", 2).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["pad"], "Did you mean Pad?"),
        (["Pad", 21, 18], "opset 21 comes after 18"),
        (["Pad", 18, 99], "pip install"),
        (["LabelEncoder", 13, 21], "counts its opsets apart from ai.onnx"),
        (["Gelu", 1, 10], "Gelu does not exist before opset 20"),
    ],
)
def test_diff_refuses(gapfill, words, message):
    result = gapfill("diff", *words)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    ("op", "version", "values"),
    [
        ("Pad", 19, {"mode": ("wrap",)}),
        ("Conv", 11, {}),
        ("Resize", 18, {"keep_aspect_ratio_policy": ("stretch", "not_larger", "not_smaller")}),
        ("Resize", 19, {"coordinate_transformation_mode": ("half_pixel_symmetric",)}),
    ],
)
def test_a_formulas_variables_are_no_new_values(op, version, values):
    old, new = (load_history().at("ai.onnx", op, each) for each in (version - 1, version))
    assert Step(old, new).new_values == values
