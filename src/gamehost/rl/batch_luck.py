"""Dice and cards for many games at once: all the luck that an array engine may use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamehost.core.errors import PluginError

_INT16_MAX = 2**15 - 1
_SHUFFLES_AT_ONCE = 4096  # at least, since a numpy call costs as much as a thousand cards


class BatchLuck:
    """Stands where `Luck` does in a game's rules. `games` is an array of distinct indexes.

    A result has a row for each of `games`. `where`, of the same shape, says which of its places
    are really drawn, from left to right. The others hold any possible outcome.
    """

    def __init__(self, size: int, random: np.random.Generator) -> None:
        self._size = size
        self._random = random

    def roll(
        self, games: NDArray[Any], count: int, sides: int = 6, *, where: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """`count` dice for each game, from 1 to `sides`. One die also stands for a `pick`."""
        rolls = sides**count
        if rolls > _INT16_MAX:
            return self._random.integers(1, sides, (len(games), count), endpoint=True)
        # One random number for all of a game's dice, which are its digits, is much quicker.
        number = _below(self._random, rolls, len(games))
        dice = np.empty((count, len(games)), np.int16)
        for die in dice:
            rest = number // sides
            np.subtract(number, rest * sides, out=die)
            number = rest
        return dice.T + 1

    def piles(self, cards: int, most: int) -> "Piles":
        """A pile of `cards` for each game, of which `most` can be drawn between refills."""
        return Piles(self._size, cards, most, self._random)


class Piles:
    """A shuffled pile for each game. A card is its place in the list that the rules draw from."""

    def __init__(self, size: int, cards: int, most: int, random: np.random.Generator) -> None:
        self._cards = cards
        self._most = most
        self._random = random
        self._tops = np.zeros((size, most), np.min_scalar_type(cards))
        self._spare = self._tops[:0]
        self._drawn = np.full(size, most)

    def refill(self, games: NDArray[Any]) -> None:
        """Put back all the cards of these games, and shuffle. Do so before the first draw too."""
        if len(self._spare) < len(games):
            self._spare = self._shuffled_tops(max(len(games), _SHUFFLES_AT_ONCE))
        self._tops[games], self._spare = self._spare[: len(games)], self._spare[len(games) :]
        self._drawn[games] = 0

    def draw(
        self, games: NDArray[Any], count: int, *, where: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """The next `count` cards of each game."""
        drawn = self._drawn[games]
        before_top = games * self._most - 1
        places = np.empty((count, len(games)), np.intp)
        for column in range(count):
            drawn += 1 if where is None else where[:, column]
            np.add(before_top, drawn, out=places[column])
        if drawn.max(initial=0) > self._most:
            raise PluginError(
                f"The engine drew from a pile that it had not refilled, or over {self._most} cards."
            )
        self._drawn[games] = drawn
        return self._tops.take(places).astype(np.intp).T

    def _shuffled_tops(self, count: int) -> NDArray[Any]:
        """The top cards of `count` shuffles, each picked as a place among the cards left."""
        tops = np.empty((self._most, count), self._tops.dtype)
        for depth in reversed(range(self._most)):
            tops[depth] = _below(self._random, self._cards - depth, count)
            later = tops[depth + 1 :]
            later += later >= tops[depth]  # their places were counted without this card
        return np.ascontiguousarray(tops.T)


def _below(random: np.random.Generator, bound: int, count: int) -> NDArray[Any]:
    # numpy makes 16-bit numbers twice as fast as wider ones, and as fairly.
    dtype: Any = np.int16 if bound <= _INT16_MAX else np.int64
    return random.integers(bound, size=count, dtype=dtype)
