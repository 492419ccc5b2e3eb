"""Measurements of `match` and `tournament`: `python -m benchmarks.matches.NAME`."""
