import json
import random
from collections import Counter
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from gapfill.analysis.request import Request, make_plans, select
from gapfill.core.errors import InputError
from gapfill.core.kernels import CUPY_PROVIDER
from gapfill.sources.manifest import parse_manifest
from gapfill.sources.onnx_defs import load_history
from gapfill.sources.templates import load_catalog
from gapfill.targets.manifest.edit import check_edit, edit_manifest


def parse(text):
    return parse_manifest(text, Path("kernels.yaml"), load_history())


def edited(text, *ops, to=25, **options):
    history, kernels = load_history(), parse(text)

    def template(key):
        generated = kernels.is_generated(key.provider)
        return load_catalog().implementation(key.domain, key.op) if generated else None

    request = Request(ops, to=to, **options)
    keys = select(request, kernels, history, CUPY_PROVIDER)
    plans, reviews = make_plans(request, keys, kernels, history, template)
    plans = [plan for plan in plans if not plan.obstacles]
    result = edit_manifest(text, kernels, plans, reviews)
    check_edit(lambda: parse(result), kernels, plans, reviews)
    return result


def under(provider, operators):
    body = "".join(f"      {line}\n" for line in dedent(operators).strip("\n").split("\n"))
    return f"format: 1\nproviders:\n  {provider}:\n    ai.onnx:\n{body}"


BEFORE = """
    Reshape:  # a view
      - versions: 23+   # since March
        types: {T: [float16, float]}
        # Ask before adding double.

    # Shape is next.
    Shape:
      - versions: 25+
"""
AFTER = """
    Reshape:  # a view
      - versions: 23   # since March
        types: {T: [float16, float]}
        # Ask before adding double.
      - versions: 24
        types: {T: [float16, float]}
      - versions: 25+
        types: {T: [float16, float]}

    # Shape is next.
    Shape:
      - versions: 25+
"""


@pytest.mark.parametrize(
    "save",
    [
        str,
        str.rstrip,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff# é😀\n" + text,
        lambda text: text.replace("        - ", "      - ").replace(" " * 10, " " * 8),
        lambda text: text.replace("- ", "-   ").replace(" " * 10, " " * 12),
        lambda text: text.replace("ai.onnx", "''"),
        lambda text: text.replace("float16, float", "'tensor(float16)', 'tensor(float)'"),
    ],
)
def test_an_edit_keeps_every_other_byte_and_follows_the_style(save):
    assert edited(save(under("Mine", BEFORE)), "Reshape") == save(under("Mine", AFTER))


def test_gained_types_follow_the_spelling_and_order_of_the_old():
    before = """
        Pad:
          - types:
              T:
                - tensor(float)
                - tensor(bool)
            versions: [23, 23]
    """
    added = """\
          - types:
              T:
                - tensor(float)
                - tensor(bool)
                - tensor(float8e8m0)
            versions: [24, 24]
    """
    result = edited(under(CUPY_PROVIDER, before), "Pad", to=24)
    assert result == under(CUPY_PROVIDER, before.rstrip(" ") + added)


def test_a_merge_adds_types_in_place_and_leaves_their_other_user_alone():
    before = """
        Pad:
          - {versions: 21-22, types: &t {T: [float]}}
          - {versions: 23+, types: *t}  # newest
    """
    after = """
        Pad:
          - {versions: 21-22, types: &t {T: [float]}}
          - {versions: 23-24, types: {T: [float, float8e8m0]}}  # newest
          - {versions: 25+, types: {T: [float, int2, uint2, float8e8m0]}}
    """
    assert edited(under(CUPY_PROVIDER, before), "Pad", merge=True) == under(CUPY_PROVIDER, after)


@pytest.mark.parametrize(
    ("op", "after"),
    [
        (
            "Shape",
            "Shape: &both\n  - versions: 24\n  - versions: 25+\nSize:\n  - versions: 24+  # too",
        ),
        (
            "Size",
            "Shape: &both\n  - versions: 24+\nSize:  # too\n  - versions: 24\n  - versions: 25+",
        ),
    ],
)
def test_a_shared_anchor_never_changes_the_other_operator(op, after):
    before = under("Mine", "Shape: &both\n  - versions: 24+\nSize: *both  # too")
    assert yaml.safe_load(edited(before, op)) == yaml.safe_load(under("Mine", after))
    assert "# too" in edited(before, op)


def test_an_empty_value_stays_empty_when_its_alias_is_written_out():
    before = under("Mine", "Shape: &both\n  - versions: 24+\n    types:\nSize: *both")
    assert "types: null" in edited(before, "Shape")


@pytest.mark.parametrize("merge", [False, True])
def test_kept_types_are_spelled_out_where_there_were_none(merge):
    result = edited(
        under(CUPY_PROVIDER, "Pad: [{versions: 23+}]"), "Pad", keep_types=True, merge=merge
    )
    newest = parse(result).registrations[-1]
    assert "float4e2m1" in newest.types["T"] and not newest.types["T"] & {"int2", "float8e8m0"}


def test_json_stays_json():
    document = {"providers": {"Mine": {"": {"Pad": [{"versions": "18+"}]}}}}
    result = edited(json.dumps(document, indent=2), "Pad", to=19, reviewed=("Pad-19",))
    assert json.loads(result) == {
        "providers": {"Mine": {"": {"Pad": [{"versions": "18"}, {"versions": "19-20"}]}}},
        "reviewed": {"Mine": {"ai.onnx": ["Pad-19"]}},
    }


