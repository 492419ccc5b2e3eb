"""The contract of an array engine: a game's rules again, for many games at once."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from gamehost.rl.batch_luck import BatchLuck


class Engine(ABC):
    """`size` games in numpy arrays. An encoding names its subclass as `engine`.

    It must draw the same luck in the same order as the game's rules, and give the same masks,
    observations and scores as the rules and their encoding. `gamehost check` compares them.
    """

    def __init__(self, size: int, seats: int, options: Any, luck: "BatchLuck") -> None:
        """The host's to call. An engine makes its own arrays in `setup`."""
        import numpy as np

        self.size = size
        self.seats = seats
        self.options = options
        self.luck = luck
        self.turn: NDArray[Any] = np.zeros(size, np.intp)  # the seat to move; -1 ends a game
        self.scores: NDArray[Any] = np.zeros((size, seats))
        self.setup()

    @abstractmethod
    def setup(self) -> None:
        """Make the arrays that hold the games."""

    @abstractmethod
    def start(self, games: "NDArray[Any]") -> None:
        """Lay out new games at these indexes, where the host has set `turn` and `scores` to 0."""

    @abstractmethod
    def play(self, actions: "NDArray[Any]") -> None:
        """Make one action in each game, which the host has checked. Set `turn` and `scores`."""

    @abstractmethod
    def observe(self) -> "tuple[NDArray[Any], NDArray[Any]]":
        """New arrays of the observation (float32) and mask (bool) of each seat to move."""


def unpack(*fields: "tuple[NDArray[Any], int]") -> "NDArray[Any]":
    """Bit sets as a bool array, a row for each game and a column for each bit, lowest first.

    A field is an array of whole numbers and its width in bits, at most 63, which they must fit.
    """
    import numpy as np

    total = sum(width for _, width in fields)
    words = np.zeros((-(-total // 64), len(fields[0][0])), "<i8")
    position = 0
    for values, width in fields:
        bits = values.astype(np.int64, copy=False)
        word, shift = divmod(position, 64)
        words[word] |= bits << shift
        if shift + width > 64:
            words[word + 1] |= bits >> (64 - shift)
        position += width
    rows = np.ascontiguousarray(words.T).view(np.uint8)
    return np.unpackbits(rows, axis=1, count=total, bitorder="little").view(np.bool_)
