"""Findings as a SARIF 2.1.0 log, for code scanning."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gapfill import __version__
from gapfill.core.errors import Location
from gapfill.core.findings import CODES, Finding

# In a SARIF message, brackets would make a link and braces a placeholder.
_IN_MESSAGE = str.maketrans({"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(
    findings: Sequence[Finding], properties: Mapping[str, Any], codes: Mapping[str, str] = CODES
) -> str:
    """`properties` describe the run, such as its onnx release; `codes` describe its rules."""
    rules = [{"id": code, "shortDescription": {"text": text}} for code, text in codes.items()]
    run = {
        "tool": {"driver": {"name": "gapfill", "version": __version__, "rules": rules}},
        "results": [_result(finding) for finding in findings],
        "properties": dict(properties),
    }
    log = {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    }
    return json.dumps(log, indent=2) + "\n"


def _result(finding: Finding) -> dict[str, Any]:
    return {
        "ruleId": finding.code,
        "level": finding.severity.value,
        "message": {"text": finding.text.translate(_IN_MESSAGE)},
        "locations": [
            {
                "physicalLocation": _physical(finding.location),
                "logicalLocations": [{"fullyQualifiedName": "/".join(finding.key)}],
            }
        ],
    }


def _physical(location: Location) -> dict[str, Any]:
    path = Path(location.file)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {} if location.line is None else {"region": {"startLine": location.line}}
    return {"artifactLocation": {"uri": uri}, **region}
