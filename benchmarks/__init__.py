"""Benchmarks. Each module runs with `python -m`; docs/performance.md gives the commands."""
