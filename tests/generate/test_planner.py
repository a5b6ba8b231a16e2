import random
from dataclasses import replace

import pytest

from gapfill.analysis.plan import Goal, plan_operator
from gapfill.analysis.support import implemented, supported
from gapfill.core.errors import Location
from gapfill.core.families import Catalog, Family, Implementation
from gapfill.core.kernels import CUPY_PROVIDER, KernelSet, OperatorKey, Registration
from gapfill.core.versions import VersionRange
from gapfill.sources.onnx_defs import load_history


def schemas(op):
    """As of opset 25, so that a newer onnx changes nothing here."""
    return [schema for schema in load_history().schemas("ai.onnx", op) if schema.version <= 25]


def key(op):
    return OperatorKey(CUPY_PROVIDER, "ai.onnx", op)


def registered(op, versions, options=(), **types):
    listed = {name: frozenset(each.split()) for name, each in types.items()}
    place = Location("kernels.yaml", 1)
    return Registration(key(op), VersionRange.parse(versions), listed, place, frozenset(options))


def template(op, through=25, **fields):
    versions = frozenset(schema.version for schema in schemas(op) if schema.version <= through)
    return Implementation("family", "ai.onnx", op, versions, "family.plan", **fields)


def plan(op, registrations, implementation=None, to=25, opset=25, reviewed=(), **options):
    goal = Goal(to, opset, frozenset(reviewed), **options)
    return plan_operator(key(op), registrations, schemas(op), goal, implementation)


def result(op, registrations, *args, **options):
    made = plan(op, registrations, *args, **options)
    assert not made.obstacles
    return made.applied_to(registrations)


@pytest.mark.parametrize(
    ("before", "options", "after"),
    [
        ("18+", {}, "18 19-20 21-22 23 24 25+"),
        ("18+", {"to": 21}, "18 19-20 21-22"),
        ("18+", {"to": 18}, "18"),
        ("18+", {"to": 22, "opset": 22}, "18 19-20 21+"),
        ("21+", {"to": 23, "opset": 22}, "21-22 23"),
        ("21+", {"to": 25, "opset": 22}, "21-22 23 24 25+"),
        ("21+", {"to": 22, "opset": 22}, "21+"),
        ("13-17 21-24", {}, "13-17 18 19-20 21-24 25+"),
        ("23+ 24+ 25+", {}, "23+ 24+ 25+"),
        ("18+", {"merge": True}, "18 19-24 25+"),
        ("23+", {"merge": True, "to": 24}, "23-24"),
        ("21-22 24+", {"merge": True}, "21-23 24 25+"),
        ("", {}, "1 2-10 11-12 13-17 18 19-20 21-22 23 24 25+"),
    ],
)
def test_ranges(before, options, after):
    registrations = [registered("Pad", versions, T="float") for versions in before.split()]
    made = result("Pad", registrations, template("Pad"), **options)
    assert [str(each.versions) for each in made] == after.split()


def test_a_range_gains_only_what_its_version_introduces_and_the_template_handles():
    limited = template("Pad", limits={"T": frozenset(["float", "double", "int2"])})
    before = [registered("Pad", "24+", T="float string")]
    made = plan("Pad", before, limited)
    assert made.additions[0].new.types == {"T": {"float", "int2"}}
    assert made.crossings[0].gained == {"T": {"int2"}}
    assert made.crossings[0].dropped == {"T": {"string"}}
    assert result("Pad", before, limited, keep_types=True)[-1].types == {"T": {"float"}}


def test_a_variable_that_is_left_out_gains_types_unless_that_is_declined():
    limited = template("Pad", limits={"T": frozenset(["float", "int2"])})
    before = [registered("Pad", "24+")]
    made = plan("Pad", before, limited)
    assert (made.additions[0].new.types, made.crossings[0].gained) == ({}, {"T": {"int2"}})
    assert result("Pad", before, limited, keep_types=True)[-1].types == {"T": {"float"}}


def test_without_a_template_no_type_is_added_and_each_typed_registration_goes_on():
    before = [registered("TopK", "11+", T=name, I="int64") for name in ("float", "int32")]
    made = plan("TopK", before)
    assert [str(edit.new.versions) for edit in made.edits] == ["11-23", "11-23"]
    assert [(a.new.types, a.basis) for a in made.additions] == [(r.types, r) for r in before]


def test_a_gained_type_goes_to_one_registration_only():
    before = [registered("TopK", "11+", T=name) for name in ("float", "int32")]
    after = result("TopK", before, template("TopK"))
    assert [each.types["T"] for each in after[2:]] == [{"float", "bfloat16"}, {"int32"}]


