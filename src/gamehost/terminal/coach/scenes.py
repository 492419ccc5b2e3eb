"""Any position of a game, on the screen of the seat that saw it."""

from collections.abc import Sequence
from typing import NamedTuple

from gamehost.core.replay import Replay
from gamehost.core.setup import Setup
from gamehost.core.table import Table
from gamehost.hosting.news import SeatNews, seat_info
from gamehost.terminal.model.seat_feed import SeatFeed

_LOGGED_MOVES = 60


class Scene(NamedTuple):
    """`table` is only for reading what is typed as a move: nothing is played on it."""

    feed: SeatFeed
    table: Table


class Scenes:
    """Going forward plays on from the last scene, which is then gone. Going back starts again."""

    def __init__(self, setup: Setup, moves: Sequence[str], seat: int, plain: bool) -> None:
        self._setup = setup
        self._moves = moves
        self._seat = seat
        self._plain = plain
        self._start()

    def before(self, number: int) -> Scene:
        """As things stood before that move, counted from 1. The seat's own turn is begun afresh."""
        if number <= self._replay.loop.move_count:
            self._start()
        loop, feed = self._replay.loop, self._feed
        while loop.move_count < number - 1:
            if loop.table.turn == self._seat:
                feed.offer(loop.table.legal)
                feed.mark_read()
            feed.is_logging = number - loop.move_count <= _LOGGED_MOVES
            loop.play(self._moves[loop.move_count])
            feed.unseen.extend(self._news.take())
            feed.catch_up()
        feed.read = len(feed.log)
        if loop.table.turn == self._seat:
            feed.offer(loop.table.legal)
        return Scene(feed, loop.table)

    def _start(self) -> None:
        self._replay = Replay(self._setup)
        self._news = SeatNews(self._replay.loop, self._seat)
        self._replay.keep_events_for()
        info = seat_info(self._setup, self._seat)
        self._feed = SeatFeed(info, self._news.take(), plain=self._plain)
        self._feed.catch_up()
