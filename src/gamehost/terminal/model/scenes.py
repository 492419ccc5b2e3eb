"""A game that has been played, on the screen of one seat, to be wound back and forth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from gamehost.core.outcome import Outcome
from gamehost.core.players import Fault
from gamehost.core.replay import Replay
from gamehost.core.setup import Setup
from gamehost.core.table import Table
from gamehost.hosting.news import Answers, SeatNews, seat_info
from gamehost.records.format import FaultLine, MoveLine, ResultLine
from gamehost.records.playback import Playback
from gamehost.terminal.model.phrases import result_words
from gamehost.terminal.model.seat_feed import SeatFeed

_LOGGED = 300  # stops or moves; those further back than this from a jump are not put into words


class Scene(NamedTuple):
    """`table` is only for reading what is typed as a move: nothing is played on it."""

    feed: SeatFeed
    table: Table


@dataclass
class Scenes:
    """It stops after each move, and wherever play would have paused within one.

    A screen only runs forwards, so going on ends the last scene, and going back starts afresh.
    """

    setup: Setup
    moves: Sequence[str | MoveLine | FaultLine]
    seat: int
    plain: bool = False
    reveal: bool = False
    strict: bool = False
    answers: Answers = ()
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        self._start(talk=True)

    def _start(self, talk: bool) -> None:
        replay = Replay(self.setup)
        self._loop, self._played, self.stop = replay.loop, 0, -1
        self._news = SeatNews(replay.loop, self.seat, self.reveal, self.answers)
        replay.keep_events_for()
        info, opening = seat_info(self.setup, self.seat), self._news.take()
        self.feed = SeatFeed(info, opening, plain=self.plain, talk=talk, strict=self.strict)
        self.step()

    @classmethod
    def of_record(
        cls, opened: Playback, seat: int, reveal: bool, plain: bool = False, answers: Answers = ()
    ) -> Self:
        """Raises `RecordError` if any line does not replay."""
        playback = Playback(opened.record, opened.setup.game)
        playback.verify()
        lines = [line for _, line in playback.record.lines() if not isinstance(line, ResultLine)]
        return cls(playback.setup, lines, seat, plain, reveal, False, answers, playback.outcome)

    @property
    def move(self) -> int:
        return self._loop.move_count

    @property
    def is_at_end(self) -> bool:
        return not self.feed.unseen and self._played == len(self.moves)

    def wind_to(self, stop: int) -> None:
        if is_back := stop < self.stop:
            self._start(self.feed.talk)
        while self.stop < stop and not self.is_at_end:
            self.feed.is_logging = not is_back or stop - self.stop <= _LOGGED
            self.feed.mark_read()
            self.step()

    def before(self, number: int) -> Scene:
        """As things stood before that move, counted from 1. The seat's own turn is begun afresh."""
        if number <= self.move:
            self._start(self.feed.talk)
        while (self.feed.unseen or self.move < number - 1) and not self.is_at_end:
            if not self.feed.unseen and self._offer():
                self.feed.mark_read()
            self.feed.is_logging = self.strict or number - self.move <= _LOGGED
            self.step()
        self.feed.read = len(self.feed.log)
        self._offer()
        return Scene(self.feed, self._loop.table)

    def step(self) -> None:
        move = self.move
        while self.move == move and not self.feed.unseen and self._played < len(self.moves):
            line, self._played = self.moves[self._played], self._played + 1
            if isinstance(line, FaultLine):
                self._loop.fault(line.seat, Fault(line.fault, line.message))
            else:
                self._loop.play(*([line] if isinstance(line, str) else [line.move, line.say or ""]))
        self.feed.unseen.extend(self._news.take())
        self.feed.advance()
        self.stop += 1

    def ending(self) -> str:
        return result_words(self.feed, self.outcome) if self.outcome else "The record ends here."

    def _offer(self) -> bool:
        if is_asked := self._loop.table.turn == self.seat and not self.reveal:
            self.feed.offer(self._loop.table.legal)
        return is_asked
