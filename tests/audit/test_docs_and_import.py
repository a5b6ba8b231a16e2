import os
import random
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gapfill.sources.onnx_defs import load_history

TABLE, PICTURE = Path("docs/OperatorKernels.md"), Path("docs/coverage.svg")


def rows(text):
    start = text.index("## Operators implemented by")
    return [line for line in text[start:].splitlines() if line.startswith("|")]


def test_a_table_is_rebuilt_row_for_row(gapfill, table_text):
    Path("t.md").write_text(table_text)
    assert rows(gapfill("docs", "--kernels", "t.md").stdout) == rows(table_text)
    assert [path.name for path in Path().iterdir()] == ["t.md"]


def test_a_runtimes_own_signatures_survive_a_rebuild_in_place(gapfill, table_text, dump_text):
    Path("d.json").write_text(dump_text)
    TABLE.parent.mkdir()
    TABLE.write_bytes(table_text.replace("\n", "\r\n").encode())
    gapfill("import", "d.json", "--output", "kernels.yaml")
    assert gapfill("docs").exit_code == 0
    assert rows(TABLE.read_text()) == rows(table_text)
    assert TABLE.read_bytes().count(b"\r\n") == TABLE.read_bytes().count(b"\n")


def test_check_shows_what_is_stale_and_writes_nothing(gapfill, manifest):
    manifest({"Cos": ["7+"]})
    assert gapfill("docs", "--check").exit_code == 1
    assert not TABLE.parent.exists()
    gapfill("docs")
    assert gapfill("docs", "--check").exit_code == 0
    manifest({"Cos": ["7-21", "22+"]})
    result = gapfill("docs", "--check")
    assert result.exit_code == 1
    assert "+|||[7, 21]||" in result.stdout
    assert f"+++ {PICTURE.as_posix()}" in result.stdout
    assert gapfill("docs", "--check", "--output", "-").exit_code == 2


@pytest.mark.parametrize("path", [TABLE, PICTURE])
def test_a_file_of_the_users_is_not_overwritten(gapfill, manifest, path):
    manifest({"Cos": ["7+"]})
    path.parent.mkdir()
    path.write_text("mine")
    assert gapfill("docs").exit_code == 2
    assert [each.read_text() for each in path.parent.iterdir()] == ["mine"]


@pytest.mark.parametrize("path", [TABLE, PICTURE])
def test_a_hand_edit_is_noticed_before_it_is_overwritten(gapfill, manifest, path):
    manifest({"Cos": ["7+"]})
    gapfill("docs")
    clean = path.read_text()
    path.write_text(f"{clean}My note")
    refusal = gapfill("docs")
    assert refusal.exit_code == 2 and f"{path}: has been edited" in refusal.stderr
    assert "-My note" in gapfill("docs", "--check").stdout
    assert gapfill("docs", "--force").exit_code == 0
    assert path.read_text() == clean


def test_a_table_written_by_hand_needs_force(gapfill, manifest):
    manifest({"Cos": ["7+"]}, provider="X")
    TABLE.parent.mkdir()
    TABLE.write_text("Notes.\n\n## Operators implemented by X\n")
    assert "was not written by gapfill" in gapfill("docs").stderr
    assert TABLE.read_text().startswith("Notes.")
    assert gapfill("docs", "--force").exit_code == 0


def test_a_printed_table_is_known_as_gapfills(gapfill, manifest):
    manifest({"Cos": ["7+"]})
    TABLE.parent.mkdir()
    TABLE.write_text(gapfill("docs", "--output", "-").stdout)
    assert gapfill("docs").exit_code == 0


@pytest.mark.parametrize(
    ("first", "second"), [("kernels.yaml", "b.yaml"), ("a b.yaml", "kernels.yaml")]
)
def test_two_manifests_do_not_replace_each_others_table(gapfill, manifest, first, second):
    manifest({"Cos": ["7+"]}, name=first)
    manifest({"Sin": ["7+"]}, name=second)
    gapfill("docs", "--kernels", first)
    refusal = gapfill("docs", "--kernels", second)
    assert refusal.exit_code == 2
    assert f"{TABLE}: is generated from another manifest, {first}" in refusal.stderr
    assert gapfill("docs", "--kernels", first, "--check").exit_code == 0
    assert gapfill("docs", "--kernels", first, "--check", "--output", TABLE).exit_code == 0
    Path(first).unlink()
    assert gapfill("docs", "--kernels", second).exit_code == 0
    assert "|Sin|" in TABLE.read_text()


