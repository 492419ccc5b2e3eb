"""Finding the saved game that a person means: the last one played, or left unfinished."""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.files import lock
from gamehost.core.setup import only_guests
from gamehost.records.index import SavedGames
from gamehost.records.paths import skip_notice
from gamehost.records.playback import Playback, open_playback
from gamehost.records.record_files import in_use

_SKIPS_TOLD = 3


class Unfinished(NamedTuple):
    """A saved game that can be gone on with."""

    path: Path
    playback: Playback


def latest_unfinished(
    game: str | None = None,
    skip: Callable[[str], None] = lambda why: None,
    hosted: bool = False,
    dismissed: Collection[str] = (),
) -> Unfinished | None:
    """The last game that was left and can be gone on with. `skip` is told of newer ones.

    `hosted` chooses between the games of `gamehost host` and all the others.
    """
    found = None
    problems: list[str] = []
    with SavedGames() as saved:
        for file in reversed(saved.files):
            try:
                entry = saved.entry(file)
                if entry.has_result or game not in (None, entry.game):
                    continue
                is_an_agents = any(seat.kind == "client" for seat in entry.seats)
                if only_guests(entry.seats) != hosted or is_an_agents:
                    continue
                if dismissed and as_left(file.path) in dismissed:
                    continue
                rules = saved.installed(entry)
                is_hopeless = not rules or rules.rules_version != entry.rules_version
                if is_hopeless and len(problems) >= _SKIPS_TOLD:  # there may be thousands
                    problems.append("")
                    continue
                found = _unfinished(file.path)
                break
            except GamehostError as error:
                problems.append(skip_notice(file.path, error))
    for problem in problems[:_SKIPS_TOLD]:
        skip(problem)
    if more := problems[_SKIPS_TOLD:]:
        skip(f"So {'is' if len(more) == 1 else 'are'} {len(more):,} more.")
    return found


def as_left(path: Path) -> str:
    """Names a saved game until more of it is played."""
    with suppress(OSError):
        return f"{path.name} {path.stat().st_size}"
    return path.name


def _unfinished(path: Path) -> Unfinished:
    playback = open_playback(path)
    with suppress(OSError), path.open("rb") as file:
        if not lock(file):
            raise in_use(path)
    playback.verify()
    return Unfinished(path, playback)


def last_played() -> Path:
    """The newest saved game, unless it was left before a person moved and another was not."""
    with SavedGames() as saved:
        for file in reversed(saved.files):
            with suppress(GamehostError):  # opening a damaged one will say what is wrong
                if not saved.entry(file).is_begun:
                    continue
            return file.path
    if not saved.files:
        raise UsageError("No game has been played yet. Give a record as FILE.")
    return saved.files[-1].path
