"""Makes a user's text stay text, on a terminal and in Markdown."""

import re

# An underscore inside a word is harmless, and common in ONNX's names.
_SPECIAL = re.compile(r"[\\`*\[\]<>|&~#$@!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


def printable(text: str) -> str:
    """The text with control characters spelled out, so that a name cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def escape_markdown(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", printable(text))
