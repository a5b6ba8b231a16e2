"""Tables, dumps and the installed onnxruntime, as people save and break them."""

import json
import random
import re
from pathlib import Path

import pytest

from gapfill.sources.onnx_defs import load_history
from gapfill.sources.selection import open_source


def contents(name, text):
    """Each (operator, range) with its types, whichever way the source groups them."""
    Path(name).write_bytes(text.encode())
    return {
        (r.key, str(r.versions), variable, each)
        for r in open_source(name, load_history()).registrations
        for variable, types in r.types.items()
        for each in types
    }


def realigned(text):
    """As Prettier leaves a table."""

    def row(line):
        cells = [cell.strip() for cell in line[0].split("|")[1:-1]]
        return "| " + " | ".join(cell.ljust(24) for cell in [*cells, "", "", ""][:4]) + " |"

    text = re.sub(r"(?<!\*)\*([\w.]+)\*(?!\*)", r"_\1_", text.replace("Fused_Op", r"Fused\_Op"))
    return re.sub(r"^\|.*", row, text, flags=re.MULTILINE).replace("[6, 12]", r"\[6, 12\]")


def older_layout(text):
    text = re.sub(r"\| \|\n\| \|\n\|\*\*Operator Domain:\*\* \*ai.onnx.ml\*\|+\n", "", text)
    return text.replace("*ai.onnx*", "*ai.onnx.ml*").replace("<br> ", ", ")


def oldest_layout(text):
    text = re.sub(r"\|(\*\*Operator Domain.*?)\|+", r"\1", older_layout(text))
    return text.replace("<br/> ", "|\n| | ||")


def test_a_table_and_its_dump_give_the_same_audit(gapfill, findings, table_text, dump_text):
    assert contents("t.md", table_text) == contents("d.json", dump_text)
    for source, lines in (("t.md", [29, 33]), ("d.json", [10, 11])):
        found = findings("--kernels", source, "--opset", 23)
        assert [(f["domain"], f["op"], f["versions"], f["line"]) for f in found] == [
            ("ai.onnx", "Equal", [19], lines[0]),
            ("com.ms.internal.nhwc", "Conv", [22], lines[1]),
        ]
        report = json.loads(gapfill("audit", "--kernels", source, "--format", "json").stdout)
        assert [each["op"] for each in report["skipped"]] == ["MemcpyFromHost", "Fused_Op"]
        assert findings("--kernels", source, codes=["forbidden-type"]) == []


