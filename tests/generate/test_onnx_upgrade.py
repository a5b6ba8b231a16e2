"""What happens to a project when ONNX moves on.

GAPFILL_TEST_OLD_PYTHON names an interpreter that has gapfill's dependencies and onnx 1.20.1.
"""

import json
import os
from dataclasses import replace

import pytest

from gapfill.core.schemas import Attribute
from gapfill.sources import onnx_defs
from gapfill.sources.templates import load_catalog

TODAY = onnx_defs.load_history()
NEXT = TODAY.opsets["ai.onnx"] + 1
BUILT_IN = [each.op for family in load_catalog().families.values() for each in family.operators]
OLD_PYTHON = os.environ.get("GAPFILL_TEST_OLD_PYTHON")


def install(monkeypatch, opset, operators):
    history = replace(
        TODAY,
        opsets={**TODAY.opsets, "ai.onnx": opset},
        operators={**TODAY.operators, "ai.onnx": operators},
    )
    monkeypatch.setattr(onnx_defs, "load_history", lambda: history)


def upgrade(project, old_versions):
    """The audit names exactly the new versions, and `generate --all` then fills them."""
    gaps = {
        op: [s.version for s in TODAY.schemas("ai.onnx", op) if s.version not in old]
        for op, old in sorted(old_versions.items())
    }
    assert project.errors() == [(op, "unbounded", new) for op, new in gaps.items() if new]
    project.run("generate --all")
    assert project.errors() == []
    project.run("generate --all --check")
    return gaps


def test_from_a_history_that_ends_at_opset_18(project, monkeypatch):
    old = {
        op: kept
        for op, schemas in TODAY.operators["ai.onnx"].items()
        if (kept := tuple(schema for schema in schemas if schema.version <= 18))
    }
    ops = [op for op in BUILT_IN if op in old]
    with monkeypatch.context() as patch:
        install(patch, 18, old)
        project.run(f"generate {' '.join(ops)}")
        assert project.errors() == []
    gaps = upgrade(project, {op: [schema.version for schema in old[op]] for op in ops})
    assert gaps["Pad"][:5] == [19, 21, 23, 24, 25]


@pytest.mark.skipif(not OLD_PYTHON, reason="GAPFILL_TEST_OLD_PYTHON is not set")
def test_from_an_older_release(project):
    listing = (
        "import json, onnx.defs as d\n"
        "print(json.dumps([(s.name, s.since_version) for s in d.get_all_schemas_with_history()]))"
    )
    old = {}
    for op, version in json.loads(project.python("-c", listing, interpreter=OLD_PYTHON).stdout):
        if op in BUILT_IN:
            old.setdefault(op, []).append(version)
    ran = project.python("-m", "gapfill", "generate", *old, interpreter=OLD_PYTHON)
    assert ran.returncode == 0, ran.stderr
    assert any(upgrade(project, old).values())


@pytest.fixture
def future_pad(project, monkeypatch):
    """Generates today's Pad, then installs an onnx whose next Pad differs as given."""
    project.run("generate Pad")
    schemas = TODAY.schemas("ai.onnx", "Pad")

    def release(**changes):
        pad = (*schemas, replace(schemas[-1], version=NEXT, **changes))
        install(monkeypatch, NEXT, {**TODAY.operators["ai.onnx"], "Pad": pad})
        assert project.errors() == [("Pad", "unbounded", [NEXT])]

    return release


def test_a_new_mechanical_step_is_filled_without_its_new_types(project, future_pad):
    types = TODAY.schemas("ai.onnx", "Pad")[-1].types
    future_pad(types={**types, "T": types["T"] | {"float6e2m3", "float3"}})
    project.run("generate --all")
    assert project.errors() == []
    registrations = project.read("generated/registrations/pad.py")
    assert f'Registration("{NEXT}+"' in registrations
    assert "float6e2m3" not in registrations and "float3" not in registrations


def test_a_new_text_step_needs_a_review(project, future_pad):
    future_pad(doc="There is a fifth mode.")
    before = project.files()
    assert f"--reviewed Pad-{NEXT}" in project.run("generate --all", 1).stderr
    assert project.files() == before
    project.run(f"generate --all --reviewed Pad-{NEXT}")
    assert project.errors() == []
    project.run("generate --all --check")


def test_a_new_signature_step_is_never_crossed(project, future_pad):
    future_pad(attributes={"fill": Attribute("fill", "int", False, 0, "")})
    before = project.files()
    assert "the template is older" in project.run(f"generate Pad --reviewed Pad-{NEXT}", 1).stderr
    project.run(f"generate --all --reviewed Pad-{NEXT}", 1)
    assert project.files() == before

    # Nor by editing the manifest.
    review = f"reviewed: {{cupy: {{ai.onnx: [Pad-{NEXT}]}}}}\n"
    project.manifest({"Pad": f"[{{versions: 25-{NEXT}}}]"}, head=review)
    project.run("generate --all")
    assert project.errors() == [("Pad", "unimplemented", [NEXT])]
    assert f'"25-{NEXT - 1}"' in project.read("generated/registrations/pad.py")
