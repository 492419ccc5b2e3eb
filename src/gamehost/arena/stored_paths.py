"""Paths as text that JSON can hold, and that means the same in any locale."""

import os
import re
from hashlib import blake2b
from pathlib import Path


def path_as_text(path: Path) -> str:
    """A byte that is not UTF-8 is spelled out, so such a path does not come back."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def file_name(name: str) -> Path:
    """A player's name, or where some system could not take that, a likeness that is its alone."""
    safe = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]|^[. ]|[. ]$', "_", name)[:60]
    safe = safe.encode()[:200].decode(errors="ignore")
    return path_from_text(safe if safe == name else f"{safe}-{short_digest(name)}")


def short_digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=4).hexdigest()


def path_from_text(text: str) -> Path:
    return Path(os.fsdecode(text.encode()))