def test_a_type_that_the_schema_loses_is_dropped():
    before = [registered("Erf", "9+", T="float int32"), registered("Erf", "9+", T="int8")]
    made = plan("Erf", before, reviewed=[13])
    assert [addition.new.types for addition in made.additions] == [{"T": {"float"}}]
    assert made.crossings[0].dropped == {"T": {"int8", "int32"}}
    assert "takes none of the types" in plan("Erf", before[1:], reviewed=[13]).obstacles[0].cause


def test_a_new_type_variable_starts_from_the_one_it_replaces():
    after = result("Pow", [registered("Pow", "7+", T="float")], to=12, reviewed=[12])
    assert after[-1].types == {"T": {"float"}, "T1": {"float"}}


def test_a_deprecated_version_is_no_gap():
    assert plan("Upsample", [registered("Upsample", "9+")]).is_empty


def test_a_new_operator_gets_the_templates_options():
    with_option = template("ConvTranspose", options=frozenset(["channels_last"]))
    assert {each.options for each in result("ConvTranspose", [], with_option)} == {
        with_option.options
    }


@pytest.mark.parametrize(
    ("implementation", "reviewed", "blocked"),
    [
        (None, [], [("Pad-18", True), ("Pad-19", True)]),
        (None, [18], [("Pad-19", True)]),
        (None, [18, 19], []),
        (template("Pad", through=19), [], []),
        (template("Pad", through=18), [], [("Pad-19", True)]),
        (template("Pad", through=18), [19], []),
        (template("Pad", through=13), [18, 19], [("Pad-18", False)]),
        (template("Pad", through=13, owned=True), [18, 19], []),
    ],
)
def test_review_rules(implementation, reviewed, blocked):
    made = plan("Pad", [registered("Pad", "13+")], implementation, reviewed=reviewed)
    assert [(str(each.step), each.reviewable) for each in made.obstacles] == blocked
    assert bool(made.additions) == bool(made.edits) == (not blocked)


def test_a_template_gets_no_type_that_its_author_never_saw():
    served = supported(template("Pad", through=23), schemas("Pad"), ())
    assert served[25] == served[23]


def test_a_range_that_matches_nothing_is_no_basis():
    [obstacle] = plan("Pad", [registered("Pad", "20+")], template("Pad")).obstacles
    assert "20+ matches none" in obstacle.cause


def test_what_a_template_lacks_is_cut_and_reported():
    catalog = Catalog({"family": Family("family", (), (), (template("Pad", through=18),))})
    claimed = (
        registered("Pad", "13-20", ["channels_last"], T="float string"),
        registered("Relu", "14+"),
    )
    real, shortfalls = implemented(KernelSet("k", claimed), load_history(), catalog)

    assert real.registrations == (registered("Pad", "13-18", T="float", Tind="int32 int64"),)
    assert [(each.versions, each.cause) for each in shortfalls] == [
        ((19,), "the kernel does not implement Pad-19"),
        ((13, 18), "the kernel of Pad does not handle T = string"),
        ((13, 18), "the kernel of Pad has no channels_last form"),
        ((14,), "Relu has no implemented kernel"),
    ]
    elsewhere = replace(KernelSet("k", claimed), implemented_elsewhere={CUPY_PROVIDER})
    assert implemented(elsewhere, load_history(), catalog) == (elsewhere, ())


def test_every_operator_from_random_ranges():
    rng = random.Random(6)
    filled = 0
    for op in load_history().operators["ai.onnx"]:
        live = [schema for schema in schemas(op) if not schema.deprecated]
        for _ in range(3 if live else 0):
            before = [
                replace(registered(op, rng.choice(["{}+", "{}"]).format(s.version)), types=s.types)
                for s in rng.sample(live, rng.randint(1, min(2, len(live))))
            ]
            options = {
                "to": rng.randint(10, 25),
                "reviewed": range(26),
                "merge": rng.random() < 0.5,
            }
            made = plan(op, before, **options)
            if made.obstacles:
                assert "takes none of the types" in made.obstacles[0].cause
                continue
            after = made.applied_to(before)
            first = min(each.versions.start for each in before)
            for schema in live:
                had = any(each.versions.matches(schema.version) for each in before)
                serving = [each for each in after if each.versions.matches(schema.version)]
                assert len(serving) == (had or first <= schema.version <= options["to"]), schema
            assert plan(op, after, **options).is_empty
            filled += bool(made.additions)
    assert filled > 100
