"""Luck for an array engine that repeats what ordinary tables have just drawn."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamehost.rl.batch_luck import BatchLuck, Piles


class Mismatch(Exception):
    """The engine and the rules part ways in the game at index `game`."""

    def __init__(self, game: int, message: str) -> None:
        super().__init__(message)
        self.game = game


class RepeatedLuck(BatchLuck):
    """`drawn` has, for each game, how many outcomes each draw had and the index of the one taken.

    An engine that asks for just those draws is as fair as the rules.
    """

    def __init__(self, size: int) -> None:
        super().__init__(size, np.random.default_rng(0))
        self.drawn: list[deque[tuple[int, int]]] = [deque() for _ in range(size)]

    def roll(
        self, games: NDArray[Any], count: int, sides: int = 6, *, where: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        dice = super().roll(games, count, sides)
        for place, game in _places_drawn(games, count, where):
            dice[place] = 1 + self.repeat(game, sides)
        return dice

    def piles(self, cards: int, most: int) -> Piles:
        return _RepeatedPiles(self, cards, most)

    def repeat(self, game: int, outcomes: int) -> int:
        if not self.drawn[game]:
            raise Mismatch(game, "The engine draws luck where the rules draw none.")
        expected, index = self.drawn[game].popleft()
        if outcomes != expected:
            raise Mismatch(
                game,
                f"The engine draws one of {outcomes} outcomes, and the rules one of {expected}.",
            )
        return index


class _RepeatedPiles(Piles):
    """It draws from real piles too, which hold the engine to `most`, and fill the other places."""

    def __init__(self, luck: RepeatedLuck, cards: int, most: int) -> None:
        super().__init__(len(luck.drawn), cards, most, np.random.default_rng(0))
        self._luck = luck
        self._left: dict[int, list[int]] = {}

    def refill(self, games: NDArray[Any]) -> None:
        super().refill(games)
        for game in games.tolist():
            self._left[game] = list(range(self._cards))

    def draw(
        self, games: NDArray[Any], count: int, *, where: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        cards = super().draw(games, count, where=where)
        for place, game in _places_drawn(games, count, where):
            left = self._left[game]
            cards[place] = left.pop(self._luck.repeat(game, len(left)))
        return cards


def _places_drawn(
    games: NDArray[Any], count: int, where: NDArray[Any] | None
) -> Iterator[tuple[tuple[int, int], int]]:
    for row, game in enumerate(games.tolist()):
        for column in range(count):
            if where is None or where[row, column]:
                yield (row, column), game
