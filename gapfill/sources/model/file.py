"""Parses a model file and drops its weights, or says what the file is instead."""

import math
import re
from collections.abc import Iterable
from pathlib import Path

import onnx
from google.protobuf.message import DecodeError

from gapfill.core.errors import InputError
from gapfill.core.models import SMALL_TENSOR
from gapfill.sources.model.protos import subgraphs

MAX_BYTES = 2**31 - 1  # protobuf's own limit

_EXPORT = "Export the model to ONNX first."
_OTHER_FORMATS = (
    (
        rb"(\xef\xbb\xbf)?version https://git-lfs",
        "a Git LFS pointer",
        "Fetch the model with `git lfs pull`.",
    ),
    (rb"....ORTM", "in ONNX Runtime's .ort format", "Give the .onnx file that it was made from."),
    (rb"....TFL3", "a TensorFlow Lite model", _EXPORT),
    (rb"PK\x03\x04", "a zip archive, such as a PyTorch checkpoint", _EXPORT),
    (rb"\x80[\x02-\x05]", "a Python pickle", _EXPORT),
    (rb"GGUF", "a GGUF file", _EXPORT),
    (rb"\x89HDF", "an HDF5 file", _EXPORT),
    (rb"....\0\0\0\0\{", "a safetensors file", _EXPORT),
    (rb"\x1f\x8b", "a gzip archive", "Unpack it first."),
    (rb"(?i)\s*<(!doctype html|html)", "a web page", "Download the raw file instead."),
    (rb"[\t\n\r -~]+\Z", "text", "If it is a model, save it in binary form with onnx.save."),
)
# A model starts with its IR version, and goes on with another of its fields.
_MODEL_START = rb"\x08([\x01-\x7f]([\x12\x1a\x22\x28\x32\x3a\x42].*)?)?\Z"
_DATA_FIELDS = (
    "raw_data",
    "float_data",
    "double_data",
    "int32_data",
    "int64_data",
    "uint64_data",
    "string_data",
)


def load_without_weights(path: Path) -> onnx.ModelProto:
    model = _parse(_read(path))
    _drop_graph_weights(model.graph)
    for function in model.functions:
        _drop_node_weights(function.node)
    model.ClearField("training_info")
    # protobuf gives memory back only with the whole message, so go on with a copy.
    return onnx.load_model_from_string(model.SerializeToString())


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            mend = "A model this large keeps its weights as external data: give its .onnx file."
            raise InputError("is over 2 GiB, more than an ONNX file can hold", mend=mend)
        if not (path.is_file() or path.is_fifo()):
            raise InputError("is not a file", mend="Give the path of a .onnx file.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def _parse(data: bytes) -> onnx.ModelProto:
    try:
        model = onnx.load_model_from_string(data)
    except DecodeError:
        raise _not_a_model(data[:256]) from None
    # The opsets are stored after the graph, so a file that was cut between the two still parses.
    if not (model.HasField("graph") and model.opset_import and model.ir_version > 0):
        raise _not_a_model(data[:256])
    return model


def _not_a_model(head: bytes) -> InputError:
    if not head:
        return InputError("is empty", mend="Export or download the model again.")
    for signature, what, mend in _OTHER_FORMATS:
        if re.match(signature, head, re.DOTALL):
            return InputError(f"is {what}, not an ONNX model", mend=mend)
    if re.match(_MODEL_START, head, re.DOTALL):
        return InputError(
            "starts like an ONNX model, but is truncated or damaged, "
            "or nests subgraphs more than about 30 deep",
            mend="Export or download it again.",
        )
    return InputError("is not an ONNX model", mend="Give the .onnx file, not its external weights.")


def _drop_graph_weights(graph: onnx.GraphProto) -> None:
    for tensor in graph.initializer:
        _drop_data(tensor)
    for sparse in graph.sparse_initializer:
        _drop_data(sparse.values)
        _drop_data(sparse.indices)
    _drop_node_weights(graph.node)


def _drop_node_weights(nodes: Iterable[onnx.NodeProto]) -> None:
    for node in nodes:
        if attributes := node.attribute:
            for attribute in attributes:
                if attribute.HasField("t"):
                    _drop_data(attribute.t)
            for graph in subgraphs(attributes):
                _drop_graph_weights(graph)


def _drop_data(tensor: onnx.TensorProto) -> None:
    """Small tensors keep their values, because shape inference reads them."""
    if math.prod(tensor.dims[:64]) > SMALL_TENSOR:
        for field in _DATA_FIELDS:
            tensor.ClearField(field)
