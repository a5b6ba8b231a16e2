import errno
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gapfill import writer
from gapfill.core.changes import Change
from gapfill.core.errors import InputError
from gapfill.reports.patch import unified_diff

OLD = {"a.txt": "old\r\n", "gone/b.txt": "b\n", "same.txt": "same\n"}
NEW = {"a.txt": "new\r\n", "deep/er/c.txt": "c\n", "same.txt": "same\n"}
# Every call through which the writer touches the disk.
CALLS = ("mkdir", "replace", "unlink", "write_bytes", "write_text")


@pytest.fixture
def root(tmp_path):
    for name, text in OLD.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path


def changes(root):
    return [Change(root / name, OLD.get(name), NEW.get(name)) for name in sorted(OLD | NEW)]


def state(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes().decode() for path in files}


def write(root):
    with writer.exclusive(root):
        return writer.apply(changes(root), root)


def fail_at(patch, number, fault):
    """Make the `number`th call to the disk fail. Returns the list of calls so far."""
    calls = []

    def wrap(real):
        def call(*args, **kwargs):
            calls.append(real.__name__)
            if len(calls) == number:
                fault()
            return real(*args, **kwargs)

        return call

    for name in CALLS:
        patch.setattr(Path, name, wrap(getattr(Path, name)))
    return calls


def test_changes_are_applied_and_modes_kept(root):
    (root / "a.txt").chmod(0o755)
    untouched = (root / "same.txt").stat().st_ino
    assert len(write(root)) == 3
    assert state(root) == NEW
    assert not (root / "gone").exists()
    assert (root / "a.txt").stat().st_mode & 0o777 == 0o755
    assert (root / "same.txt").stat().st_ino == untouched


def test_a_link_stays_a_link(root):
    (root / "a.txt").rename(root / "real.txt")
    (root / "a.txt").symlink_to("real.txt")
    write(root)
    assert (root / "a.txt").is_symlink()
    assert state(root)["real.txt"] == NEW["a.txt"]


def test_the_diff_is_a_patch():
    shown = unified_diff([Change(Path("a"), "x\fy\nz", "x\fy\n"), Change(Path("b"), None, "b\n")])
    assert shown == (
        "--- a\n+++ a\n@@ -1,2 +1 @@\n x\fy\n-z\n\\ No newline at end of file\n"
        "--- /dev/null\n+++ b\n@@ -0,0 +1 @@\n+b\n"
    )


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_patch_applies_the_diff_of_any_edit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(3)
    edits = []
    for number in range(60):
        old = [f"{rng.randrange(rng.choice([3, 500]))}\n" for _ in range(rng.choice([1, 30, 900]))]
        new = old.copy()
        for _ in range(rng.randint(1, 12)):
            at, added = rng.randint(0, len(new)), rng.choice([0, 1, 5, 300])
            new[at : at + rng.choice([0, 1, 150])] = [f"{rng.randrange(9)}\n" for _ in range(added)]
        edits.append(Change(Path(f"{number}.txt"), "".join(old), "".join(new) + "end"))
        edits[-1].path.write_text(edits[-1].before)
    subprocess.run(["patch", "-sp0", "-F0"], input=unified_diff(edits), text=True, check=True)
    assert all(edit.path.read_text() == edit.after for edit in edits)


def test_a_read_only_file_stops_everything(root):
    (root / "gone/b.txt").chmod(0o444)
    with pytest.raises(InputError, match=r"b\.txt: is read-only"):
        write(root)
    assert state(root) == OLD


def test_a_file_saved_meanwhile_is_not_overwritten(root):
    (root / "a.txt").write_text("mine")
    with pytest.raises(InputError, match="changed while"):
        write(root)
    assert state(root) == OLD | {"a.txt": "mine"}


def _full_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _interrupt():
    signal.raise_signal(signal.SIGINT)


