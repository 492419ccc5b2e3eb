"""A place at a table, which outlasts the connections that visit it."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import NamedTuple

from gamehost.hosting.allowance import Allowance
from gamehost.hosting.dealer import LONGEST_WAIT
from gamehost.hosting.leaving import Leave
from gamehost.ssh.table_link import TableLink
from gamehost.terminal.model.settings import Settings

_LINES_A_SECOND, _LINES_AT_ONCE = 0.5, 8  # that one place may put in the others' logs


class Farewell(NamedTuple):
    """The exit status of a guest's `ssh`, and the last that they are told."""

    status: int = 0
    words: str = ""


class Place:
    """A guest's seat, or all the seats of the people at the host's own terminal."""

    def __init__(self, name: str, seats: Sequence[int], is_guest: bool) -> None:
        self.name = name
        self.seats = seats
        self.is_guest = is_guest
        self.command = ""  # a guest's invitation
        self.settings = Settings(lambda warning: None, is_stored=False)  # a guest's
        self.visit: Visit | None = None
        self.newest: Visit | None = None  # it may be waiting for `visit` to end
        self.link: TableLink | None = None  # until its people have done with that game
        self.has_joined = self.has_seen_all = False
        self.talk = Allowance(_LINES_A_SECOND, _LINES_AT_ONCE)
        self.comings = Allowance(_LINES_A_SECOND, _LINES_AT_ONCE)

    @property
    def is_ready(self) -> bool:
        return self.visit is not None and self.link is None


class Visit:
    """One stay at a place, which one thread sees through. Any thread may `wake` or `end` it."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.is_over = False
        self.farewell = Farewell()
        self.on_wake: Callable[[], object] = lambda: None
        self.on_end: Callable[[], object] = lambda: None
        self._woken = Event()

    def wake(self) -> None:
        self._woken.set()
        self.on_wake()

    def end(self, farewell: Farewell | None = None) -> None:
        if farewell and not self.is_over:
            self.farewell = farewell
        self.is_over = True
        if self.place.visit is self and (link := self.place.link):
            link.hang_up()
        self.on_end()
        self.wake()

    def wait(self, until: Callable[[], object]) -> None:
        """Raises `Leave` once the visit is over."""
        while not self.is_over:
            if until():
                return
            self._woken.wait(LONGEST_WAIT)
            self._woken.clear()
        raise Leave
