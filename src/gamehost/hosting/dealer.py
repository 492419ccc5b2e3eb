"""Running one game whose people move from other threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from threading import Condition
from time import monotonic

from gamehost.core.errors import GameAbandoned, IllegalMove
from gamehost.core.game_loop import Listener
from gamehost.core.outcome import Outcome
from gamehost.core.players import Fault
from gamehost.hosting.leaving import Leave
from gamehost.hosting.started_game import StartedGame
from gamehost.hosting.visit import LONGEST_WAIT


class Clock:
    """The guests' time. As for a started bot, each one's first move has `startup_time` more."""

    def __init__(self, move_time: float | None, startup_time: float) -> None:
        self.move_time = move_time
        self._startup_time = startup_time
        self._started: set[int] = set()

    @property
    def longest_time(self) -> float | None:
        return self.move_time and self.move_time + self._startup_time

    def allow(self, seat: int) -> float | None:
        """The seconds for a turn that begins now."""
        if self.move_time is None:
            return None
        extra = 0 if seat in self._started else self._startup_time
        self._started.add(seat)
        return self.move_time + extra


class Dealer(Listener):
    """Lets the bots move, and waits for the people. Only one thread at a time has the loop."""

    def __init__(self, game: StartedGame, clock: Clock) -> None:
        self.game, self.loop = game, game.loop
        self.deadline: float | None = None
        self._clock = clock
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
        loop, seat = self.loop, self.loop.table.turn
        self.deadline = None
        is_timed = seat is not None and loop.setup.players[seat].is_guest and not loop.faults[seat]
        if is_timed and (seconds := self._clock.allow(seat or 0)):
            self.deadline = monotonic() + seconds

    def _await_person(self) -> None:
        if (left := (self.deadline or inf) - monotonic()) > 0:
            self._changed.wait(min(left, LONGEST_WAIT))
        else:
            words = f"No move came in time (--move-time {self._clock.move_time:g})."
            self.loop.fault(self.loop.table.turn or 0, Fault("timeout", words))
