"""Who is at a table, who is awaited, and which game each has before them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from threading import Condition
from time import monotonic

from gamehost.core.errors import IllegalMove
from gamehost.core.table import table_talk
from gamehost.hosting.dealer import LONGEST_WAIT
from gamehost.hosting.leaving import Leave
from gamehost.hosting.link import Message, Talk
from gamehost.ssh.place import Farewell, Place, Visit
from gamehost.ssh.table_link import TableLink

READING_SECONDS = 30  # for a screen that is still showing the end of a game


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
                is_replaced = place.newest and not place.newest.is_over
                if not (is_replaced or place.has_seen_all):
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
        """Until every place is ready. Raises `Leave` if the room is closed first.

        Those who have left get only `patience` seconds, and those who are still there a few more.
        """
        began = monotonic()
        with self._changed:
            self._excused = excused
            while (awaited := self.awaited()) and not self.is_closed:
                extra = READING_SECONDS if any(place.visit for place in awaited) else 0
                if (left := began + (patience or inf) + extra - monotonic()) <= 0:
                    break
                self._changed.wait(min(left, LONGEST_WAIT))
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
        if place.is_guest and not self.is_closed and place.comings.take_one():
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
