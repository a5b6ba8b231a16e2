"""The onnx release that a checkout builds against, and that release's opsets."""

import re

from onnx.helper import VERSION_TABLE

from gapfill.core.opsets import FIRST_RELEASE
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.sources.checkout.tree import Tree

_ARCHIVE = re.compile(r"^onnx;[^;\n]*[/-]v?(\d+\.\d+\.\d+)\w*\.(?:zip|tar\.gz);", re.MULTILINE)
_RELEASE = re.compile(r"\d+\.\d+\.\d+")
_DOMAINS = (ONNX_DOMAIN, "ai.onnx.ml", "ai.onnx.preview.training")


def pinned_onnx(tree: Tree) -> str | None:
    """From cmake/deps.txt, else from the submodule. A pin by commit alone names no release."""
    if found := _ARCHIVE.search(tree.text(tree.name("cmake/deps.txt")).lstrip("\ufeff")):
        return found[1]
    found = _RELEASE.search(tree.text(tree.name("cmake/external/onnx/VERSION_NUMBER")))
    return found and found[0]


def opsets_of(release: str | None) -> dict[str, int]:
    """The release's opset of each domain, as far as it is known."""
    minor = ".".join(release.split(".")[:2]) if release else None
    for row in VERSION_TABLE:
        if row[0].startswith(f"{minor}.") or row[0] == minor:
            return dict(zip(_DOMAINS, row[2:], strict=False))
    opset = next((opset for opset, first in FIRST_RELEASE.items() if first == minor), None)
    return {ONNX_DOMAIN: opset} if opset else {}
