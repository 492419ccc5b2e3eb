"""Cards as numbers, so that thousands of hands can be ranked at once.

An array of hands or widows has three rows, one for each card, and a column for each case.
"""

from collections.abc import Iterable
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from gamehost import DECK
from gamehost_commerce.hands import strength

Cards = NDArray[np.intp]
Strengths = NDArray[np.int16]
Chances = NDArray[np.float64]

NUMBER = {card: number for number, card in enumerate(DECK)}
BITS = 1 << np.arange(len(DECK), dtype=np.int64)
# Every set of one, two or three cards, by its size.
SETS = {
    size: np.array(list(combinations(range(len(DECK)), size)), np.intp).T.copy()
    for size in (1, 2, 3)
}


def _strength_table() -> Strengths:
    table = np.zeros((len(DECK),) * 3, np.int16)
    values = np.array([strength(hand) for hand in combinations(DECK, 3)])
    for order in permutations(SETS[3]):
        table[order] = values
    return table.ravel()


_STRENGTH = _strength_table()


def numbers(cards: Iterable[str]) -> Cards:
    return np.array([NUMBER[card] for card in cards], np.intp)


def strengths(hands: Cards) -> Strengths:
    first, second, third = hands
    return np.asarray(_STRENGTH.take((first * len(DECK) + second) * len(DECK) + third))


def strengths_after_swaps(hands: Cards, widows: Cards) -> Strengths:
    """Nine rows: 3 times the position of the card given, plus that of the card taken."""
    kept = (hands[[1, 0, 0]] * len(DECK) + hands[[2, 2, 1]]) * len(DECK)
    return _STRENGTH.take(kept[:, None] + widows).reshape(9, -1)
