"""Text as editors save it: with any line end, and with or without a byte order mark."""

import re
from collections import Counter

BOM = "\N{BYTE ORDER MARK}"
_LINE_END = re.compile(r"\r\n?|\n")


def plain(text: str) -> str:
    """The text with LF line ends and no byte order mark."""
    return text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")


def line_end(text: str) -> str:
    """The line end that most of the text's lines have."""
    ends = Counter(_LINE_END.findall(text))
    return max(("\n", "\r\n", "\r"), key=ends.__getitem__)


def without_lone_returns(text: str) -> str:
    """The text with an LF at the end of every line, and every character at its old offset."""
    return re.sub(r"\r(?!\n)", "\n", text)
