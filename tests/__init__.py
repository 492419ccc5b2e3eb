"""Benchmarks import `tests.support`. Without this file, the `tests` that RLCard installs wins."""
