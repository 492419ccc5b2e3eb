"""Who is at a shared table, who is awaited, and which game each has before them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from threading import Condition
from time import monotonic

from gamehost.core.errors import IllegalMove
from gamehost.core.table import table_talk
from gamehost.hosting.leaving import Leave
from gamehost.hosting.news import Talk
from gamehost.hosting.shared_link import SharedLink
from gamehost.hosting.visit import LONGEST_WAIT, REPLACED, Allowance, Farewell, Participant, Visit

READING_SECONDS = 30  # for a screen that is still showing the end of a game
_REVIEWING_SECONDS = 1800
_LINES_A_SECOND, _LINES_AT_ONCE = 0.5, 8  # that one participant may put in the others' logs


class Presence:
    """Any thread may use it. `report` is told, in words, who comes and goes."""

    def __init__(
        self,
        everyone: Sequence[Participant],
        report: Callable[[str], None],
        way_back: Callable[[Participant], str],
    ) -> None:
        self.everyone = everyone
        self.begun = 0  # games
        self.away: set[int] = set()  # seats
        self.links: dict[Participant, SharedLink] = {}  # until they have done with that game
        self.heard: dict[Participant, list[Talk]] = {who: [] for who in everyone}  # meanwhile
        self.has_seen_all: set[Participant] = set()
        self._report, self._way_back = report, way_back
        self.is_closed = False
        self._changed = Condition()
        self.visits: dict[Participant, Visit] = {}
        self._newest: dict[Participant, Visit] = {}  # it may be waiting for the one above to end
        self._joined: set[Participant] = set()
        self._reviewing: set[Participant] = set()
        self._excused: Collection[Participant] = ()
        self._talk, self._comings = (
            {who: Allowance(_LINES_A_SECOND, _LINES_AT_ONCE) for who in everyone} for _ in range(2)
        )

    def at(self, seat: int) -> Participant:
        return next(who for who in self.everyone if seat in who.seats)

    def state_of(self, who: Participant) -> str:
        if who in self.visits:
            return "still at the last game" if who in self.links else "ready"
        return "has left" if who in self._joined else "not here yet"

    def awaited(self) -> list[Participant]:
        return [p for p in self.everyone if self.state_of(p) != "ready" and p not in self._excused]

    @contextmanager
    def visiting(self, visit: Visit) -> Iterator[None]:
        """Take the participant's place, from an earlier connection if need be."""
        who = visit.who
        with self._changed:
            self._end_visits(who, REPLACED)
            self._newest[who] = visit
            self._changed.wait_for(lambda: who not in self.visits or visit.is_over)
            if visit.is_over or self.is_closed:
                raise Leave
            if link := self.links.get(who):
                link.hand_to(visit)
            self.visits[who] = visit
            if who not in self._joined or self.away & {*who.seats}:
                self._announce(who, "is back" if who in self._joined else "has joined")
            self._joined.add(who)
            self.away -= {*who.seats}
            self._wake_all()
        try:
            yield
        finally:
            with self._changed:
                del self.visits[who]
                is_replaced = self._newest[who] is not visit and not self._newest[who].is_over
                if not (is_replaced or who in self.has_seen_all):
                    self.away |= {*who.seats}
                    self._announce(who, "has left")
                self._wake_all()

    def finish_with(self, who: Participant, link: SharedLink, wants_another: bool = False) -> None:
        """They have seen that game to its end."""
        with self._changed:
            if wants_another:
                self._tell_others(who, f"{who.name} is ready for another game.")
            if link.is_last_game:
                self.has_seen_all.add(who)
            if self.links.get(who) is link:
                del self.links[who]
            self._wake_all()

    def say(self, seat: int, text: str) -> None:
        with self._changed:
            if not self._talk[self.at(seat)].take_one():
                raise IllegalMove("That is a lot of talk. Wait a moment, and say it again.")
            self._tell_others(None, Talk(seat, table_talk(text)))

    def wait_for_all(
        self, excused: Collection[Participant] = (), patience: float | None = None
    ) -> None:
        """Until everyone is ready. Raises `Leave` if the table is closed first.

        Those who have left get only `patience` seconds, and those who are still there a few more.
        """
        began = monotonic()
        with self._changed:
            self._excused = excused
            while (awaited := self.awaited()) and not self.is_closed:
                extra = READING_SECONDS if self.visits.keys() & awaited else 0
                if (left := began + (patience or inf) + extra - monotonic()) <= 0:
                    break
                self._changed.wait(min(left, LONGEST_WAIT))
            if self.is_closed:
                raise Leave

    def begin(self, links: Mapping[Participant, SharedLink]) -> None:
        with self._changed:
            self.begun += 1
            self._excused = ()
            for who, visit in self.visits.items():
                links[who].hand_to(visit)
            self.links.update(links)
            self.heard = {who: [] for who in self.everyone}
            self._wake_all()

    @contextmanager
    def reviewing(self, who: Participant) -> Iterator[None]:
        """A table whose games are over stays open for it."""
        self._reviewing.add(who)
        try:
            yield
        finally:
            with self._changed:
                self._reviewing.discard(who)
                self._changed.notify_all()

    def refuse_more(self) -> None:
        """No more visits or games begin."""
        with self._changed:
            self.is_closed = True
            self._wake_all()

    def close(self, farewell: Farewell, patience: float) -> None:
        """Guests have `patience` seconds to see their game to its end."""

        def guests() -> set[Participant]:
            return {who for who in self.visits if who.is_guest}

        with self._changed:
            self._changed.wait_for(
                lambda: not guests() & {*self.links, *self.has_seen_all}, patience
            )
            if patience == READING_SECONDS:
                self._changed.wait_for(lambda: not self._reviewing, _REVIEWING_SECONDS)
            for who in self.everyone:
                if who.is_guest:
                    self._end_visits(who, farewell)
            self._changed.wait_for(lambda: not guests(), 1)

    def _end_visits(self, who: Participant, farewell: Farewell) -> None:
        for visits in (self.visits, self._newest):
            if who in visits and not visits[who].is_over:
                visits[who].end(farewell)
        self._changed.notify_all()

    def _announce(self, who: Participant, what: str) -> None:
        if who.is_guest and not self.is_closed and self._comings[who].take_one():
            self._report(f"{who.name} {what}.")
            self._tell_others(who, f"{who.name} {what}.")
            for own, link in self.links.items():
                if not (own.is_guest or who in self.visits):
                    link.send(f"To come back: {self._way_back(who)}")

    def _tell_others(self, who: Participant | None, message: Talk | str) -> None:
        for other in set(self.everyone) - {who}:
            if link := self.links.get(other):
                link.send(message)
            elif isinstance(message, Talk) and other in self.visits:
                self.heard[other].append(message)
                self.visits[other].wake()

    def _wake_all(self) -> None:
        self._changed.notify_all()
        for visit in self.visits.values():
            visit.wake()
