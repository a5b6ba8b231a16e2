"""The CuPy target: renders the `generated` package from the template families."""

from gapfill.targets.cupy.package import render_package

__all__ = ["render_package"]
