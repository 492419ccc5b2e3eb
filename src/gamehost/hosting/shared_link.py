"""The link of one participant at a shared table."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from gamehost.core.advice import Hint
from gamehost.hosting.dealer import Dealer
from gamehost.hosting.leaving import Leave
from gamehost.hosting.link import Link
from gamehost.hosting.news import Message
from gamehost.hosting.saved_table import TableTerms
from gamehost.hosting.visit import Participant, Visit


class SharedLink(Link):
    """It is read in a visit's thread. It keeps every message, to tell each visit the whole game."""

    _keeps_history = True

    def __init__(
        self,
        dealer: Dealer,
        who: Participant,
        say: Callable[[int, str], None],
        away: Collection[int],
        terms: TableTerms,
    ) -> None:
        self.say, self.away = say, away
        self.is_last_game = terms.played + 1 == terms.games
        self.context = dealer.loop.contexts[who.seats[0]]
        self.started, self._dealer = dealer.game, dealer
        self._reader = Visit(who)
        self._read = 0  # the messages before this participant's last move
        super().__init__(dealer.loop, who.seats, terms.hints, who.is_guest, terms.wins)

    @property
    def deadline(self) -> float | None:
        return self._dealer.deadline

    def is_read_so_far(self) -> bool:
        return self._taken <= self._read or len(self.infos) > 1

    def hand_to(self, visit: Visit) -> None:
        self._reader, self.has_past, self._taken = visit, self._loop.move_count > 0, 0

    def wait(self, seconds: float | None = None) -> None:
        if not self.has_message():
            self._reader.wait(self.has_message, seconds)

    def play(self, text: str, moves_seen: int) -> None:
        with self._holding_the_game():
            super().play(text, moves_seen)

    def play_exactly(self, move: str, say: str | None, moves_seen: int) -> None:
        """A program's move, with none of the shortcuts that a person is allowed."""
        with self._holding_the_game():
            self._check_asked(moves_seen)
            self._loop.play(move, say)

    def hint(self, moves_seen: int) -> Hint:
        with self._holding_the_game():
            return super().hint(moves_seen)

    def send(self, message: Message) -> None:
        super().send(message)
        self._reader.wake()

    def moved(self, seat: int, move: str, say: str | None) -> None:
        if seat in self._sources:
            self._read = len(self.history)
        super().moved(seat, move, say)

    @contextmanager
    def _holding_the_game(self) -> Iterator[None]:
        try:
            with self._dealer.holding():
                yield
        except Leave:  # it has stopped for good, and whoever closes the table will say why
            self._reader.wait(bool)
