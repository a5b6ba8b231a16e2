"""`gapfill model` and `gapfill audit --model`, on small models and a small kernel dump."""

import json
import random

import numpy as np
import onnx
import onnx.parser
import pytest
from click.testing import CliRunner

from gapfill.cli import main

OPEN = 2**31 - 1
CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
FLOATS = ["tensor(float)", "tensor(float16)"]
KERNELS = [
    (CUDA, "Relu", 6, OPEN, FLOATS),
    (CUDA, "Relu", 13, 14, FLOATS),
    (CUDA, "Pad", 11, 17, FLOATS),
    (CUDA, "Pad", 18, OPEN, FLOATS),
    (CUDA, "Shape", 13, 21, None),
    (CUDA, "Reshape", 13, 21, None),
    (CUDA, "If", 13, 21, None),
    (CUDA, "Cast", 13, 21, None),
    (CPU, "Relu", 6, 14, ["tensor(float)", "tensor(double)"]),
    (CPU, "Pad", 11, 21, ["tensor(float)"]),
    (CPU, "Abs", 13, OPEN, None),
]
PAD = """g ({t}[2,8] x) => ({t}[2,10] y) <int64[4] p = {{0,1,0,1}}> {{
    a = Relu(x)  [pad] b = Pad<mode="{mode}">(a, p)  y = Relu(b) }}"""


def build(graph, opset=19, ir=9):
    head = f'<ir_version: {ir}, opset_import: ["": {opset}, "local": 1]>'
    return onnx.parser.parse_model(head + graph)


def pad(opset=19, t="float", mode="edge", ir=9):
    return build(PAD.format(t=t, mode=mode), opset, ir)


def function(name, body, attributes=""):
    head = '<domain: "local", opset_import: ["": 19, "local": 1]>'
    return f"{head} {name} {attributes} (a) => (b) {{ {body} }}"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dump = [
        {
            "provider": provider,
            "domain": "",
            "op_name": op,
            "version_range": [start, end],
            "type_constraints": {"T": types} if types else {},
        }
        for provider, op, start, end, types in KERNELS
    ]
    (tmp_path / "k.json").write_text(json.dumps(dump))

    def invoke(model, *arguments, command=("model",)):
        data = model if isinstance(model, bytes) else model.SerializeToString()
        (tmp_path / "m.onnx").write_bytes(data)
        words = [*command, "m.onnx", "--kernels", "k.json", *arguments]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return invoke


@pytest.fixture
def check(run):
    def invoke(model, *arguments):
        result = run(model, "--format", "json", *arguments)
        return json.loads(result.stdout)["models"][0] | {"exit": result.exit_code}

    return invoke


def gaps(report):
    return [(g["op"], g["count"], g["reason"], g["lands_on"]) for g in report["gaps"]]


def test_an_open_range_stops_short(check):
    report = check(pad(), "--nodes")
    assert gaps(report) == [("Pad", 1, "version-not-registered", CPU)]
    assert (report["runs"], report["best_opset"], report["exit"]) == (True, 18, 1)
    gap = report["gaps"][0]
    assert "18+" in gap["message"]
    assert "Export at opset 18" in gap["mend"]
    assert "gapfill generate Pad --to 19" in gap["mend"]
    assert gap["nodes"] == ["pad"]
    assert report["crossings"] == {"tensors": 2, "least_bytes": (16 + 20) * 4}
    assert check(pad(18))["exit"] == 0


def test_providers_are_tried_in_the_order_given(check):
    assert check(pad(), "--provider", "cpu", "--provider", "cuda")["exit"] == 0
    assert check(pad(), "--provider", "cuda")["runs"] is False


def test_best_opset_can_express_the_attributes(check):
    report = check(pad(mode="wrap"), "--opset", "21")
    assert report["best_opset"] == 21
    assert {"opset": 18, "leaving": None, "obstacle": "Pad-18 has no mode=wrap"} in report["opsets"]


@pytest.mark.parametrize(
    ("inputs", "nodes", "opset", "obstacle"),
    [
        (
            "float[1,1,2,2] a, float[1,2,2,2] b, float[1,1,2,2,2] c, float[1,2,2,2,3] d",
            "y = GridSample(a, b)  z = GridSample(c, d)",
            19,
            "GridSample-16 takes no X of rank 5",
        ),
        (
            "float[2,3] a, float b, float[3] c",
            "y = QuantizeLinear(a, b)  z = QuantizeLinear(a, c)",
            12,
            "QuantizeLinear-10 takes no y_scale of rank 1",
        ),
        ("float[2,3] a, float[3] b", "y = Max(a, a)  z = Max(a, b)", 7, "Max-6 does not broadcast"),
    ],
)
def test_best_opset_can_express_the_ranks(check, inputs, nodes, opset, obstacle):
    def obstacles(body):
        report = check(build(f"g ({inputs}) => (y) {{ {body} }}", 20))
        return {trial["opset"]: trial.get("obstacle") for trial in report["opsets"]}

    assert obstacles(nodes)[opset] == obstacle
    assert not obstacles(nodes)[opset + 1]
    assert not obstacles(nodes.partition("  ")[0])[opset]


