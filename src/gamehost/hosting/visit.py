"""Someone who has a place at a shared table, one connection of theirs, and its allowance."""

import sys
from collections.abc import Callable
from contextlib import suppress
from math import inf
from threading import Event
from time import monotonic, thread_time
from typing import NamedTuple

from gamehost.hosting.leaving import Leave

# On Windows, Ctrl-C does not break a wait for a lock.
LONGEST_WAIT = 0.5 if sys.platform == "win32" else 3600.0
_CPU_SHARE, _CPU_SECONDS_AT_ONCE = 0.25, 2


class Participant(NamedTuple):
    """A guest, or all the people at the host's own terminal."""

    name: str
    seats: tuple[int, ...]
    is_guest: bool


class Farewell(NamedTuple):
    """How a visit ended: an exit status, and the last that the guest is told."""

    status: int = 0
    words: str = ""


REPLACED = Farewell(1, "You have connected again from elsewhere.")
COME_BACK = "Your seat is kept. The same command brings you back."


class Allowance:
    """A token bucket, which holds at most `burst` and refills by `rate` each second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._counted_at = monotonic()

    def spend(self, amount: float) -> float:
        """Returns the seconds until it is no longer overdrawn."""
        self._refill()
        self._left -= amount
        return max(-self._left / self._rate, 0)

    def take_one(self) -> bool:
        """False, at no cost, if there is not one left."""
        self._refill()
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def _refill(self) -> None:
        now = monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._rate, self._burst)
        self._counted_at = now


class Visit:
    """One connection's stay, which one thread sees through. Any thread may `wake` or `end` it."""

    def __init__(self, who: Participant) -> None:
        self.who = who
        self.is_over = False
        self.farewell = Farewell()
        self._watchers: list[Callable[[], object]] = []
        self._woken = Event()
        self._cpu_allowance = Allowance(_CPU_SHARE, _CPU_SECONDS_AT_ONCE)
        self._cpu_time = 0.0

    def watch(self, on_wake: Callable[[], object]) -> None:
        """It is called, from any thread, when there may be news or the visit is over."""
        self._watchers.append(on_wake)
        on_wake()

    def wake(self) -> None:
        self._woken.set()
        for on_wake in self._watchers:
            on_wake()

    def end(self, farewell: Farewell | None = None) -> None:
        if farewell and not self.is_over:
            self.farewell = farewell
        self.is_over = True
        self.wake()

    def pace(self) -> None:
        """Hold the visit's thread back if it has had more than its share of CPU time."""
        before, self._cpu_time = self._cpu_time, thread_time()
        if seconds := self._cpu_allowance.spend(self._cpu_time - before):
            with suppress(Leave):
                self.wait(bool, seconds)

    def wait(self, until: Callable[[], object], seconds: float | None = None) -> None:
        """Raises `Leave` once the visit is over."""
        deadline = inf if seconds is None else monotonic() + seconds
        while not self.is_over:
            if until() or (left := deadline - monotonic()) <= 0:
                return
            self._woken.wait(min(left, LONGEST_WAIT))
            self._woken.clear()
        raise Leave
