"""Packages in a user's project, with few operators, old versions and few types."""

import pytest

NARROW = {
    "Add": "[{versions: 1-5, types: {T: [double]}}]",
    "ArgMax": "[{versions: 1-10, types: {T: [int8]}}]",
    "Cast": "[{versions: 1-5, types: {T1: [float, int32], T2: [float]}}]",
    "ConvTranspose": "[{versions: 1-10, types: {T: [double]}}]",
    "DequantizeLinear": "[{versions: 10-12, types: {T: [uint8]}}]",
    "EyeLike": "[{versions: 9-21, types: {T1: [float], T2: [int32]}}]",
    "LSTM": "[{versions: 7-13, types: {T: [float16]}}]",
    "Pad": "[{versions: 13-17, types: {T: [int32]}}]",
    "TopK": "[{versions: 1-9, types: {T: [double]}}]",
    "Transpose": "[{versions: 1-12, types: {T: [int64]}}]",
}


@pytest.fixture
def narrow(project):
    project.manifest(NARROW)
    project.run("generate --all --keep-types --to 5")
    return project


def test_the_tests_pass(narrow):
    done = narrow.pytest("generated", "--ignore", "generated/tests/test_onnx_nodes.py")
    assert done.returncode == 0, done.stdout


def test_an_option_that_no_range_registers_is_named(narrow):
    call = "import generated; generated.kernel('ConvTranspose', 1, channels_last=True)"
    assert (
        "ConvTranspose-1 is not registered with channels_last" in narrow.python("-c", call).stderr
    )


def test_ruff_finds_nothing_with_its_default_settings(narrow):
    pytest.importorskip("ruff")
    done = narrow.python("-m", "ruff", "check", "--isolated", "--no-cache", "generated")
    assert done.returncode == 0, done.stdout