def test_float16_runs_through_float32_on_the_cpu(check):
    report = check(pad(t="float16"), "--provider", "cpu")
    assert (report["runs"], report["exit"]) == (True, 0)
    assert check(pad(t="float16"))["gaps"][0]["through_float32"]


def test_each_reason(check):
    assert gaps(check(pad(18, t="double")))[0] == ("Relu", 2, "type-not-registered", CPU)
    absolute = build("g (float[2] x) => (float[2] y) { y = Abs(x) }")
    assert gaps(check(absolute)) == [("Abs", 1, "no-kernel", CPU)]
    old = build("g (float[2] x, float[1] s) => (float[4] y) { y = Upsample(x, s) }", 10)
    assert gaps(check(old)) == [("Upsample", 1, "deprecated", None)]
    too_new = check(pad(ir=8), "--opset", "18")
    assert gaps(too_new) == [("*", 3, "opset-not-loaded", None)]
    assert (too_new["runs"], too_new["best_opset"]) == (False, 18)
    assert gaps(check(pad(18, ir=11), "--opset", "21")) == [("*", 3, "ir-version-not-loaded", None)]


def test_a_range_that_also_lacks_the_type_says_so(check):
    (gap,) = [each for each in check(pad(t="double"))["gaps"] if each["op"] == "Pad"]
    assert gap["reason"] == "version-not-registered"
    assert "and lacks T=double" in gap["message"]
    assert "cast to a registered type" in gap["mend"]
    assert gap["mend"].endswith("Then implement and register T=double.")


def test_a_type_that_the_schema_forbids_runs_nowhere_whatever_the_kernel_lists(check):
    graph = "g (float8e5m2[2] x) => (int64[1] y) { y = Shape(x) }"
    report = check(build(graph, 18), "--opset", "20")
    assert gaps(report) == [("Shape", 1, "type-not-registered", None)]
    assert (report["runs"], report["gaps"][0]["mend"]) == (False, "Export at opset 20.")
    assert check(build(graph, 19))["exit"] == 0


def test_an_opset_beyond_onnx_is_refused(run):
    assert run(pad(999)).exit_code == 2


def test_a_shape_computation_is_harmless(check):
    graph = "g (float[N] x) => (float[N] y) { s = Shape(x)  t = Abs(s)  y = Reshape(x, t) }"
    report = check(build(graph))
    assert (report["gaps"], report["exit"], report["crossings"]["tensors"]) == ([], 0, 0)
    assert [group["op"] for group in report["harmless"]] == ["Abs"]


def test_a_tensor_as_large_as_a_shape_says_is_data_but_one_as_long_as_a_shape_is_not(check):
    graph = """g (float[N] x) => (int64[?] y) {{
        s = Shape(x)  r = Shape(s)  t = Abs(r)  c = ConstantOfShape<value = int64[1] {{1}}>({})
        y = Abs(c) }}"""
    assert gaps(check(build(graph.format("s")))) == [
        ("Abs", 1, "no-kernel", CPU),
        ("ConstantOfShape", 1, "no-kernel", None),
    ]
    assert gaps(check(build(graph.format("t")))) == [("ConstantOfShape", 1, "no-kernel", None)]


def test_an_empty_dimension_is_not_taken_for_a_dynamic_one(check):
    graph = """g (float[N] x) => (int64[?] y) <int64[1] n = {0}> {
        c = ConstantOfShape<value = int64[1] {1}>(n)  y = Abs(c) }"""
    assert [group["op"] for group in check(build(graph))["harmless"]] == ["Abs"]


def test_a_narrow_terminal_is_not_overrun(run, monkeypatch):
    monkeypatch.setattr("gapfill.cli.options.terminal_width", lambda: 40)
    lines = run(pad(), "--nodes").stdout.splitlines()
    assert any("18+" in line for line in lines)
    assert [line for line in lines if len(line) > 40 and "`" not in line] == []


def test_subgraphs_and_local_functions_are_followed(check):
    graph = """g (bool c, float[2] x) => (double[2] y) { y = If(c) <
        then_branch = t () => (double[2] u) { u = local.F(x) },
        else_branch = e () => (double[2] v) { v = local.F(x) }> }"""
    widen = function("F", "w = Cast<to: int = @to>(a)  b = Relu(w)", "<to: int = 11>")
    assert gaps(check(build(graph + widen))) == [("Relu", 2, "type-not-registered", CPU)]


