"""ONNX's node tests cover only Hardmax-13 on float, so this covers every version and type."""

import numpy as np
import pytest

from gapfill.testing import assert_same, random_values, subjects

from .. import REGISTRY


@pytest.mark.parametrize("subject", subjects(REGISTRY, "Hardmax"), ids=str)
def test_every_version_and_type(device, subject):
    x = random_values(subject.rng(), (2, 3, 5), subject.input_type())
    axes = 1 if subject.version >= 13 else (1, 2)
    expected = np.equal(x, x.max(axes, keepdims=True)).astype(x.dtype)
    assert_same(subject.run(device, x, axis=1), expected)
