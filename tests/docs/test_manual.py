"""Follows each page of the manual as a reader would, in a scratch project, and checks its links."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote, urlsplit

import onnx.parser
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from gapfill.cli import main

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
# Beside gapfill only these run. Other programs install, or run a suite of tests or benchmarks.
FILE_COMMANDS = ("cp", "mkdir")
NEEDS_MORE = re.compile(r"import .*\bcupy\b|path/to/")  # a GPU, or an ONNX Runtime checkout
MODEL = """<ir_version: 10, opset_import: ["": 19]>
g (float[2] x) => (float[4] y) <int64[2] pads = {1, 1}> {y = Pad(x, pads)}"""


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def targets(token):
    return [each.attrs.get("href") or each.attrs["src"] for each in token.children if each.attrs]


def blocks(page):
    """Each fenced block, with the file in examples/ that the paragraph above says it shows."""
    shown = None
    for token in tokens(page):
        if token.type == "inline":
            linked = [(page.parent / target).resolve() for target in targets(token)]
            is_caption = len(linked) == 1 and token.content.startswith("[")
            shown = linked[0] if is_caption and ROOT / "examples" in linked[0].parents else None
        elif token.type == "fence":
            yield token.info, token.content, shown


def commands(block):
    """The words of each simple command."""
    for line in block.replace("\\\n", " ").splitlines():
        words = shlex.shlex(line, posix=True, punctuation_chars=True)
        words.whitespace_split = True
        for is_joint, group in groupby(words, lambda word: word in ("&&", "(", ")")):
            if not is_joint:
                yield list(group)


def run_gapfill(words, fails):
    arguments, _, target = shlex.join(words).partition(" '>' ")
    arguments = shlex.split(arguments)[1:]
    if NEEDS_MORE.search(" ".join(arguments)):  # its options must still exist
        main.commands[arguments[0]].make_context(arguments[0], arguments[1:])
        return
    for model in (word for word in arguments if word.endswith(".onnx")):
        onnx.save(onnx.parser.parse_model(MODEL), model)
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    # The project is clean, but a runtime that the page looks at may well have gaps.
    statuses = (1,) if fails else (0, 1) if "--kernels" in arguments else (0,)
    assert result.exit_code in statuses, f"{shlex.join(words)}\n{result.output}"
    if target:
        Path(target).write_text(result.stdout, "utf-8")


def run_shell(block):
    for words in commands(block):
        fails = words[0] == "!"
        words = words[fails:]
        if words[0] == "gapfill":
            run_gapfill(words, fails)
        elif words[0] == "cd":
            os.chdir(words[1])
        elif words[0] in FILE_COMMANDS:
            subprocess.run(words, check=True)


def is_runnable(block):
    """A block that imports nothing is a fragment."""
    return block.startswith(("import ", "from ")) and not NEEDS_MORE.search(block)


def run_python(block):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", block]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr
    for printed in re.findall(r"^print\(.*\)  # (.*)", block, re.MULTILINE):
        assert printed in done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The example manifest with its gaps filled, beside the files that the pages name."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copy(ROOT / "examples/kernels.yaml", folder)
    shutil.copy(ROOT / "tests/audit/data/table.md", folder / "OperatorKernels.md")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        run_shell("gapfill generate --all && gapfill docs")
    return folder


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text("utf-8")], ids=name
)
def test_what_a_page_shows_works(page, project, tmp_path, monkeypatch):
    folder = shutil.copytree(project, tmp_path / "project")
    for language, block, shown in blocks(page):
        monkeypatch.chdir(folder)
        if shown:  # the reader types it in
            assert block == shown.read_text("utf-8")
            path = Path(*shown.relative_to(ROOT / "examples").parts[1:])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block, "utf-8")
        elif language == "sh" or block.startswith("gapfill "):
            run_shell(block)
        elif language == "python" and is_runnable(block):
            run_python(block)


def anchors(page):
    every = tokens(page)
    headings = (every[at + 1].content for at, t in enumerate(every) if t.type == "heading_open")
    named = re.findall(r'<a name="(.*?)"', page.read_text("utf-8"))
    return {*named, *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_relative_links_resolve(page):
    for target in (each for token in tokens(page) if token.children for each in targets(token)):
        address = urlsplit(target)
        path = (page.parent / unquote(address.path)).resolve() if address.path else page
        if not address.scheme:
            assert path.exists(), target
            assert not address.fragment or address.fragment in anchors(path), target