def test_a_table_says_nothing_of_untyped_kernels(gapfill, findings, table_text, dump_text):
    Path("t.md").write_text(table_text)
    Path("d.json").write_text(dump_text)
    gapfill("import", "t.md", "--output", "kernels.yaml")
    for source, reported in (("t.md", False), ("kernels.yaml", False), ("d.json", True)):
        absent = {f["op"] for f in findings("--kernels", source, codes=["no-kernel"])}
        assert ("NonMaxSuppression" in absent) == reported


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", " \t\r\n"),
        lambda text: text.replace("\n|", "\n  |").rstrip(),
        lambda text: text.replace("tensor(float)", "tensor(float32)"),
        lambda text: text.replace("tensor(double), tensor(float)", "float64,float"),
        lambda text: text.replace("*ai.onnx*", "**"),
        lambda text: text.replace("<br/>", "<br />").replace("[6, 12]", "[6,12]"),
        lambda text: text.replace("|Relu", "<!--\n|Abs|x|13+|**T** = tensor(float)|\n-->\n|Relu"),
        lambda text: text.replace("\n| Op Name", "\n### Kernels\n\n| Op Name"),
        lambda text: text.replace("\n", "\r"),
        realigned,
        older_layout,
        oldest_layout,
    ],
)
def test_tables_as_people_save_them(gapfill, table_text, save):
    assert save(table_text) != table_text
    assert contents("tâble 2.markdown", save(table_text)) == contents("t.md", table_text)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", " \r\n"),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True),
        lambda text: json.dumps(json.loads(text), separators=(",", ":")),
        lambda text: text.replace("[6, 12]", '["6", "12"]').replace('""', '"ai.onnx"'),
        lambda text: text.replace('"tensor(float)"', '"float32"').replace('"Relu"', '" Relu "'),
        lambda text: text.replace("},\n", '}, // "why", ]\n').replace("\n]", ", /* last */\n]"),
    ],
)
def test_dumps_as_people_save_them(gapfill, dump_text, save):
    assert contents("dümp.txt", save(dump_text)) == contents("d.json", dump_text)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("t.md", "[6, 12]", "[12, 6]", "t.md:12: the range 12-6 ends before it starts"),
        ("t.md", "|Relu|", "|Rellu|", "t.md:10: onnx * has no operator Rellu*Did you mean Relu?"),
        ("t.md", "*ai.onnx.ml*", "*ai.onx.ml*", "t.md:16: *Did you mean ai.onnx.ml?"),
        ("t.md", "tensor(int32)", "tensor(in32)", "t.md:29: unknown type*Did you mean int32?"),
        ("t.md", "|||13|", "||13|", "t.md:11: the row has 3 cells"),
        ("t.md", "**T1** =", "**T** =", "t.md:29: the row lists the types of T twice"),
        ("t.md", "implemented by CUDA", "of CUDA", "t.md:28: the row stands under no"),
        ("t.md", "|Equal|", "||", "t.md:29: the row names no operator"),
        ("t.md", "|Relu", "<<<<<<< HEAD\n|Relu", "t.md:10: an unresolved merge conflict"),
        ("t.md", "|Relu", "<!-- old\n|Relu", "t.md:10: this comment is never closed"),
        ("d.json", "[6, 12]", "[12, 6]", "d.json:3: the range 12-6 ends before it starts"),
        ("d.json", "[6, 12]", "[6.5, 12]", "d.json:3: version_range must be two whole numbers"),
        ("d.json", "op_name", "opname", "d.json:2: unknown key 'opname'. Did you mean op_name?"),
        ("d.json", '"T1"', '"T"', "d.json:10: duplicate key 'T'"),
        ("d.json", "[6, 12]", "/* a\n */ [6 12]", "d.json:4: not valid JSON"),
        ("d.json", "[\n", "[" * 100_000, "d.json*: "),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(gapfill, table_text, dump_text, name, old, new, message):
    Path(name).write_text((table_text if name == "t.md" else dump_text).replace(old, new, 1))
    result = gapfill("audit", "--kernels", name)
    assert result.exit_code == 2
    assert re.search(re.escape(message).replace(r"\*", ".*"), result.stderr)


@pytest.mark.parametrize("command", [["audit", "--kernels"], ["docs", "--kernels"], ["import"]])
@pytest.mark.parametrize(
    ("name", "text"),
    [("t.md", ""), ("t.md", "# A README\n"), ("d.json", "[]"), ("k.yaml", "format: 1\n")],
)
def test_an_empty_source_does_not_pass(gapfill, command, name, text):
    Path(name).write_text(text)
    result = gapfill(*command, name)
    assert (result.exit_code, result.stdout) == (2, "")


def test_filters(gapfill, findings, table_text, dump_text):
    Path("t.md").write_text(table_text)
    for name in ("cuda", "CUDA", "CUDAExecutionProvider"):
        found = findings("--kernels", "t.md", "--provider", name, codes=["no-kernel", "unbounded"])
        assert {f["provider"] for f in found} == {"CUDAExecutionProvider"}
    result = gapfill("audit", "--kernels", "t.md", "--provider", "cdua")
    assert result.exit_code == 2
    assert "Did you mean cuda?" in result.stderr
    Path("d.json").write_text(dump_text.replace("CPU", "Copy", 1))
    result = gapfill("audit", "--kernels", "d.json", "--provider", "copy")
    assert result.exit_code == 2
    assert "nothing to audit" in result.stderr


