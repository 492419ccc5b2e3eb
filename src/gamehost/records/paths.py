"""The folder where games and settings are kept."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from gamehost.core.errors import UsageError


def home_folder() -> Path:
    chosen = os.environ.get("GAMEHOST_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("gamehost", appauthor=False)


def games_folder() -> Path:
    return home_folder() / "games"


def saved_games() -> list[Path]:
    """Every record in the home folder, the one played longest ago first."""
    dated = []
    with suppress(OSError):
        for path in games_folder().iterdir():
            with suppress(OSError):
                if _is_record(path):
                    dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated)]


def file_stem(game: str) -> str:
    """A game's name as part of a file's, on any system."""
    return re.sub(r"[^\w-]", "_", game)[:40]


def shell_word(path: Path) -> str:
    """A path as one word of a command that the user is to paste."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


def records_in(folder: Path) -> list[Path]:
    """Every record in a folder and its subfolders, in order of name. There is at least one."""
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on a long name
        raise UsageError(f"{folder} is not a folder.")
    paths = sorted(path for path in folder.rglob("*") if _is_record(path))
    if not paths:
        raise UsageError(f"{folder} holds no record: their names end in .jsonl.")
    return paths


def _is_record(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl" and not path.name.startswith("._") and path.is_file()
