"""The contract between a game and those who train on it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from gamehost.core.game import Event


class Encoding(ABC):
    """One seat's moves and knowledge as numbers. A game names its subclass as `encoding`.

    The host makes one for each seat in each game, and shows it only that seat's view and events.
    """

    version: ClassVar[int] = 1  # raise it when a trained network would be misled
    bounds: ClassVar[tuple[float, float]] = (0, 1)  # of every feature
    heard_types: ClassVar[Collection[str] | None] = None  # the events for `hear`; None is all
    engine: ClassVar[Any] = None  # an Engine subclass, or "module:name"

    # Set these on the class, or in `setup` if they depend on the seats or options.
    actions: int
    features: int

    def __init__(self, seat: int, seats: int, options: Any) -> None:
        """The host's to call. An encoding starts itself in `setup`."""
        self.seat = seat
        self.seats = seats
        self.options = options
        self.setup()

    def setup(self) -> None:  # noqa: B027
        """A game begins."""

    def hear(self, event: Event) -> None:  # noqa: B027
        """Remember what the view leaves out. Every event comes before the view that follows it."""

    @abstractmethod
    def action(self, move: str, view: Any) -> int:
        """The number of a legal move, from 0 to `actions - 1`. No other legal move may have it."""

    @abstractmethod
    def observe(self, view: Any) -> Sequence[float]:
        """`features` numbers. It is also asked when the seat is not to move, and at the end."""
