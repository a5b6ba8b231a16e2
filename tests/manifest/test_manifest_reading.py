import random
import subprocess
import sys
from pathlib import Path

import pytest

from gapfill.core.errors import InputError
from gapfill.core.kernels import CUPY_PROVIDER, Folders, OperatorKey
from gapfill.sources.manifest import parse_manifest, read_config
from gapfill.sources.onnx_defs import load_history
from gapfill.sources.selection import open_source
from gapfill.targets.manifest.text import dump_manifest

FORMAT_1 = Path(__file__).parent / "data" / "format-1.yaml"
CLEAN = """\
format: 1
providers:
  CuPyExecutionProvider:
    ai.onnx:
      Pad:
        - versions: 13-17
          types: {T: [float, float16]}
        - versions: 18+
          types: {T: [float, float16]}
"""


def parse(text):
    return parse_manifest(text, Path("kernels.yaml"), load_history())


def meaning(kernels):
    return {
        key: [(str(each.versions), each.types, each.options) for each in registrations]
        for key, registrations in kernels.operators.items()
    }


def test_format_1_opens_with_every_key():
    kernels = open_source(str(FORMAT_1), load_history())
    pad = OperatorKey("CUDAExecutionProvider", "ai.onnx", "Pad")
    floats = {"T": {"float", "float16"}}
    folder = FORMAT_1.parent

    assert kernels.opsets == {"ai.onnx": 22, "ai.onnx.ml": 4}
    assert kernels.folders == Folders(
        folder / "build/kernels", folder / "site", folder / "my templates"
    )
    assert kernels.implemented_elsewhere == {"CUDAExecutionProvider"}
    assert kernels.external_domains == {"com.microsoft"}
    assert kernels.external_operators == {("ai.onnx", "MemcpyFromHost")}
    assert kernels.reviews == {pad: {18, 19}}
    [ignore] = kernels.ignores
    assert (ignore.reason, ignore.location.line) == ("Planned", 14)
    assert ignore.covers(pad, "unbounded", [21])
    assert not ignore.covers(pad, "unbounded", [21, 23])
    assert kernels.priority(pad) == "P1"
    assert kernels.priority(pad._replace(op="Conv")) == "P3"
    assert meaning(kernels)[CUPY_PROVIDER, "ai.onnx", "ConvTranspose"] == [
        ("11-21", floats, {"channels_last"}),
        ("22+", floats, set()),
    ]
    assert [(str(r.versions), r.location.line) for r in kernels.operators[pad]] == [
        ("13-17", 34),
        ("18", 35),
        ("19+", 36),
    ]


def test_a_dump_reads_back_the_same():
    kernels = open_source(str(FORMAT_1), load_history())
    text = dump_manifest(kernels)
    again = parse(text)
    assert meaning(again) == meaning(kernels)
    for field in ("opsets", "reviews", "priorities", "external_domains", "external_operators"):
        assert getattr(again, field) == getattr(kernels, field)
    assert dump_manifest(again) == text


def test_a_dump_joins_typed_registrations_but_keeps_a_conflict():
    head = "providers: {P: {ai.onnx: {Pow: ["
    pairs = [("float", "int32"), ("float", "int64"), ("double", "int32"), ("double", "int64")]
    entries = [f"{{versions: 15+, types: {{T: [{a}], T1: [{b}]}}}}" for a, b in pairs]

    def dumped(chosen):
        return parse(dump_manifest(parse(head + ", ".join(chosen) + "]}}}"))).registrations

    assert [r.types for r in dumped(entries)] == [
        {"T": {"float", "double"}, "T1": {"int32", "int64"}}
    ]
    assert len(dumped(entries[:3])) == 2  # one would also claim double with int64
    assert len(dumped(entries[:1] * 2)) == 2


SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "bom": "\ufeff" + CLEAN,
    "no final newline": CLEAN.rstrip(),
    "trailing white space": CLEAN.replace("\n", " \t\n"),
    "tabs on blank and comment lines": CLEAN.replace("\n", "\n\t\n\t# café\n"),
    "tab after a colon": CLEAN.replace("versions: ", "versions:\t"),
    "document marks": f"---\n{CLEAN}...\n",
    "quoted numbers": CLEAN.replace("format: 1", "format: '1'").replace("13-17", '["13", "17"]'),
    "spaced range": CLEAN.replace("13-17", "13 - 17"),
    "en dash": CLEAN.replace("13-17", "13\N{EN DASH}17"),
    "int max": CLEAN.replace("18+", "[18, 2147483647]"),
    "float32": CLEAN.replace("[float,", "[float32,"),
    "tensor()": CLEAN.replace("float16", "tensor(float16)"),
    "empty domain": CLEAN.replace("ai.onnx", '""'),
    "anchors": "providers: {CuPyExecutionProvider: {ai.onnx: {Pad: [\n"
    "  &a {versions: 13-17, types: {T: [float, float16]}}, {<<: *a, versions: 18+}]}}}",
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it(name):
    assert meaning(parse(SAVED[name])) == meaning(parse(CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("format: 1", "format: 2\nnovelty: 1", 1, "format 2 is newer"),
        ("providers", "provider", 2, "Did you mean providers?"),
        ("CuPyExecutionProvider", "cupy", 3, "Write CuPyExecutionProvider"),
        ("ai.onnx", "ai.onx", 4, "Did you mean ai.onnx?"),
        ("ai.onnx", "Abs", 4, "under their domain"),
        ("Pad", "Padd", 5, "Did you mean Pad?"),
        ("Pad", "../../x", 5, "cannot be an operator's name"),
        ("CuPyExecutionProvider", '"x\\n::error::y"', 3, "cannot be a provider's name"),
        ("      Pad:", "      Pad: [{versions: 2}]\n      Pad:", 6, "appears twice"),
        ("13-17", "17-13", 6, "ends before it starts"),
        ("13-17", "[13]", 6, "the first version and the last"),
        ("13-17", "13.17", 6, "not a version range"),
        ("13-17", "", 6, "`versions` is empty"),
        ("versions: 13-17", "options: channels_last", 6, "has no `versions`"),
        ("13-17", "13-17\n          options: [channel_last]", 7, "Did you mean channels_last?"),
        ("float16", "flaot16", 7, "Did you mean float16?"),
        ("float16", "map(int64, float)", 7, "in quotes"),
        ("{T:", "{t:", 7, "It has T, Tind"),
        ("[float, float16]", "[]", 7, "lists no type"),
        ("[float, float16]", "*floats", 7, "no finished anchor"),
        ("format: 1", "```yaml\nformat: 1", 1, "Markdown fence"),
        ("format: 1", "format:\xa01", 1, "no-break space"),
        ("      Pad", "\tPad", 5, "a tab indents"),
        ("      Pad", "<<<<<<< HEAD\n      Pad", 5, "merge conflict"),
        ("format: 1", "format: 1\n---", 3, "second YAML document"),
        ("format: 1", "format: 1\nignore: [{op: Pad}]", 2, "has no `reason`"),
        ("format: 1", "format: 1\nignore: [{reason: all}]", 2, "every finding"),
        ("format: 1", "format: 1\nreviewed: {cupy: {ai.onnx: [Pad]}}", 2, "such as Pad-19"),
        ("format: 1", "format: 1\nimplemented_elsewhere: [cuda]", 2, "has no provider cuda"),
        ("format: 1", "format: 1\npriorities: [{provider: cuppy, priority: P1}]", 2, "mean cupy?"),
        ("format: 1", "format: 1\nignore: [{provider: dml, reason: x}]", 2, "It has CuPyExecution"),
        ("format: 1", "format: 1\n# \0", 2, "control characters"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, line, message):
    with pytest.raises(InputError) as raised:
        parse(CLEAN.replace(old, new, 1))
    assert message in str(raised.value)
    assert str(raised.value).startswith(f"kernels.yaml:{line}: ")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "empty"), (b"# nothing\n", "empty"), (CLEAN.encode("utf-16"), "Save the file as UTF-8")],
)
def test_an_unreadable_file_is_named(tmp_path, data, message):
    (tmp_path / "k.yaml").write_bytes(data)
    with pytest.raises(InputError, match=message):
        open_source(str(tmp_path / "k.yaml"), load_history())


def test_a_config_file_holds_no_registrations(tmp_path):
    (tmp_path / "config.yaml").write_text(CLEAN)
    with pytest.raises(InputError, match="holds no registrations"):
        read_config(tmp_path / "config.yaml", load_history())


def _alias_bomb():
    lines = ["anchors:", "  a0: &a0 [x, x, x, x, x, x, x, x, x]"]
    lines += [f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 25)]
    return "\n".join(lines)


def _alias_chain():
    links = (f"  a{n}: &a{n} {{<<: *a{n - 1}}}" for n in range(1, 2000))
    return "\n".join(["anchors:", "  a0: &a0 {}", *links, "providers: *a1999"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs setrlimit")
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (_alias_bomb, "with aliases expanded"),
        (_alias_chain, "levels deep"),
        (lambda: "[" * 1_000_000, "nest"),
        (lambda: "[" + "a," * 10_000_000, "more than 1,000,000 values"),
        (lambda: "#" * (33 << 20), "larger than the limit"),
    ],
)
def test_limits_hold_under_a_cap_on_memory_and_time(tmp_path, make, message):
    (tmp_path / "k.yaml").write_text(make())
    script = (
        "import resource, sys\n"
        "resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))\n"
        "resource.setrlimit(resource.RLIMIT_CPU, (10, 10))\n"
        "from gapfill.sources.selection import open_source\n"
        "open_source(sys.argv[1], None)"
    )
    command = [sys.executable, "-c", script, tmp_path / "k.yaml"]
    last = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()[-1]
    assert "InputError" in last and message in last


def test_a_mutated_manifest_gives_a_result_or_a_clean_error():
    rng = random.Random(9)
    original = FORMAT_1.read_text()
    pieces = [*"[]{}:,-&*#'\"\n\t |>?!~", "<<: ", "*floats", "null", "0", "\u2028", "é", "\n  "]
    outcomes = set()
    for _ in range(1500):
        text = original
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.choice([0, 1, 4, 30]) :]
        try:
            parse(text)
            outcomes.add("read")
        except InputError as error:
            assert error.location.line
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
