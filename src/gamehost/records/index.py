"""What is in each saved game, remembered so that thousands need not be read again.

The records stay the truth: an entry counts only while its file's size and time are the same, and
an index that is missing, damaged or of another format is rebuilt.
"""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from typing import Any, Self

import msgspec

from gamehost.core.errors import BrokenPlugin, GamehostError, UnknownGame
from gamehost.core.files import replace_file
from gamehost.core.game import Game
from gamehost.core.jsonline import UNREADABLE
from gamehost.core.outcome import Outcome
from gamehost.core.setup import PlayerSpec
from gamehost.core.table import is_endless
from gamehost.records.format import MoveLine, Record, ResultLine, read_record
from gamehost.records.paths import SavedFile, home_folder, saved_files
from gamehost.records.playback import Playback
from gamehost.registry.catalog import find_game

_FORMAT = 2


class CountedResult(msgspec.Struct, array_like=True, gc=False):
    """A game's result if it counts, as found under that installed version of its rules."""

    rules_version: int | None
    outcome: Outcome | None


class SavedGame(msgspec.Struct, array_like=True, gc=False):
    """One saved game. `is_begun`: a person has moved, or in a game among bots, anyone."""

    file: SavedFile
    digest: str
    game: str
    rules_version: int
    seats: list[PlayerSpec]
    options: dict[str, Any]
    is_begun: bool
    has_result: bool
    verdict: CountedResult | None = None  # only once asked for, since it takes a replay


class _Stored(msgspec.Struct):
    format: int
    entries: list[SavedGame]


class SavedGames:
    """The games in the home folder. Leaving this context stores what was learnt about them."""

    def __init__(self) -> None:
        self.files = saved_files()  # the one played longest ago first
        self._path = home_folder() / "index.json"
        self._entries: dict[SavedFile, SavedGame] = {}
        self._games: dict[str, type[Game] | None] = {}
        self._has_news = False
        with suppress(OSError, *UNREADABLE):
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
            if stored.format == _FORMAT:
                self._entries = {entry.file: entry for entry in stored.entries}

    def entry(self, file: SavedFile) -> SavedGame:
        """Raises `GamehostError` if the record cannot be read."""
        if (entry := self._entries.get(file)) is None:
            entry = self._entries[file] = _entry_for(file, read_record(file.path))
            self._has_news = True
        return entry

    def newest_first(self) -> Iterator[SavedGame]:
        """Those that can be read."""
        for file in reversed(self.files):
            try:
                entry = self.entry(file)
            except GamehostError:
                continue
            yield entry

    def installed(self, entry: SavedGame) -> type[Game] | None:
        if entry.game not in self._games:
            self._games[entry.game] = None
            with suppress(UnknownGame, BrokenPlugin):
                self._games[entry.game] = find_game(entry.game)[1]
        return self._games[entry.game]

    def outcome(self, entry: SavedGame) -> Outcome | None:
        """The result, if the game counts. Raises `GamehostError` if it does not replay."""
        game = self.installed(entry)
        version = game.rules_version if game else None
        if entry.verdict is None or entry.verdict.rules_version != version:
            record = read_record(entry.file.path)
            can_replay = version == entry.rules_version
            outcome = _replayed_outcome(record) if can_replay else _stored_outcome(record)
            entry.verdict, self._has_news = CountedResult(version, outcome), True
        return entry.verdict.outcome

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._has_news:
            entries = [self._entries[file] for file in self.files if file in self._entries]
            with suppress(OSError, UnicodeError):
                replace_file(self._path, msgspec.json.encode(_Stored(_FORMAT, entries)))


def digest_of(record: Record) -> str:
    """A name for a record's lines, which its copies share."""
    return blake2b(record.data, digest_size=12).hexdigest()


def _entry_for(file: SavedFile, record: Record) -> SavedGame:
    header = record.header
    people = [seat for seat, player in enumerate(header.seats) if not player.is_bot]
    is_begun = has_result = False
    for _, line in record.lines():
        has_result |= isinstance(line, ResultLine)
        is_begun |= isinstance(line, MoveLine) and (line.seat in people or not people)
    described = header.game, header.rules_version, header.seats, header.options
    return SavedGame(file, digest_of(record), *described, is_begun or has_result, has_result)


def _replayed_outcome(record: Record) -> Outcome | None:
    """An endless game counts as it stands, once anyone has scored."""
    playback = Playback(record)
    playback.verify()
    if not playback.loop.outcome and is_endless(playback.table) and any(playback.table.scores()):
        playback.loop.finish()
    return playback.loop.outcome


def _stored_outcome(record: Record) -> Outcome | None:
    """A game that can no longer be replayed is taken at its word."""
    for number, line in record.lines():
        if isinstance(line, ResultLine):
            if {len(line.scores), len(line.ranks), len(line.faults)} != {len(record.header.seats)}:
                raise record.error(f"line {number} is damaged (it does not fit the seats).")
            return Outcome(line.scores, line.ranks, line.reason, line.faults)
    return None
