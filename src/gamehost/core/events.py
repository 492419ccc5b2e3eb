"""How a game's events reach their readers, so that one reader takes nothing from another."""

from collections.abc import Mapping
from typing import Any, Self, TypeVar

T = TypeVar("T")
Event = Mapping[str, Any]


class Backlog(list[T]):
    """Items that wait to be taken. A fork shares them, so it costs the same at any length."""

    # (what was shared before, how many items that was, more items). Forks hold it too.
    _shared: Any = None

    def take(self) -> list[T]:
        if self._shared:
            items, self._shared = self.since(0), None
        else:
            items = self.copy()
        self.clear()
        return items

    def since(self, count: int) -> list[T]:
        """The items after the first `count`, which are all left waiting."""
        shared, start = self._shared, self._shared_count()
        parts = [self[max(count - start, 0) :]]
        while start > count:
            shared, start, part = shared
            parts.append(part[max(count - start, 0) :])
        return [item for part in reversed(parts) for item in part]

    def fork(self) -> Self:
        if self:
            self._shared = (self._shared, self._shared_count(), self.copy())
            self.clear()
        twin = type(self)()
        twin.__dict__.update(self.__dict__)
        return twin

    def _shared_count(self) -> int:
        return int(self._shared[1] + len(self._shared[2])) if self._shared else 0


class EventCursor(Backlog[Event]):
    """The events that one reader has not taken yet: a seat's, or with no seat, all of them."""

    seat: int | None = None


class EventLog:
    """Hands each event to the cursors that may hear it, and itself keeps none.

    `own` has a cursor for each seat's player. Only the `open` cursors are given events.
    """

    __slots__ = ("open", "own")

    def __init__(self, own: list[EventCursor]) -> None:
        self.own = own
        self.open = own.copy()

    @classmethod
    def for_seats(cls, seats: int) -> Self:
        own = [EventCursor() for _ in range(seats)]
        for seat, cursor in enumerate(own):
            cursor.seat = seat
        return cls(own)

    def tell(self, event: Event, to: Any) -> None:
        """`to` is a seat, or several."""
        seats = range(len(self.own))
        told = [seats[seat] for seat in to] if hasattr(to, "__iter__") else [seats[to]]
        for cursor in self.open:
            if cursor.seat is None or cursor.seat in told:
                cursor.append(event)

    def close(self, cursor: EventCursor) -> None:
        self.open = [other for other in self.open if other is not cursor]

    def fork(self) -> "EventLog":
        """A log for a copy of the game. Readers other than the seats stay with this one."""
        return EventLog([cursor.fork() for cursor in self.own])
