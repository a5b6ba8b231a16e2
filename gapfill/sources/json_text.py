"""JSON as editors let people write it."""

import re

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_EXTRA = re.compile(rf"{_STRING}|({_COMMENT}|,(?=(?:\s|{_COMMENT})*+[\]}}]))")


def strict_json(text: str) -> str:
    """The text without comments and trailing commas. Every line keeps its number."""
    return _EXTRA.sub(_blanked, text)


def _blanked(found: re.Match[str]) -> str:
    return " " + "\n" * found[0].count("\n") if found[1] else found[0]
