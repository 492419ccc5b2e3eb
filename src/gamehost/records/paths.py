"""The folder where games and settings are kept."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gamehost.core.errors import GamehostError, UsageError


def home_folder() -> Path:
    from platformdirs import user_data_path  # `serve` must start fast

    chosen = os.environ.get("GAMEHOST_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("gamehost", appauthor=False)


def games_folder() -> Path:
    return home_folder() / "games"


class SavedFile(NamedTuple):
    """A record in the home folder. They sort by when they were last played."""

    modified_ns: int
    name: str
    size: int

    @property
    def path(self) -> Path:
        return games_folder() / self.name


def saved_files() -> list[SavedFile]:
    """Every record in the home folder, the one played longest ago first."""
    files = []
    with suppress(OSError), os.scandir(games_folder()) as entries:
        for entry in entries:
            with suppress(OSError):
                if _is_record(entry):
                    status = entry.stat()
                    files.append(SavedFile(status.st_mtime_ns, entry.name, status.st_size))
    return sorted(files)


def file_stem(game: str) -> str:
    """A game's name as part of a file's, on any system."""
    return re.sub(r"[^\w-]", "_", game)[:40]


def shell_word(word: Path | str) -> str:
    """One word of a command that the user is to paste. A path never reads as an option."""
    text = f".{os.sep}{word}" if isinstance(word, Path) and str(word)[0] == "-" else str(word)
    if os.name != "nt":
        return shlex.quote(text)
    escaped = re.sub(r'(\\*)("|\Z)', lambda end: end[1] * 2 + end[2].replace('"', '\\"'), text)
    return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{escaped}"'


def skip_notice(path: Path, error: GamehostError) -> str:
    """Why a record is passed over. With --debug, the error may end in a traceback."""
    why = str(error) if path.name in str(error) else f"{path}: {error}"
    return why + ("\n" if "\n" in why else " ") + "It is skipped."


def records_in(folder: Path) -> list[Path]:
    """Every record in a folder and its subfolders, in order of name. There is at least one."""
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on a long name
        raise UsageError(f"{folder} is not a folder.")
    paths = sorted(path for path in folder.rglob("*") if _is_record(path))
    if not paths:
        raise UsageError(f"{folder} holds no record: their names end in .jsonl.")
    return paths


def _is_record(file: Path | os.DirEntry[str]) -> bool:
    """macOS leaves a `._` file beside each file that it copies."""
    return (
        file.name.lower().endswith(".jsonl") and not file.name.startswith("._") and file.is_file()
    )
