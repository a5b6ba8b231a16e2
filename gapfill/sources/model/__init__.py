"""Reads ONNX models, and the function bodies of ONNX's operators, into core values."""

from collections.abc import Collection, Mapping
from pathlib import Path

import onnx

from gapfill.core.errors import InputError, Location
from gapfill.core.models import Model
from gapfill.core.schemas import ONNX_DOMAIN
from gapfill.sources.model.file import load_without_weights
from gapfill.sources.model.functions import function_body, inline_local_functions
from gapfill.sources.model.graph import read_graph
from gapfill.sources.model.protos import MalformedModelError, imported_opsets

__all__ = ["function_body", "newest_ir_version", "read_model"]


def read_model(path: Path, native: Collection[tuple[str, str]] = ()) -> Model:
    """Read a model, but never its external weights.

    `native` holds the domain and name of each operator that the runtime has kernels for. A
    model-local function of such a name is not inlined, because the runtime prefers its kernel.
    """
    location = Location(str(path))
    try:
        proto = load_without_weights(path)
        proto = inline_local_functions(proto, native)
        return Model(str(path), proto.ir_version, imported_opsets(proto), read_graph(proto))
    except MalformedModelError as error:
        mend = "onnx.checker.check_model may say more; export the model again."
        raise InputError(f"is not a valid model: {error}", location, mend) from None
    except InputError as error:
        raise InputError(error.cause, location, error.mend) from None
    except MemoryError:
        mend = "Save it with its weights as external data, which gapfill never reads."
        raise InputError("does not fit in memory", location, mend) from None


def newest_ir_version(opsets: Mapping[str, int]) -> int | None:
    """The newest IR version that a runtime loads, given the newest opsets that it loads.

    Both limits come from the onnx release that the runtime was built with.
    """
    releases = onnx.helper.VERSION_TABLE
    return max(
        (ir for _, ir, opset, *_ in releases if opset == opsets.get(ONNX_DOMAIN)), default=None
    )
