"""Measurements behind docs/benchmarks.md. Run one as `python -m tools.benchmarks.NAME`."""
