"""Paths as text that JSON can hold, and that means the same in any locale."""

import os
from pathlib import Path


def path_as_text(path: Path) -> str:
    """A byte that is not UTF-8 is spelled out, so such a path does not come back."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def path_from_text(text: str) -> Path:
    return Path(os.fsdecode(text.encode()))
