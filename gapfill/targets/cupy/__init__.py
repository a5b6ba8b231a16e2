"""The CuPy target: renders the `generated` package from the template families."""
