"""The steps whose prose changed only cosmetically, and so need no review.

The table is model-checked: a language model read each step's whole diff in onnx's schemas. An
entry lists the very edits that it allows, as (old, new) wording, with backticks left out. ONNX
edits released schemas, so the edits are applied afresh to the installed onnx's text, and any
difference that remains makes the step need a review again.
"""

from collections.abc import Mapping

Edits = tuple[tuple[str, str], ...]


def _bullets(*openings: str) -> Edits:
    """Sentences that became items of a list."""
    return tuple((opening, f"* {opening}") for opening in openings)


_BACKTICKS_ONLY: Edits = ()
_KEEPDIMS: Edits = (("keepdims equal 0", "keepdims equals 0"),)
_TYPES_REMARK: Edits = (
    ("", "(Opset 14 change): Extend supported types to include uint8, int8, uint16, and int16."),
)

COSMETIC_STEPS: Mapping[str, Edits] = {
    "Abs-13": (("the absolute is,", "absolute value,"),),
    "Add-14": _TYPES_REMARK,
    "ArgMax-13": _KEEPDIMS,
    "ArgMin-13": _KEEPDIMS,
    "DepthToSpace-13": _BACKTICKS_ONLY,
    "Div-14": _TYPES_REMARK,
    "GatherElements-13": (
        ("[ [ [1, 1], [4, 3], ], ]", "[ [1, 1], [4, 3], ]"),
        ("[ [ [4, 8, 3], [7, 2, 3], ], ]", "[ [4, 8, 3], [7, 2, 3], ]"),
    ),
    "Gemm-6": (("Input tensor C, can be inplace.", "Input tensor C"),),
    "Gemm-13": _bullets("A' = transpose", "B' = transpose"),
    "LRN-13": _BACKTICKS_ONLY,
    "LSTM-22": (("hidde_size", "hidden_size"),),
    "Loop-16": _bullets('input ("", ', "input (trip_count, "),
    "Mul-14": _TYPES_REMARK,
    "NegativeLogLikelihoodLoss-13": _BACKTICKS_ONLY,
    "Pow-13": (("Output tensor.", "Output tensor"),),
    "QuantizeLinear-24": (("y_scale.Default", "y_scale. Default"),),
    "SoftmaxCrossEntropyLoss-13": _bullets("shape(scores):", "shape(labels):", "If reduction ="),
    "Sub-14": _TYPES_REMARK,
}


def differ_only_by(edits: Edits, old: str, new: str) -> bool:
    """Whether the two texts are one, once the edits are undone wherever either has them."""
    return _undone(edits, old) == _undone(edits, new)


def _undone(edits: Edits, text: str) -> list[str]:
    text = " ".join(text.replace("`", "").split())
    for before, after in edits:
        # Where the new wording starts the old, as when a full stop was dropped, redo instead.
        text = text.replace(before, after) if after in before else text.replace(after, before)
    return text.split()
