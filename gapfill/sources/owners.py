"""Tells whether a written file is this manifest's or another's, by the manifest that it names."""

import os
from pathlib import Path


def owner_name(manifest: Path, folder: Path) -> str:
    """How the files in `folder` name a manifest."""
    absolute = manifest.parent.resolve() / manifest.name
    return Path(os.path.relpath(absolute, folder.resolve())).as_posix()


def is_rival(name: str, manifest: Path, folder: Path) -> bool:
    """A manifest that is gone has been renamed or given up, and its files pass to this one."""
    other = Path(os.path.normpath(folder.resolve() / name))
    return other.is_file() and not (manifest.exists() and other.samefile(manifest))