@pytest.mark.parametrize(
    "empty",
    [
        "",
        "providers:\n",
        "providers: {}  # none yet\n",
        "providers:\n  CuPyExecutionProvider:\n    ai.onnx: ~\n",
    ],
)
def test_an_operator_is_added_to_an_empty_manifest(empty):
    result = edited(f"format: 1\n{empty}", "Pad", to=1).replace("  # none yet", "")
    assert result == under(
        CUPY_PROVIDER, "Pad:\n  - versions: 1\n    types: {T: [float16, float, double]}"
    )


def test_a_new_operator_keeps_the_alphabet_and_its_neighbours_comments():
    text = under(CUPY_PROVIDER, "# About Shape.\nShape: [{versions: 25+}]")
    lines = [line.strip() for line in edited(text, "Pad", to=1).splitlines()]
    assert [lines[4], *lines[7:]] == ["Pad:", "# About Shape.", "Shape: [{versions: 25+}]"]


@pytest.mark.parametrize("listed", ["[Pad-18]", "Pad-18", "\n      - Pad-18"])
def test_a_review_joins_those_that_are_there(listed):
    text = f"reviewed:\n  mine:\n    '': {listed}\n" + under("Mine", "Pad: [{versions: 18+}]")
    result = edited(text, "Pad", reviewed=("Pad-19", "Pad-18"))
    assert yaml.safe_load(result)["reviewed"] == {"mine": {"": ["Pad-18", "Pad-19"]}}


class _RandomStyle(yaml.SafeDumper):
    def represent_data(self, data):
        node = super().represent_data(data)
        if not isinstance(node, yaml.ScalarNode):
            node.flow_style = self.rng.random() < 0.25
        return node


def test_any_style_and_sharing_is_edited_as_planned():
    """`edited` reads each result back; PyYAML then confirms that no bystander has changed."""
    rng = _RandomStyle.rng = random.Random(2)
    for _ in range(150):
        types = {"T": ["float", "int8"]}
        first, last = {"versions": "21-22", "types": types}, {"versions": "23+", "types": types}
        shared = [first, last]
        ops = {
            op: rng.choice([shared, [first, last], [dict(last)], [dict(last), first]])
            for op in rng.sample(["Pad", "Reshape", "Shape", "Size", "Squeeze"], 4)
        }
        document = {
            "providers": {"A": {"ai.onnx": ops}, "B": {"ai.onnx": rng.choice([ops, dict(ops)])}}
        }
        text = yaml.dump(
            document,
            Dumper=_RandomStyle,
            indent=rng.choice([2, 3, 4]),
            width=rng.choice([30, 200]),
            line_break=rng.choice(["\n", "\r\n"]),
            sort_keys=False,
        )
        chosen = rng.sample(sorted(ops), rng.randint(1, 3))
        result = edited(text, *chosen, providers=("A",), merge=rng.random() < 0.5)

        providers = yaml.safe_load(result)["providers"]
        assert providers["B"] == document["providers"]["B"]
        for op, registrations in providers["A"]["ai.onnx"].items():
            assert (registrations == ops[op]) == (op not in chosen)
        assert edited(result, *chosen, providers=("A",)) == result


def test_a_mutated_manifest_is_edited_or_cleanly_refused():
    rng = random.Random(4)
    original = "anchors: {a: &a {versions: 21+, types: &t {T: [float]}}}\nreviewed:\n" + under(
        "Mine",
        """
        Reshape: &r  # a view
          - versions: [19, 20]
            types:
              T:
                - float
          - <<: *a
        Shape: *r
        Size: [*a, {versions: 24, types: *t}]
        """,
    )
    pieces = [*"[]{}:,-&#'\"\n\t |>?!~", "<<: ", "*a", "&b ", "\n  ", "!!str ", "\n# c\n", "\u2028"]
    outcomes = Counter()
    for _ in range(1500):
        text = original
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.choice([0, 0, 1, 9]) :]
        try:
            edited(text, merge=rng.random() < 0.5, reviewed=("Shape-21",))
            outcomes["edited"] += 1
        except InputError as error:
            assert "safely" not in error.cause, text
            outcomes["refused"] += 1
    assert outcomes["edited"] > 30 and outcomes["refused"]


def test_a_pair_of_versions_keeps_its_block_style():
    before = "Reshape:\n- versions:\n  - 19  # first\n  - 20\n  types: {T: [float]}"
    result = edited(under("X", before), "Reshape", to=22, merge=True)
    assert result == under("X", before.replace("20", "22"))


@pytest.mark.parametrize("versions", [">-\n    19+", "|-\n    19+"])
def test_a_range_in_a_block_scalar_is_edited(versions):
    before = f"Reshape:\n- versions: {versions}\n  types: {{T: [float]}}"
    ranges = parse(edited(under("X", before), "Reshape", to=22)).registrations
    assert [str(each.versions) for each in ranges] == ["19-20", "21-22"]


def test_numbers_stay_numbers_in_json():
    text = json.dumps({"providers": {"X": {"ai.onnx": {"Reshape": [{"versions": [19, 20]}]}}}})
    assert json.loads(edited(text, "Reshape", to=22))["providers"]["X"]["ai.onnx"]["Reshape"] == [
        {"versions": [19, 20]},
        {"versions": [21, 22]},
    ]