@pytest.mark.parametrize(("setting", "doubles"), [("", 2), ("<kind = 1>", 1)])
def test_a_forwarded_attribute_that_is_unset_takes_the_callees_default(check, setting, doubles):
    graph = f"g (float[2] x) => (y, z) {{ y = local.Outer{setting}(x)  z = local.Outer(x) }}"
    functions = (
        function("Outer", "b = local.Middle<type: int = @kind>(a)", "<kind>"),
        function("Middle", "b = local.Inner<to: int = @type>(a)", "<type>"),
        function("Inner", "w = Cast<to: int = @to>(a)  b = Relu(w)", "<to: int = 11>"),
    )
    report = check(build(graph + " ".join(functions)))
    assert gaps(report) == [("Relu", doubles, "type-not-registered", CPU)]
    assert report["unknown"] == []


def test_a_function_body_runs_into_another_gap(check):
    report = check(build("g (float[2] x) => (float[2] y) { y = Bernoulli(x) }", 22))
    assert ("RandomUniformLike", "Bernoulli-22") in [(g["op"], g["within"]) for g in report["gaps"]]


def test_the_unknown_is_not_guessed(check):
    graph = """g (float[2] x) => (double[2] y) {
        a = local.Mystery(x)  b = Relu(a)  c = Cast<to = 11>(b)  d = Relu(c)  y = Relu(d) }"""
    report = check(build(graph))
    assert report["runs"] is None
    assert {group["op"] for group in report["unknown"]} == {"Mystery", "Relu"}
    assert gaps(report) == [("Relu", 2, "type-not-registered", CPU)]


def test_a_kernel_that_the_table_could_not_show_is_unknown(check, tmp_path):
    (tmp_path / "c.yaml").write_text(
        "format: 1\nignore:\n  - {op: NonMaxSuppression, code: no-kernel, reason: unlisted}\n"
    )
    model = build("g (float[1,2,4] b, float[1,1,2] s) => (y) { y = NonMaxSuppression(b, s) }")
    assert check(model)["runs"] is False
    assert check(model, "--config", "c.yaml")["runs"] is None


def test_unsorted_nodes_give_the_same_result(check):
    model = pad()
    model.graph.node.reverse()
    assert check(model) == check(pad())


def test_external_weights_may_be_absent(check, tmp_path):
    model = pad()
    model.graph.initializer[0].CopyFrom(onnx.numpy_helper.from_array(np.array([0, 1, 0, 1]), "p"))
    onnx.save(model, "e.onnx", save_as_external_data=True, location="w.bin", size_threshold=0)
    (tmp_path / "w.bin").unlink()
    assert gaps(check((tmp_path / "e.onnx").read_bytes())) == gaps(check(pad()))


CALL = "g (float[2] x) => (float[2] y) { y = local.F0(x) }"


def chain(length, body):
    links = (function(f"F{i}", body.format(f"local.F{i + 1}")) for i in range(length))
    return build(CALL + " ".join(links))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (b"", "is empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS pointer"),
        (b"PK\x03\x04\0\0", "zip archive"),
        (pad().SerializeToString()[:60], "truncated"),
        (build(CALL + function("F0", "b = local.F0(a)")), "recursive"),
        (chain(40, "c = {0}(a)  b = {0}(c)"), "expand to over"),
        (chain(500, "b = {0}(a)"), "deep"),
        (build("g (float x) => (float y) { a = Relu(y)  y = Relu(a) }"), "feeds itself"),
        (build("g (float x) => (float y) { y = Relu(z) }"), "nothing produces 'z'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(run, model, message):
    result = run(model)
    assert result.exit_code == 2
    assert "m.onnx" in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize("output_format", ["table", "markdown", "github", "sarif", "json"])
def test_names_stay_text(run, output_format):
    model = pad()
    model.graph.node[1].name = model.graph.node[2].op_type = "\n::error::\x1b[31m<img src=x>|"
    result = run(model, "--nodes", "--format", output_format)
    assert result.exit_code == 1
    assert "img src" in result.stdout
    assert "\x1b" not in result.stdout
    assert "\n::error::" not in result.stdout
    if output_format == "markdown":
        assert "<img" not in result.stdout.replace("\\<", "")


def test_mutated_models_give_a_result_or_a_clean_error(run):
    generator = random.Random(7)
    seeds = [pad().SerializeToString(), chain(2, "b = {0}(a)").SerializeToString()]
    statuses = set()
    for _ in range(150):
        data = bytearray(generator.choice(seeds))
        data[generator.randrange(len(data))] = generator.randrange(256)
        statuses.add(run(bytes(data), "--nodes").exit_code)
    assert statuses == {0, 1, 2}


def test_the_audit_ranks_gaps_by_their_nodes(run):
    result = run(pad(), "--format", "json", "--provider", "cuda", command=("audit", "--model"))
    first, *rest = json.loads(result.stdout)["findings"]
    assert (first["op"], first["code"], first["nodes"]) == ("Pad", "unbounded", 1)
    assert {finding["nodes"] for finding in rest} == {0}
