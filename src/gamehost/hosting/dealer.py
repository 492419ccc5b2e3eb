"""Running one game whose people move from other threads."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import Condition
from time import monotonic
from typing import TypeVar

from gamehost.core.errors import GameAbandoned, IllegalMove
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.players import Fault
from gamehost.hosting.leaving import Leave

T = TypeVar("T")

# On Windows, Ctrl-C does not break a wait for a lock.
LONGEST_WAIT = 0.5 if sys.platform == "win32" else 3600.0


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
    """Lets the bots move, and waits for the people. Only one thread at a time has the loop.

    Make it before the links, so that a turn's `deadline` is set before anyone hears of the turn.
    """

    def __init__(self, loop: GameLoop, clock: Clock) -> None:
        self.loop = loop
        self.deadline: float | None = None
        self._clock = clock
        self._changed = Condition()
        self._is_begun = self._is_stopped = False
        self._failure: GameAbandoned | None = None
        loop.listen(self)

    def begin(self) -> None:
        self._is_begun = True
        self._start_clock()

    def run(self) -> None:
        """Return when the game is over. Raises `Leave` if it is stopped first."""
        with self._changed:
            while not self.loop.outcome:
                if self._failure:
                    raise self._failure
                if self._is_stopped:
                    raise Leave
                self._step()

    def stop(self) -> None:
        """This does not wait for a bot that is thinking."""
        self._is_stopped = True
        if self._changed.acquire(timeout=0.5):
            self._changed.notify()
            self._changed.release()

    def submit(self, request: Callable[[], T]) -> Future[T]:
        """A failure of the game is raised in `run`, since its words may hold secrets."""
        answer: Future[T] = Future()
        with self._changed:
            if self.loop.outcome:  # its result is on the way, even if the table has closed
                raise IllegalMove("The game is over.")
            if self._failure or self._is_stopped:
                raise Leave
            try:
                answer.set_result(request())
            except GameAbandoned as failure:
                self._failure = failure
                raise Leave from None
            finally:
                self._changed.notify()
        return answer

    def moved(self, seat: int, move: str, say: str | None) -> None:
        if self._is_begun:
            self._start_clock()

    def _start_clock(self) -> None:
        loop, seat = self.loop, self.loop.table.turn
        self.deadline = None
        is_timed = seat is not None and loop.setup.players[seat].is_guest and not loop.faults[seat]
        if is_timed and (seconds := self._clock.allow(seat or 0)):
            self.deadline = monotonic() + seconds

    def _step(self) -> None:
        loop, seat = self.loop, self.loop.table.turn or 0
        if loop.move_count >= MAX_BOT_GAME_MOVES and not self._has_people():
            loop.finish()
        elif loop.step():
            pass
        elif loop.faults[seat]:
            loop.play(loop.table.legal[0])
        elif self.deadline is None:
            self._changed.wait(LONGEST_WAIT)
        elif (left := self.deadline - monotonic()) > 0:
            self._changed.wait(min(left, LONGEST_WAIT))
        else:
            limit = f"{self._clock.move_time:g}"
            loop.fault(seat, Fault("timeout", f"No move came in time (--move-time {limit})."))

    def _has_people(self) -> bool:
        seats = zip(self.loop.setup.players, self.loop.faults, strict=True)
        return any(not (player.is_bot or fault) for player, fault in seats)
