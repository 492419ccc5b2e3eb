"""Telling a new version of an entry from what its bot wrote while it ran."""

import os
import re
from collections.abc import Iterator
from hashlib import file_digest
from math import inf
from pathlib import Path

import msgspec

from gamehost.arena.stored_paths import path_as_text, path_from_text

COMMAND_FILE, BUILD_FILE = "command.txt", "build.txt"

# WSL shows a download's Zone.Identifier as a file, with a colon or its private-use stand-in.
SYSTEM_LITTER = re.compile(
    r"__pycache__|\.git|__MACOSX|\.DS_Store|\._.*|Icon\r|(eh)?thumbs\.db|desktop\.ini"
    r"|.*[:\uf03a](Zone\.Identifier|SmartScreen|mshield)",
    re.IGNORECASE,
)
_LITTER = re.compile(rf"{SYSTEM_LITTER.pattern}|.*\.pyc|.*\.log|logs|log\.txt", re.IGNORECASE)
_PROGRAM_SUFFIX = re.compile(
    r"\.(py|[cm]?js|ts|java|kt|scala|[ch](pp)?|cc|cs|go|rs|rb|pl|php|lua|sh|bat|ps1|hs|ml|jl|r"
    r"|swift|zig|jar|exe|dll|so|wasm)",
    re.IGNORECASE,
)


class EntryVersion(msgspec.Struct):
    """One version of an entry: a digest of each file, as the bot left it if it has `written` it."""

    files: dict[str, str]
    written: set[str] = set()
    version: int = 1
    qualified: bool = False

    def __post_init__(self) -> None:
        """An earlier release counted some files that are litter now."""
        names = [name for name in self.files if not any(map(_LITTER.fullmatch, name.split("/")))]
        self.files = {name: self.files[name] for name in names}

    def note_writes(self, folder: Path, until: float = inf) -> None:
        """The bot has run since the last look, so take what changed `until` then to be its work.

        Unless a program that was there has changed: then a new version was put in during the run.
        """
        now = digests(folder)
        changed = {
            name: folder / path_from_text(name)
            for name in now.keys() | self.files.keys()
            if now.get(name) != self.files.get(name)
        }
        sent = self.files.keys() - self.written
        if any(name in sent and _is_program(path) for name, path in changed.items()):
            return
        for name, path in changed.items():
            if _changed_at(path) <= until:
                self.written.add(name)
                if name in now:
                    self.files[name] = now[name]
                else:
                    del self.files[name]

    def copy_inside(self, now: dict[str, str]) -> str | None:
        """The subfolder of a second command.txt, if nothing that was here has changed with it."""
        if not self.files.items() <= now.items():
            return None
        added = sorted(now.keys() - self.files.keys())
        folders = [name.rpartition("/")[0] for name in added if name.endswith(f"/{COMMAND_FILE}")]
        return folders[0] if folders else None

    def updated(self, now: dict[str, str]) -> "EntryVersion":
        """Itself, unless the files have changed. Only a version that qualified uses up a number."""
        if now == self.files:
            return self
        return EntryVersion(now, self.written, self.version + self.qualified)


def digests(folder: Path) -> dict[str, str]:
    return {path_as_text(path.relative_to(folder)): _digest(path) for path in _files(folder)}


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        yield from (Path(parent, name) for name in files if not _LITTER.fullmatch(name))


def _digest(path: Path) -> str:
    try:
        if not path.is_file():  # reading a named pipe would never end
            return ""
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()[:32]
    except OSError:
        return ""


def _changed_at(path: Path) -> float:
    """Unpacking an archive can set an old modification time, but not an old status time."""
    try:
        status = path.lstat()
    except OSError:
        return 0
    return max(status.st_mtime, status.st_ctime)


def _is_program(path: Path) -> bool:
    if not path.suffix:
        return os.name != "nt" and os.access(path, os.X_OK)  # Windows says so of every file
    return path.name.lower() in (COMMAND_FILE, BUILD_FILE) or bool(
        _PROGRAM_SUFFIX.fullmatch(path.suffix)
    )
