"""A game's link to one place at a table with guests."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from gamehost.core.errors import IllegalMove
from gamehost.hosting.dealer import Dealer
from gamehost.hosting.leaving import Leave
from gamehost.hosting.link import Message, ThreadedLink
from gamehost.terminal.model.live_game import LiveGame

T = TypeVar("T")


class TableLink(ThreadedLink):
    """It outlives connections: each new one is told the game from its start."""

    def __init__(self, dealer: Dealer, seats: Sequence[int], hints: bool, is_guest: bool) -> None:
        self.bot_seed = dealer.loop.contexts[seats[0]].bot_seed
        self.has_past = False  # whether a screen that opens now comes into the middle of the game
        self.is_last_game = False
        self._dealer = dealer
        self._known = 0  # the messages before this place's last move, which it must have seen
        self._horizon: int | None = None
        super().__init__(dealer.loop, seats, dealer.submit, hints, is_guest)

    def moved(self, seat: int, move: str, say: str | None) -> None:
        self.deadline = self._dealer.deadline
        if seat in self._sources:
            self._known = len(self._messages)
        super().moved(seat, move, say)

    def peek(self) -> Message | None:
        return None if self._taken == self._horizon else super().peek()

    def play_exactly(self, move: str, say: str | None, moves_seen: int) -> None:
        """A program's move, with none of the shortcuts that a person is allowed."""

        def play() -> None:
            if not self._is_asked(moves_seen):
                raise IllegalMove("That came too late: the game has gone on.")
            self._loop.play(move, say)

        self._call(play)

    def _call(self, request: Callable[[], T]) -> T:
        """If the game has stopped for good, whoever closes the table will say why."""
        try:
            return super()._call(request)
        except Leave:
            while not self._is_hung_up:
                self._changed.wait()
                self._changed.clear()
            raise

    def live_game(self, plain: bool, talk: bool) -> LiveGame:
        """The past goes by without its pauses, and what came after one's last move is unread."""
        game = LiveGame(self, plain, talk)
        if self.has_past and len(game.feeds) > 1:
            game.collect(as_read=True)
        elif self.has_past:
            feed = game.first_feed()
            for count in range(1, len(self._messages) + 1):
                self._horizon = count
                game.collect()
                feed.catch_up()
                if count <= self._known:
                    feed.mark_read()
            self._horizon = None
        self.has_past = True
        return game
