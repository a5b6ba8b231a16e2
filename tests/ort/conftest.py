import shutil
from pathlib import Path

import pytest
from ort_tools import EVERYTHING, MINIATURE, generate_reviewed


@pytest.fixture
def root(tmp_path):
    """A copy of the miniature checkout, at a path with a space and an accent."""
    return Path(shutil.copytree(MINIATURE, tmp_path / "mon dépôt"))


@pytest.fixture(scope="session")
def filled(tmp_path_factory):
    """The miniature checkout with every gap filled."""
    root = shutil.copytree(MINIATURE, tmp_path_factory.mktemp("filled") / "ort")
    assert generate_reviewed(root, *EVERYTHING).exit_code == 0
    return root