def test_two_tables_in_a_folder_each_keep_their_picture(gapfill, manifest):
    manifest({"Cos": ["7+"]})
    manifest({"Sin": ["7+"]}, name="b.yaml")
    gapfill("docs")
    gapfill("docs", "--kernels", "b.yaml", "--output", "docs/B.md")
    assert gapfill("docs", "--check").exit_code == 0
    assert "(B-coverage.svg)" in Path("docs/B.md").read_text()
    assert ">Sin<" in Path("docs/B-coverage.svg").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_special_file_is_not_replaced(gapfill, manifest):
    manifest({"Cos": ["7+"]})
    os.mkfifo("pipe")
    assert "not a regular file" in gapfill("docs", "--output", "pipe").stderr
    assert Path("pipe").is_fifo()


def test_a_pinned_table_shows_no_later_signature(gapfill, manifest):
    manifest({"Pad": ["13+"]}, opset=17)
    assert "axes" not in gapfill("docs", "--output", "-").stdout
    assert "axes" in gapfill("docs", "--output", "-", "--opset", 18).stdout


def test_the_picture_has_a_bar_for_each_schema_version(gapfill, manifest):
    manifest({"Pad": ["11-12", "13+"], "Upsample": ["9"]}, opset=19)
    gapfill("docs")
    bars = [each for each in ElementTree.parse(PICTURE).iter() if each.tag.endswith("rect")][5:]
    cell = int(bars[0].get("width")) + 1
    assert [(bar.get("class"), (int(bar.get("width")) + 1) // cell) for bar in bars] == [
        *[("earlier", 1), ("earlier", 9), ("kernel", 2), ("kernel", 5), ("gap", 1), ("gap", 1)],
        *[("earlier", 6), ("earlier", 2), ("kernel", 1), ("deprecated", 10)],
    ]
    assert "href" not in PICTURE.read_text()


def test_import_marks_what_is_not_gapfills_and_keeps_an_edited_manifest(gapfill, dump_text):
    Path("d.json").write_text(dump_text)
    text = gapfill("import", "d.json", "--provider", "cpu", "--opset", 23).stdout
    for line in (
        "opset: {ai.onnx: 23}",
        "implemented_elsewhere: [CPUExecutionProvider]",
        "ai.onnx: [MemcpyFromHost]",
        "com.example: all",
        "types: {T: [float, double]}",
    ):
        assert f"{line}\n" in text
    Path("kernels.yaml").write_text(text)
    assert gapfill("import", "d.json", "--output", "kernels.yaml").exit_code == 2
    assert Path("kernels.yaml").read_text() == text
    assert gapfill("import", "d.json", "--output", "kernels.yaml", "--force").exit_code == 0
    assert "CUDA" in Path("kernels.yaml").read_text()


def test_a_manifest_is_not_imported(gapfill, manifest):
    manifest({"Cos": ["7+"]})
    result = gapfill("import", "kernels.yaml")
    assert result.exit_code == 2
    assert "is a manifest already" in result.stderr


@pytest.mark.parametrize("seed", range(5))
def test_docs_and_import_round_trip(gapfill, manifest, findings, seed):
    rng, ops = random.Random(seed), {}
    for op, schemas in rng.sample(sorted(load_history().operators["ai.onnx"].items()), 25):
        ops[op] = [
            (
                rng.choice([f"{s.version}+", f"{s.version}-{s.version + rng.randrange(3)}"]),
                {n: rng.sample(sorted(t), rng.randint(1, len(t))) for n, t in s.types.items()},
                rng.choice([[], ["channels_last"]]),
            )
            for s in rng.sample(schemas, rng.randint(1, len(schemas)))
        ]
    manifest(ops)
    gapfill("docs")
    assert gapfill("import", TABLE, "--opset", 23, "--output", "again.yaml").exit_code == 0
    assert gapfill("docs", "--kernels", "again.yaml", "--check").exit_code == 0
    first, again = (findings("--kernels", name) for name in ("kernels.yaml", "again.yaml"))
    assert [(f["code"], f["op"], f["versions"]) for f in first] == [
        (f["code"], f["op"], f["versions"]) for f in again
    ]


def test_a_table_from_elsewhere_loses_no_provider(gapfill, table_text):
    Path("table.md").write_text(table_text, "utf-8")
    words = ("docs", "--kernels", "table.md", "--output", "table.md")
    refusal = gapfill(*words, "--provider", "cpu")
    assert refusal.exit_code == 2 and "would lose its rows for" in refusal.stderr
    assert Path("table.md").read_text("utf-8") == table_text
    assert gapfill(*words).exit_code == 0


def test_import_writes_no_yaml_under_a_name_that_reads_as_another_source(gapfill, dump_text):
    Path("d.json").write_text(dump_text)
    assert "name it k.yaml" in gapfill("import", "d.json", "--output", "k.json").stderr
    assert not Path("k.json").exists()


def test_the_picture_leaves_out_what_needs_no_kernel(gapfill, manifest):
    manifest({"Constant": ["1+"], "Cos": ["7+"]})
    gapfill("docs")
    assert ">Cos<" in PICTURE.read_text() and "Constant" not in PICTURE.read_text()
