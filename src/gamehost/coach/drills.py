"""Which position to ask about next: one like the last miss, or one from an earlier drill.

Time is counted in answers, so a drill works the same in one evening as over a month.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from gamehost.coach.generated import Missed, generate, is_clear, likeness
from gamehost.coach.journal import append_line, read_lines, review_notes
from gamehost.coach.position import GameSoFar, moves_in
from gamehost.coach.short_game import short_setup
from gamehost.core.advice import Hint
from gamehost.core.errors import GamehostError
from gamehost.core.game import Game
from gamehost.core.setup import own_seat
from gamehost.records.index import SavedGames
from gamehost.records.paths import home_folder
from gamehost.records.playback import open_playback

DRILL_FORMAT = 1

_GAP_AFTER_WRONG = 3  # other answers before a position returns
_GAP_GROWTH = 4  # with each right answer in a row
_FRESH_GAMES = 3
_TRIED_FOR_A_THEME = 6  # of the stored positions, since each takes a hint


class OwnMistake(msgspec.Struct, frozen=True, tag="mistake"):
    record: str  # its digest
    seat: int
    number: int
    scale: float


class Generated(msgspec.Struct, frozen=True, tag="generated"):
    seed: str
    moves: tuple[str, ...]
    scale: float


Source = OwnMistake | Generated


class DrillAnswer(msgspec.Struct):
    """A line of the journal."""

    format: int
    game: str
    rules_version: int
    position: Source
    right: bool


class DrillQuestion(NamedTuple):
    source: Source
    position: GameSoFar
    hint: Hint
    played: str | None  # in the person's own game
    is_repeat: bool


class _Standing(NamedTuple):
    due: int  # in answers given
    gap: int


class Drill:
    """One game's questions. Each answer is stored at once."""

    def __init__(self, name: str, game: type[Game]) -> None:
        self._name = name
        self._game = game
        self._answers = 0
        self._standings: dict[Source, _Standing] = {}
        self._spent: set[Source] = set()  # asked in this drill, or of no use
        self._missed: Missed | None = None
        with SavedGames() as saved:
            self._games = {
                entry.digest: entry
                for entry in saved.newest_first()
                if (entry.game, entry.rules_version) == (name, game.rules_version)
                and entry.is_begun
                and entry.seats[own_seat(entry.seats)].source == "human"
            }
        for line in read_lines(_journal(), DrillAnswer):
            if (line.format, line.game, line.rules_version) == self._heading:
                self._count(line.position, line.right)

    def unreviewed(self) -> list[tuple[Path, int]]:
        """Those of the latest few games that have no review yet, with the person's seat."""
        notes = review_notes()
        return [
            (entry.file.path, seat)
            for entry in islice(self._games.values(), _FRESH_GAMES)
            if (entry.digest, seat := own_seat(entry.seats)) not in notes
        ]

    def next_question(self, waiting: Callable[[], None] = lambda: None) -> DrillQuestion:
        """What is due, or else a past mistake that has not been asked, or else a new position.

        After a miss, it is the first of those that has the same theme. `waiting` is called
        often during a long search, and may raise to stop it.
        """
        sources = (source for source in self._candidates() if source not in self._spent)
        usable = filter(None, map(self._usable, sources))
        for question in islice(usable, _TRIED_FOR_A_THEME):
            if likeness(question.hint, self._missed):
                return question
        position, hint, scale = generate(self._name, self._game, self._missed, waiting)
        source = Generated(position.setup.seed, tuple(position.moves), scale)
        return DrillQuestion(source, position, hint, None, is_repeat=False)

    def answer(self, question: DrillQuestion, is_right: bool, chosen: str | None = None) -> None:
        """Raises `OSError` if it cannot be stored. It then still counts for this run."""
        hint = question.hint
        self._missed = None if is_right else Missed(hint.theme, hint.themes.get(chosen or ""))
        self._spent.add(question.source)
        self._count(question.source, is_right)
        append_line(_journal(), DrillAnswer(*self._heading, question.source, is_right))

    @property
    def _heading(self) -> tuple[int, str, int]:
        return DRILL_FORMAT, self._name, self._game.rules_version

    def _count(self, source: Source, is_right: bool) -> None:
        self._answers += 1
        before = self._standings.get(source)
        if not is_right:
            gap = _GAP_AFTER_WRONG
        elif before or isinstance(source, OwnMistake):
            gap = (before.gap if before else _GAP_AFTER_WRONG * _GAP_GROWTH) * _GAP_GROWTH
        else:
            return  # a generated position that was never a trouble
        self._standings[source] = _Standing(self._answers + gap, gap)

    def _candidates(self) -> Iterator[Source]:
        due = [source for source, each in self._standings.items() if each.due <= self._answers]
        yield from sorted(due, key=lambda source: self._standings[source][::-1])
        notes = review_notes()
        for digest, entry in self._games.items():
            if note := notes.get((digest, own_seat(entry.seats))):
                mistakes = (OwnMistake(digest, note.seat, n, note.scale) for n in note.errors)
                yield from (each for each in mistakes if each not in self._standings)

    def _usable(self, source: Source) -> DrillQuestion | None:
        with suppress(GamehostError):  # its record or its game has changed
            question = self._question(source)
            # One that was promised a return is dropped only if the adviser cannot be sure of it.
            if is_clear(question.hint, 0 if question.is_repeat else source.scale):
                return question
        self._spent.add(source)
        return None

    def _question(self, source: Source) -> DrillQuestion:
        played = None
        if isinstance(source, Generated):
            position = GameSoFar(short_setup(self._name, self._game, source.seed), source.moves, 0)
        elif entry := self._games.get(source.record):
            playback = open_playback(entry.file.path)
            *moves, played = moves_in(playback.record)[: source.number]
            position = GameSoFar(playback.setup, moves, source.seat)
        else:
            raise GamehostError("Its record has gone.")
        return DrillQuestion(source, position, position.hint(), played, source in self._standings)


def _journal() -> Path:
    return home_folder() / "drills.ndjson"
