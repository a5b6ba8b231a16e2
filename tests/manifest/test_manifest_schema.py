import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from gapfill.core.elements import ELEMENTS
from gapfill.core.findings import CODES
from gapfill.core.kernels import OPTIONS
from gapfill.sources.manifest import KEYS, parse_manifest
from gapfill.sources.onnx_defs import load_history

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs/manifest.schema.json").read_bytes())
FORMAT_1 = Path(__file__).parent / "data/format-1.yaml"


@pytest.mark.parametrize(
    "path", [FORMAT_1, *ROOT.glob("kernels.yaml"), *ROOT.glob("examples/**/kernels.yaml")]
)
def test_the_projects_manifests_are_valid(path):
    jsonschema.validate(yaml.safe_load(path.read_bytes()), SCHEMA)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("versions: 18", "version: 18"),
        ("19+", "19.."),
        ("[float,", "[flaot,"),
        (", reason: Planned", ""),
    ],
)
def test_an_editor_would_flag_a_mistake(old, new):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(FORMAT_1.read_text().replace(old, new)), SCHEMA)


def test_the_schema_offers_what_the_reader_knows():
    properties, definitions = SCHEMA["properties"], SCHEMA["$defs"]
    assert set(properties) == {*KEYS, "<<"}
    assert set(properties["ignore"]["items"]["properties"]["code"]["enum"]) == set(CODES)
    assert set(definitions["type"]["anyOf"][0]["enum"]) == {*ELEMENTS, "string"}
    assert definitions["registration"]["properties"]["options"]["anyOf"][1]["enum"] == [*OPTIONS]


def test_the_manuals_manifests_open():
    page = (ROOT / "docs/manifest.md").read_text("utf-8")
    examples = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    assert examples and all(f"| `{key}` |" in page for key in KEYS if key != "providers")
    for text in examples:
        jsonschema.validate(yaml.safe_load(text), SCHEMA)
        assert parse_manifest(text, Path("kernels.yaml"), load_history()).registrations
