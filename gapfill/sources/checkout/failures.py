"""Reads which of ONNX's node tests a checkout lists as failing."""

import re
from collections.abc import Iterator
from contextlib import suppress

from gapfill.core.errors import Location
from gapfill.core.ort.checkout import KnownFailure
from gapfill.sources.checkout.tree import Tree

_FILTERS = "onnxruntime/test/testdata/onnx_backend_test_series_filters.jsonc"
# The file's other lists are for other providers and platforms.
_LISTS = ("current_failing_tests", "unsupported_usages", "failing_permanently")
_ITEM = re.compile(r'\s*"([^"]+)"\s*(:)?')


def read_known_failures(tree: Tree) -> Iterator[KnownFailure]:
    """The file is JSON with comments, and has one item a line. It only guides a choice of tests."""
    name, section = tree.name(_FILTERS), ""
    for number, line in enumerate(tree.text(name).split("\n"), 1):
        item = _ITEM.match(line)
        if item and item[2]:
            section = item[1]
        elif item and section in _LISTS:
            with suppress(re.error):
                yield KnownFailure(re.compile(item[1]), Location(name, number))
