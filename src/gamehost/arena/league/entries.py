"""Reading --entries: each subfolder is an entrant, and its command.txt starts it."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from gamehost.arena.league.snapshots import COMMAND_FILE
from gamehost.arena.plan import NotQualified
from gamehost.arena.roster import read_lines
from gamehost.arena.stored_paths import path_as_text, path_from_text
from gamehost.core.errors import UsageError
from gamehost.core.limits import MAX_ENTRANTS
from gamehost.core.setup import PlayerSpec

_STRAY = ("__MACOSX", "__pycache__")
_EXAMPLE = "one line that starts the bot, such as: python3 bot.py"


class LeagueEntry(NamedTuple):
    player: PlayerSpec
    folder: Path


def read_entries(
    parent: Path, taken: Collection[str], out: Path | None
) -> tuple[list[LeagueEntry], list[NotQualified]]:
    """In order of name. Other players have the `taken` names, and `out` is no entrant."""
    entries: list[LeagueEntry] = []
    refused = []
    names = set(taken)
    for name, folder in _subfolders(parent, out):
        try:
            if name in names:
                raise UsageError("Another player has the same name. Rename the folder.")
            if path_from_text(path_as_text(folder)) != folder:
                raise UsageError("The folder's name is not UTF-8. Rename the folder.")
            entries.append(LeagueEntry(PlayerSpec(name, "command", _command(folder), True), folder))
            names.add(name)
        except UsageError as error:
            refused.append(NotQualified(name, str(error)))
    return entries, refused


def _subfolders(parent: Path, out: Path | None) -> list[tuple[str, Path]]:
    try:
        folders = [
            path
            for path in parent.resolve().iterdir()
            if path.is_dir() and not path.name.startswith(".") and path.name not in _STRAY
            if not (out and out.resolve() == path)
        ]
    except OSError as error:
        raise UsageError(f"Cannot read --entries {parent}: {error.strerror}.") from None
    if not 1 <= len(folders) <= MAX_ENTRANTS:
        raise UsageError(
            f"--entries takes a folder of 1 to {MAX_ENTRANTS:,} subfolders, each with a "
            f"{COMMAND_FILE}, and {parent} has {len(folders):,}."
        )
    # macOS stores an accent apart from its letter.
    return sorted((normalize("NFC", path_as_text(Path(path.name))), path) for path in folders)


def _command(folder: Path) -> str:
    lines = [text for _, text in read_lines(_command_file(folder), COMMAND_FILE, folder)]
    if len(lines) != 1:
        found = f"has {len(lines):,} lines" if lines else "is empty"
        raise UsageError(f"{COMMAND_FILE} {found}. It should hold {_EXAMPLE}")
    return lines[0]


def _command_file(folder: Path) -> Path:
    """Notepad may have added a second .txt, which Windows then hides."""
    for path in sorted(folder.glob("*")):
        if path.name.lower() in (COMMAND_FILE, f"{COMMAND_FILE}.txt") and path.is_file():
            if not path.resolve().is_relative_to(folder.resolve()):
                raise UsageError(f"{COMMAND_FILE} is a link that leads out of the entry.")
            return path
    if nested := min(folder.glob(f"*/{COMMAND_FILE}"), default=None):
        raise UsageError(
            f"{COMMAND_FILE} is one folder too deep, in {path_as_text(Path(nested.parent.name))}. "
            "Move that folder's files up."
        )
    raise UsageError(f"There is no {COMMAND_FILE}. Add one that holds {_EXAMPLE}")
