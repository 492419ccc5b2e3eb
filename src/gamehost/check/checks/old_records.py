"""The check that records made by an earlier version of a game still replay."""

from collections.abc import Iterator
from pathlib import Path

from gamehost.check.location import Location
from gamehost.check.report import Failure
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.game import Game
from gamehost.core.game_loop import Listener
from gamehost.core.text import counted
from gamehost.records.format import read_record
from gamehost.records.paths import records_in
from gamehost.records.playback import Playback


class _Progress(Listener):
    """Keeps the checker's location moving, so that a long record is not taken for a hang."""

    def __init__(self, location: Location) -> None:
        self._location = location

    def moved(self, seat: int, move: str, say: str | None) -> None:
        self._location.push(move)


def check_old_records(
    name: str | None, game: type[Game], folder: Path, location: Location
) -> Iterator[Failure | str]:
    """Records of games with another `name` are left out. With no name, none is."""
    broken, notices, replayed, retired = [], {}, 0, 0
    for path in records_in(folder):
        location.begin(0, "")
        try:
            record = read_record(path)
            if name not in (None, record.header.game):
                continue
            if record.header.rules_version != game.rules_version:
                retired += 1
                continue
            replayed += 1
            playback = Playback(record, game)
            notices[frozenset(record.header.options)] = playback.notices
            playback.loop.listen(_Progress(location))
            playback.verify()
        except GamehostError as error:
            broken.append(str(error))
    if not (broken or replayed or retired):
        raise UsageError(f"{folder} holds no record of {name}.")
    yield from (notice for each in notices.values() for notice in each)
    if retired:
        yield f"Of another rules_version, and so no longer opened: {counted(retired, 'record')}."
    if broken:
        message = (
            f"{counted(len(broken), 'record')} failed. The first is {broken[0]}\n"
            "Give a new option its `absent` value, restore the old rule, or raise rules_version."
        )
        yield Failure("old-records", message, 0, "", [])
