"""Who is at a table, who is awaited, and which game each has before them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from threading import Condition, Event
from time import monotonic
from typing import NamedTuple

from gamehost.core.errors import IllegalMove
from gamehost.core.table import table_talk
from gamehost.ssh.allowance import Allowance
from gamehost.ssh.dealer import LONGEST_WAIT
from gamehost.ssh.table_link import TableLink
from gamehost.terminal.model.game_link import Message, Talk
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.toolkit.leaving import Leave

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


class Room:
    """Any thread may use it. `report` is told, in words, who comes and goes."""

    def __init__(self, places: Sequence[Place], report: Callable[[str], None]) -> None:
        self.places = places
        self.begun = 0  # games
        self.is_closed = False
        self._report = report
        self._changed = Condition()
        self._away: set[int] = set()
        self._excused: Sequence[Place] = ()

    def awaited(self) -> list[Place]:
        return [p for p in self.places if not p.is_ready and p not in self._excused]

    @contextmanager
    def visiting(self, visit: Visit) -> Iterator[None]:
        """Take the place, from an earlier connection if need be."""
        place = visit.place
        with self._changed:
            earlier, place.newest = {place.visit, place.newest}, visit
            for other in filter(None, earlier):
                other.end(Farewell(1, "You have connected again from elsewhere."))
            self._changed.notify_all()
            self._changed.wait_for(lambda: place.visit is None or visit.is_over)
            if visit.is_over or self.is_closed:
                raise Leave
            if place.link:
                place.link.rewind()
            place.visit = visit
            if not place.has_joined or self._away & {*place.seats}:
                self._announce(place, "is back" if place.has_joined else "has joined")
            place.has_joined = True
            self._away -= {*place.seats}
            self._wake_all()
        try:
            yield
        finally:
            with self._changed:
                place.visit = None
                if place.newest is visit:
                    place.newest = None
                if place.newest is None or place.newest.is_over:
                    self._away |= {*place.seats}
                    self._announce(place, "has left")
                self._wake_all()

    def finish_with(self, place: Place, link: TableLink) -> None:
        """Its people have seen that game to the end."""
        with self._changed:
            place.has_seen_all = link.is_last_game
            if place.link is link:
                place.link = None
            self._wake_all()

    def offer_next_game(self, place: Place, link: TableLink) -> None:
        with self._changed:
            self._tell_others(place, f"{place.name} is ready for another game.")
            self.finish_with(place, link)

    def wait_for_all(self, excused: Sequence[Place] = (), patience: float | None = None) -> None:
        """Until every place is ready, but only `patience` seconds for those who have left.

        Raises `Leave` if the room is closed first.
        """
        deadline = monotonic() + (patience or inf)
        with self._changed:
            self._excused = excused
            while (awaited := self.awaited()) and not self.is_closed:
                left = deadline - monotonic()
                if left <= 0 and not any(place.visit for place in awaited):
                    break
                self._changed.wait(min(left, LONGEST_WAIT) if left > 0 else LONGEST_WAIT)
            if self.is_closed:
                raise Leave

    def begin(self, links: Mapping[Place, TableLink]) -> None:
        with self._changed:
            self.begun += 1
            self._excused = ()
            for place, link in links.items():
                link.away, link.say = self._away, self._say
                place.link = link
            self._wake_all()

    def close(self, farewell: Farewell, patience: float) -> None:
        """Guests have `patience` seconds to see their game to its end."""
        with self._changed:
            self.is_closed = True
            self._wake_all()
            self._changed.wait_for(self._has_no_readers, patience)
            for place in self.places:
                for visit in filter(None, {place.visit, place.newest}):
                    visit.end(farewell)
            self._changed.notify_all()
            self._changed.wait_for(self._has_no_guests, 1)

    def _has_no_guests(self) -> bool:
        return not any(place.visit for place in self.places if place.is_guest)

    def _has_no_readers(self) -> bool:
        guests = [place for place in self.places if place.is_guest and place.visit]
        return not any(place.link or place.has_seen_all for place in guests)

    def _say(self, seat: int, text: str) -> None:
        with self._changed:
            speaker = next(place for place in self.places if seat in place.seats)
            if not speaker.talk.take_one():
                raise IllegalMove("That is a lot of talk. Wait a moment, and say it again.")
            self._tell_others(None, Talk(seat, table_talk(text)))

    def _announce(self, place: Place, what: str) -> None:
        is_news = place.is_guest and not (self.is_closed or place.has_seen_all)
        if is_news and place.comings.take_one():
            self._report(f"{place.name} {what}.")
            self._tell_others(place, f"{place.name} {what}.")
            for own in self.places:
                if own.link and not (own.is_guest or place.visit):
                    own.link.send(f"To come back: {place.command}")

    def _tell_others(self, place: Place | None, message: Message) -> None:
        for other in self.places:
            if other is not place and other.link:
                other.link.send(message)

    def _wake_all(self) -> None:
        self._changed.notify_all()
        for place in self.places:
            if place.visit:
                place.visit.wake()