def test_limits(gapfill, dump_text):
    relu = json.loads(dump_text)[1]
    for entries in (
        [0] * 100_001,
        [relu] * 2001,
        [relu | {"provider": f"P{n}"} for n in range(201)],
    ):
        Path("d.json").write_text(json.dumps(entries))
        assert "over the limit" in gapfill("audit", "--kernels", "d.json").stderr


def test_a_source_newer_than_onnx_is_warned_of(gapfill, table_text):
    Path("t.md").write_text(table_text.replace("|14+|", "|90+|"))
    assert "registers Relu 90+, but onnx" in gapfill("audit", "--kernels", "t.md").stderr


@pytest.mark.parametrize("name", ["t.md", "d.json"])
def test_a_mutated_source_gives_a_result_or_a_clean_error(gapfill, table_text, dump_text, name):
    rng = random.Random(name)
    original = re.findall(r"\w+|\W", table_text if name == "t.md" else dump_text)
    strange = ["0", "-1", "9" * 30, "null", "[]", "{}", "\\ud800", "\x00", "é", "\\", "<!--", "\r"]
    commands = [["audit", "--format", each, "--kernels"] for each in ("table", "markdown", "sarif")]
    commands += [["import"], ["docs", "-o", "out/t.md", "--kernels"]]
    statuses = set()
    for _ in range(150):
        tokens = list(original)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(tokens))
            tokens[at : at + rng.randint(0, 2)] = [rng.choice([*strange, *original[::20], ""])]
        Path(name).write_bytes("".join(tokens).encode())
        result = gapfill(*rng.choice(commands), name)
        assert result.exit_code != 2 or name in result.stderr
        statuses.add(result.exit_code)
    assert statuses == {0, 1, 2}


@pytest.mark.parametrize(
    ("module", "message"),
    [
        ("import os\nos._exit(139)", "crashed while listing its kernels"),
        ("raise ImportError('libcudart is missing')", "libcudart is missing"),
    ],
)
def test_a_broken_wheel_names_the_other_sources(gapfill, tmp_path, monkeypatch, module, message):
    Path("onnxruntime.py").write_text(module)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = gapfill("audit", "--kernels", "installed")
    assert result.exit_code == 2
    assert message in result.stderr
    assert "OperatorKernels.md" in result.stderr


def test_an_operator_of_a_later_onnx_is_no_slip(gapfill, table_text):
    row = "|ReGLU||90+|**T** = tensor(float)|\n"
    Path("t.md").write_text(table_text.replace("|Relu|", row + "|Relu|"))
    assert gapfill("audit", "--kernels", "t.md", "--provider", "cpu", "--opset", 23).exit_code == 0
    Path("t.md").write_text(table_text.replace("|Relu|", row.replace("90", "14") + "|Relu|"))
    assert "Did you mean Relu?" in gapfill("audit", "--kernels", "t.md").stderr


@pytest.mark.parametrize("form", ["`{}`", "**{}**", "__{}__", "[{}](a.md#b)", "[`{}`](a.md)"])
def test_a_name_may_be_marked_up(gapfill, table_text, form):
    marked = re.sub(
        "Relu|CUDAExecutionProvider$", lambda name: form.format(name[0]), table_text, flags=re.M
    )
    assert contents("marked.md", marked) == contents("plain.md", table_text)


@pytest.mark.parametrize("cell", ["Relu (legacy)", "<b>Relu</b>", "Relu[^1]"])
def test_a_name_amid_other_text_is_no_operator_of_the_runtimes_own(gapfill, table_text, cell):
    Path("t.md").write_text(table_text.replace("|Relu|", f"|{cell}|"))
    assert "Did you mean Relu?" in gapfill("audit", "--kernels", "t.md").stderr


def test_installed_is_read_whatever_else_prints(findings, tmp_path, monkeypatch):
    pytest.importorskip("onnxruntime")
    clean = findings("--kernels", "installed", "--opset", 23)
    Path("sitecustomize.py").write_text("import atexit; atexit.register(print, 'bye')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert findings("--kernels", "installed", "--opset", 23) == clean
