"""ConvTranspose in float32, TF32 and float16: decoders, vocoders, thin and channels-last layers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from benchmarks.kernels.row import Row, dimensions, random

TARGET = "2x cuDNN as a geometric mean, and at least 0.9x"
_TOLERANCES = {"float32": 1e-5, "TF32": 2e-3, "float16": 2e-3}


@dataclass(frozen=True)
class Layer:
    name: str
    x: Sequence[int]
    w: Sequence[int]
    stride: int
    pad: int
    groups: int = 1
    output_padding: int = 0
    channels_last: bool = False


LISTED = (
    Layer("dcgan", (64, 256, 32, 32), (256, 128, 4, 4), 2, 1),
    Layer("unet", (8, 128, 128, 128), (128, 64, 2, 2), 2, 0),
    Layer("to-rgb", (16, 64, 128, 128), (64, 3, 4, 4), 2, 1),
    Layer("depthwise", (16, 64, 128, 128), (64, 1, 4, 4), 2, 1, groups=64),
    Layer("vocoder", (1, 512, 1024), (512, 256, 16), 8, 4),
    Layer("unet3d", (1, 64, 32, 32, 32), (64, 32, 2, 2, 2), 2, 0),
)


def _row(layer: Layer, precision: str, drawn: bool = False) -> Row:
    rank, dtype = len(layer.x) - 2, precision.replace("TF32", "float32")
    peer = getattr(torch.nn.functional, f"conv_transpose{rank}d")

    def inputs() -> list[torch.Tensor]:
        x, w = random(layer.x, dtype), random(layer.w, dtype, layer.w[0] ** -0.5)
        x = x.movedim(1, -1).contiguous() if layer.channels_last else x
        return [x, w]

    def setup(x, w):
        """cuDNN alone, since PyTorch would add a bias in a pass of its own."""
        settings = layer.stride, layer.pad, layer.output_padding, layer.groups
        if not layer.channels_last:
            return lambda: peer(x, w, None, *settings)
        x = x.movedim(-1, 1)
        return lambda: peer(x, w, None, *settings).movedim(1, -1)

    return Row(
        f"ConvTranspose {layer.name} {precision}",
        "ConvTranspose",
        22,
        inputs,
        {
            "strides": [layer.stride] * rank,
            "pads": [layer.pad] * 2 * rank,
            "output_padding": [layer.output_padding] * rank,
            "group": layer.groups,
            "channels_last": layer.channels_last,
            "tf32": precision == "TF32",
        },
        torch_setup=setup,
        tolerance=_TOLERANCES[precision],
        drawn=drawn,
    )


def draw(rng: np.random.Generator, channels_last: bool = False) -> Layer:
    """A layer of odd sizes, with about as much work as the listed ones or less."""
    rank = int(rng.choice([2, 3] if channels_last else [1, 2, 2, 2, 3]))
    forms = [(2, 2, 0, 0), (3, 2, 1, 1), (3, 2, 1, 0), (4, 2, 1, 0), (3, 1, 1, 0)]
    forms += [(5, 2, 2, 1), (3, 3, 0, 0), (8, 4, 2, 0)] * (rank < 3)
    kernel, stride, pad, extra = forms[rng.integers(len(forms))]
    groups = int(rng.choice([1, 1, 1, 1, 4]))
    channels, maps = (4 * int(2 ** rng.uniform(2, 7.5)) for _ in range(2))
    products = channels * maps // groups * kernel**rank
    pixels = min(2 ** rng.uniform(29, 34) / products, 2**25 / max(channels, maps * stride**rank))
    batch = int(rng.choice([1, 2, 5, 16]))
    lengths = [
        max(int((pixels / batch) ** (1 / rank) * rng.uniform(0.7, 1.3)), 3) for _ in range(rank)
    ]
    x, w = (batch, channels, *lengths), (channels, maps // groups, *[kernel] * rank)
    name = f"{dimensions(x)} by {dimensions(w)} stride {stride}" + " channels-last" * channels_last
    return Layer(name, x, w, stride, pad, groups, extra, channels_last)


def rows(rng: np.random.Generator) -> Iterator[Row]:
    for precision in _TOLERANCES:
        for layer in LISTED:
            yield _row(layer, precision)
    for precision in [*_TOLERANCES] * 2:
        yield _row(draw(rng), precision, drawn=True)
    yield _row(draw(rng, channels_last=True), "float16", drawn=True)
