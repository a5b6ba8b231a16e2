"""Web links to the lines of files that a git repository holds."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

# The host and path of an https, ssh or scp-like remote, without any user name or token.
_REMOTE = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?([\w-]+\.[\w.-]+)(?::\d+(?=/))?[:/]([\w./-]+?)(?:\.git)?/?"
)


def file_links(files: Iterable[str]) -> dict[str, str]:
    """A permanent link for each file that is committed as it is, else a relative one."""
    paths = {file: Path(file) for file in set(files)}
    return {
        file: _permalink(path) or _quoted(path) for file, path in paths.items() if path.is_file()
    }


def _permalink(path: Path) -> str | None:
    path = path.resolve()
    root = next((folder for folder in path.parents if (folder / ".git").exists()), None)
    if root is None or (base := _base(root)) is None:
        return None
    inside = path.relative_to(root)
    # An edited, untracked or ignored file has no such lines at the commit.
    if _git(root, "status", "--porcelain", "--ignored", "--", f":(literal){inside}") != "":
        return None
    return f"{base}/{_quoted(inside)}{'?plain=1' if path.suffix == '.md' else ''}"


def _base(root: Path) -> str | None:
    remote = _REMOTE.fullmatch(_git(root, "remote", "get-url", "origin") or "")
    commit = _git(root, "rev-parse", "HEAD")
    return f"https://{remote[1]}/{remote[2]}/blob/{commit}" if remote and commit else None


def _git(root: Path, *arguments: str) -> str | None:
    command = ["git", "--no-optional-locks", "-C", str(root), *arguments]
    try:
        done = subprocess.run(command, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.decode(errors="replace").strip()


def _quoted(path: Path) -> str:
    return quote(path.as_posix(), errors="surrogateescape")
