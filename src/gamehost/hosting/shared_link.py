"""One game for people in several threads: its loop under a lock, and a link for each."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from math import inf
from threading import Condition
from time import monotonic

from gamehost.core.advice import Hint
from gamehost.core.errors import GameAbandoned, IllegalMove
from gamehost.core.game_loop import Listener
from gamehost.core.outcome import Outcome
from gamehost.core.players import Fault
from gamehost.hosting.leaving import Leave
from gamehost.hosting.link import Link
from gamehost.hosting.news import Message
from gamehost.hosting.saved_table import TableTerms
from gamehost.hosting.started_game import StartedGame
from gamehost.hosting.visit import LONGEST_WAIT, Participant, Visit


class SharedLoop(Listener):
    """Lets the bots move, and waits for the people. Only one thread at a time has the loop."""

    def __init__(self, game: StartedGame, terms: TableTerms, timed: set[int]) -> None:
        """`timed` gains each seat whose clock has run. Its first turn has `startup_time` more."""
        self.game, self.loop = game, game.loop
        self.deadline: float | None = None
        self.terms, self._timed = terms, timed
        self._changed = Condition()
        self._is_begun = self._is_stopped = False
        self._failure: GameAbandoned | None = None
        game.loop.listen(self)

    def run(self, announce: Callable[[], None]) -> Outcome:
        """Start the clock, `announce` the game, and play it out. Raises `Leave` if stopped."""
        with self._changed, self.game.keeping_failures():
            self._is_begun = True
            self._start_clock()
            announce()
            while not self.loop.outcome:
                if self._failure:
                    raise self._failure
                if self._is_stopped:
                    raise Leave
                if not self.loop.step():
                    self._await_person()
            return self.loop.outcome

    def stop(self) -> bool:
        """False if a bot is still thinking, which is not waited for."""
        self._is_stopped = True
        if is_free := self._changed.acquire(timeout=0.5):
            self._changed.notify()
            self._changed.release()
        return is_free

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Have the loop. A game's failure is raised in `run`, since its words may hold secrets."""
        with self._changed:
            if self.loop.outcome:  # its result is on the way, even if the table has closed
                raise IllegalMove("The game is over.")
            if self._failure or self._is_stopped:
                raise Leave
            try:
                yield
            except GameAbandoned as failure:
                self._failure = failure
                raise Leave from None
            finally:
                self._changed.notify()

    def moved(self, seat: int, move: str, say: str | None) -> None:
        if self._is_begun:
            self._start_clock()

    def _start_clock(self) -> None:
        loop, seat, seconds = self.loop, self.loop.table.turn, self.terms.move_time
        self.deadline = None
        if seconds and seat is not None and seat in self.terms.codes and not loop.faults[seat]:
            extra = 0 if seat in self._timed else self.terms.startup_time
            self._timed.add(seat)
            self.deadline = monotonic() + seconds + extra

    def _await_person(self) -> None:
        if (left := (self.deadline or inf) - monotonic()) > 0:
            self._changed.wait(min(left, LONGEST_WAIT))
        else:
            words = f"No move came in time (--move-time {self.terms.move_time:g})."
            self.loop.fault(self.loop.table.turn or 0, Fault("timeout", words))


class SharedLink(Link):
    """It is read in a visit's thread. It keeps every message, to tell each visit the whole game."""

    _keeps_history = True

    def __init__(
        self,
        shared: SharedLoop,
        who: Participant,
        say: Callable[[int, str], None],
        away: Collection[int],
    ) -> None:
        terms = shared.terms
        self.say, self.away = say, away
        self.is_last_game = terms.played + 1 == terms.games
        self.context = shared.loop.contexts[who.seats[0]]
        self.started, self._shared = shared.game, shared
        self._reader = Visit(who)
        self._read = 0  # the messages before this participant's last move
        super().__init__(shared.loop, who.seats, terms.hints, who.is_guest, terms.wins)

    @property
    def deadline(self) -> float | None:
        return self._shared.deadline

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
            with self._shared.holding():
                yield
        except Leave:  # it has stopped for good, and whoever closes the table will say why
            self._reader.wait(bool)
