"""Keeping a process's own stdin and stdout out of reach of plugins and bots that read or print."""

import os
import sys


def take_stdout() -> int:
    """A descriptor for the real stdout. Whatever else prints, even from C, now reaches stderr."""
    private = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return private


def take_stdin() -> int:
    """A descriptor for the real stdin. From now on whatever else reads finds it empty."""
    private = os.dup(0)
    point_at_nothing(0)
    return private


def point_at_nothing(descriptor: int) -> None:
    with open(os.devnull, "r+b") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), descriptor)
