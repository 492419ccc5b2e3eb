"""How a game's events reach their readers, so that one reader takes nothing from another."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")
Event = Mapping[str, Any]
# What was shared before, more items, and the count of all. It never changes, as forks hold it too.
_Shared = tuple[Any, list[Any], int]


class Backlog(Generic[T]):
    """Items that wait to be taken. A fork shares them, so it costs the same at any length.

    Add to `newest`, which stays the same list: this is on the path of every move.
    """

    __slots__ = ("_shared", "newest")

    def __init__(self, shared: _Shared | None = None) -> None:
        self.newest: list[T] = []
        self._shared = shared

    def take(self) -> list[T]:
        if self._shared:
            items, self._shared = self.since(0), None
        else:
            items = self.newest.copy()
        self.newest.clear()
        return items

    def since(self, count: int) -> list[T]:
        """The items after the first `count`, which are all left waiting."""
        shared = self._shared
        parts = [self.newest[max(count - _length(shared), 0) :]]
        while shared and _length(shared) > count:
            shared, part, _ = shared
            parts.append(part[max(count - _length(shared), 0) :])
        return list(chain.from_iterable(reversed(parts)))

    def fork(self) -> "Backlog[T]":
        if newest := self.newest:
            self._shared = (self._shared, newest.copy(), _length(self._shared) + len(newest))
            newest.clear()
        return Backlog(self._shared)


def _length(shared: _Shared | None) -> int:
    return shared[2] if shared else 0


EventCursor = Backlog[Event]  # the events that one reader has not taken yet


class EventLog:
    """Hands each event to the cursors that may hear it, and itself keeps none.

    `own` has a cursor for each seat's player. `public` has where every event goes, and `private`,
    for each seat, where its secrets go. The `watchers` are among all of those.
    """

    __slots__ = ("own", "private", "public", "watchers")

    def __init__(self, own: list[EventCursor]) -> None:
        self.own = own
        self.public = public = [cursor.newest for cursor in own]
        self.private = [[events] for events in public]
        self.watchers: list[list[Event]] = []

    @classmethod
    def for_seats(cls, seats: int) -> Self:
        return cls([Backlog() for _ in range(seats)])

    def readers(self, seats: Iterable[int]) -> list[list[Event]]:
        """Where a secret of these seats goes, each place once."""
        places = chain(self.watchers, *[self.private[seat] for seat in seats])
        return list({id(events): events for events in places}.values())

    def open(self, cursor: EventCursor, seat: int | None) -> None:
        """With no seat, the cursor hears every secret."""
        self.public.append(cursor.newest)
        for readers in (self.watchers, *self.private) if seat is None else (self.private[seat],):
            readers.append(cursor.newest)

    def close_last_watcher(self) -> None:
        """Quicker than `close`, if no cursor has been opened since."""
        for readers in (self.public, self.watchers, *self.private):
            del readers[-1]

    def close(self, cursor: EventCursor) -> None:
        for readers in (self.public, self.watchers, *self.private):
            readers[:] = [events for events in readers if events is not cursor.newest]

    def fork(self) -> "EventLog":
        """A log for a copy of the game. Readers other than the seats stay with this one."""
        return EventLog([cursor.fork() for cursor in self.own])
