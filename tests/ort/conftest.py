import shutil
from pathlib import Path

import pytest


@pytest.fixture
def root(tmp_path):
    """A copy of the miniature checkout, at a path with a space and an accent."""
    return Path(shutil.copytree(Path(__file__).parent / "checkout", tmp_path / "mon dépôt"))
