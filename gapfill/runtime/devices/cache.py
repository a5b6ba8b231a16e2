"""Compiled kernels on disk, in `GAPFILL_CACHE_DIR` or else the user's cache folder."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

_DIGEST_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.environ.get("GAPFILL_CACHE_DIR") or f"{caches}/gapfill").expanduser()


def cached(inputs: object, build: Callable[[], bytes]) -> bytes:
    """What `build` makes of `inputs`, whose repr must hold all that the result depends on.

    An entry starts with its digest. One that is damaged is built again, never loaded.
    """
    path = cache_folder() / hashlib.sha256(repr(inputs).encode()).hexdigest()
    with contextlib.suppress(OSError):
        entry = path.read_bytes()
        digest, content = entry[:_DIGEST_BYTES], entry[_DIGEST_BYTES:]
        if hashlib.sha256(content).digest() == digest:
            return content
    content = build()
    with contextlib.suppress(OSError):  # a full or read-only disk only costs the next compile
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(hashlib.sha256(content).digest() + content)
            draft.replace(path)
    return content
