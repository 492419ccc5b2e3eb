"""The folder where games and settings are kept."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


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
                if path.suffix.lower() == ".jsonl" and path.is_file():
                    dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated)]