@pytest.fixture(autouse=True)
def ctrl_c_works():
    """A shell starts its background jobs with Ctrl-C ignored."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("fault", [_full_disk, _interrupt])
def test_a_fault_at_any_moment_leaves_one_state_whole(root, fault):
    for number in range(1, 100):
        with writer.exclusive(root), pytest.MonkeyPatch.context() as patch:
            fail_at(patch, number, fault)
            try:
                writer.apply(changes(root), root)
                break
            except (InputError, KeyboardInterrupt) as error:
                assert fault is _interrupt or "No space left" in str(error)
        assert state(root) == OLD
    assert number > 12
    with writer.exclusive(root):
        assert state(root) == NEW


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_next_run_recovers_from_a_kill_at_any_moment(root):
    mixed = 0
    for number in range(1, 100):
        if not (child := os.fork()):
            try:
                with writer.exclusive(root):
                    fail_at(pytest.MonkeyPatch(), number, lambda: os._exit(9))
                    writer.apply(changes(root), root)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        visible = {name: text for name, text in state(root).items() if ".gapfill" not in name}
        mixed += visible not in (OLD, NEW)
        with writer.exclusive(root):
            assert state(root) in (OLD, NEW)
        if state(root) == NEW:
            break
    assert mixed and state(root) == NEW


def kill_before(name, root):
    """Leave what a run leaves that is killed as it renames `name` into place."""
    with writer.exclusive(root), pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "_recover", lambda root: None)
        real = Path.replace
        patch.setattr(Path, "replace", lambda a, b: sys.exit() if b.name == name else real(a, b))
        with pytest.raises(SystemExit):
            writer.apply(changes(root), root)


def test_recovery_says_what_it_undid(root):
    kill_before(".gapfill-done", root)
    told = []
    with writer.exclusive(root, told.append):
        assert state(root) == OLD
    assert told == [f"Undid an interrupted run, which had changed {root / 'a.txt'} and 2 more."]


def test_recovery_keeps_an_edit_to_a_file_that_the_run_never_reached(root):
    kill_before("a.txt", root)
    (root / "a.txt").write_text("mine")
    with writer.exclusive(root):
        assert state(root) == OLD | {"a.txt": "mine"}


def test_recovery_stops_at_an_edit_on_top_of_the_runs_text(root):
    kill_before("c.txt", root)
    (root / "a.txt").write_text(NEW["a.txt"] + "mine")
    before = state(root)
    with pytest.raises(InputError, match=r"a\.txt: was written by .* \.a\.txt\.gapfill-old"):
        write(root)
    assert state(root) == before
    (root / ".a.txt.gapfill-old").write_text("old and mine")
    (root / ".a.txt.gapfill-old").replace(root / "a.txt")
    with writer.exclusive(root):
        assert state(root) == OLD | {"a.txt": "old and mine"}


def test_recovery_goes_on_after_version_control_restored_a_file(root):
    kill_before("c.txt", root)
    (root / "a.txt").write_bytes(OLD["a.txt"].encode())
    write(root)
    assert state(root) == NEW


def test_no_command_trusts_kernels_that_are_about_to_be_rolled_back(project):
    project.manifest({"Reshape": "[{versions: 19+}]"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "_DONE", writer.JOURNAL)  # so the run never marks itself as done
        patch.setattr(writer, "_tidy", lambda root, folders: None)
        project.run("generate Reshape")
    for command in ("audit", "audit --write-baseline b.json", "docs", "generate --all --check"):
        assert "an interrupted run" in project.run(command, 2).stderr
    assert "Undid an interrupted run" in project.run("generate Reshape").stderr
    project.run("audit")


@pytest.mark.skipif(not hasattr(os, "getuid") or os.getuid(), reason="only root gives files away")
def test_a_file_keeps_its_owner(root):
    os.chown(root / "a.txt", 1234, 1235)
    write(root)
    assert ((root / "a.txt").stat().st_uid, (root / "a.txt").stat().st_gid) == (1234, 1235)


def test_a_run_that_writes_nothing_leaves_no_folder(tmp_path):
    with writer.exclusive(tmp_path / "new/er"):
        pass
    assert not list(tmp_path.iterdir())


def test_runs_at_once_lose_no_update(tmp_path, tmp_path_factory):
    script = (
        "import pathlib, sys\n"
        "from gapfill import writer\n"
        "from gapfill.core.changes import Change\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "for _ in range(30):\n"
        "    with writer.exclusive(path.parent):\n"
        "        text = path.read_text()\n"
        "        writer.apply([Change(path, text, text + 'x')], path.parent)\n"
    )
    (tmp_path / "count").write_text("")
    command = [sys.executable, "-c", script, tmp_path / "count"]
    # Users, containers and sandboxes that share a project need not share a temporary folder.
    homes = (str(tmp_path_factory.mktemp("home")) for _ in range(3))
    runs = [subprocess.Popen(command, env=os.environ | {"TMPDIR": h, "HOME": h}) for h in homes]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert state(tmp_path) == {"count": "x" * 90}
