"""The command that a finding gives does what the finding says."""

import json
import random
import re

import pytest

from gapfill.sources.onnx_defs import load_history

GAPS = ("unbounded", "missing", "beyond-opset")


def findings(project, *codes):
    found = json.loads(project.run("audit --format json", None).stdout)["findings"]
    return [each for each in found if each["code"] in codes]


def command(finding):
    found = re.search(r"`gapfill (generate .*?)`", finding["mend"])
    return found and found[1]


def test_a_pasted_command_fills_its_gap(project):
    """Ranges may start between versions, overlap and come in any order."""
    rng = random.Random(5)
    histories = [each for each in load_history().operators["ai.onnx"].values() if len(each) > 2]
    pasted = 0
    for schemas in rng.sample(histories, 60):
        starts = (rng.choice(schemas).version + rng.choice([0, 0, 0, 1]) for _ in range(2))
        ranges = [{"versions": f"{n}{rng.choice(['+', '', f'-{n + 2}'])}"} for n in starts]
        project.manifest({schemas[0].op: ranges}, "Mine", f"opset: {rng.randint(11, 23)}\n")
        for gap in filter(command, findings(project, *GAPS)):
            project.run(command(gap))
            left = {version for each in findings(project, *GAPS) for version in each["versions"]}
            assert left.isdisjoint(gap["versions"]), ranges
            pasted += 1
    assert pasted > 30


@pytest.mark.parametrize("ranges", ["[{versions: 11+}]", "[{versions: 1-10}, {versions: 13+}]"])
def test_a_pasted_command_writes_the_scaffold_with_no_review(project, ranges):
    project.manifest({"Hardmax": ranges})
    (pasted,) = set(map(command, findings(project, "unimplemented", *GAPS)))
    project.run(pasted)
    assert "kernels/hardmax/kernels/hardmax.cu" in project.files()
    assert "reviewed" not in project.read("kernels.yaml")


def test_a_gap_after_a_range_that_matches_nothing_is_refused(project):
    project.manifest({"Gather": "[{versions: 2+}, {versions: 13+}]"}, "Mine")
    assert "the range 2+ matches none" in project.run("generate Gather", 1).stderr


def test_a_deprecated_version_is_extended_only_with_a_review(project):
    project.manifest({"GroupNormalization": "[{versions: 18+}]"}, "Mine")
    project.run("generate GroupNormalization", 1)
    project.run(command(*findings(project, "unbounded")))
    assert "[{versions: 18-20}, {versions: 21+}]" in project.read("kernels.yaml")


def test_a_type_variable_in_the_wrong_case_is_refused(project):
    project.manifest({"Pad": "[{versions: 18+, types: {t: [float]}}]"}, "Mine")
    assert "has a type variable t. It has T" in project.run("audit", 2).stderr


def test_a_warning_counts_all_that_is_left_out_and_names_the_file_to_edit(project):
    project.run("generate Hardmax --kernels sub/k.yaml")
    warning = project.run("docs --kernels sub/k.yaml").stderr
    assert "Hardmax-1, so it is left out, like 2 more" in warning
    assert "sub/kernels/hardmax/family.yaml" in warning and "--kernels sub/k.yaml" in warning
