"""How a player tends to move: the odds of each kind of move, in each kind of position."""

import numpy as np
from numpy.typing import NDArray

from gamehost_commerce.expert.cards import (
    Cards,
    Chances,
    Strengths,
    strengths,
    strengths_after_swaps,
)
from gamehost_commerce.hands import SEQUENCE, THREE_CARD_POINT

KNOCK, BEST_SWAP, OTHER_SWAP = range(3)

# What is expected of a stranger. A row is a position, and a column a kind of move.
USUAL = np.array(
    [
        [0.80, 0.15, 0.05],  # less than a three-card point, and no swap improves it
        [0.01, 0.95, 0.04],  # the same, but one does
        [0.94, 0.04, 0.02],  # a three-card point
        [0.05, 0.93, 0.02],
        [0.98, 0.01, 0.01],  # a sequence or a tricon
        [0.08, 0.91, 0.01],
    ]
)
_USUAL_WEIGHT = 4  # in each position, the usual counts for this many moves seen


def habits(counts: Chances) -> Chances:
    """The odds for a player whose moves were counted, in an array shaped like USUAL."""
    blend = _USUAL_WEIGHT * USUAL + counts
    return np.asarray(blend / blend.sum(axis=1, keepdims=True))


def positions(held: Strengths, best: Strengths) -> NDArray[np.intp]:
    """The row of USUAL for each hand, given the best that a swap could make of it."""
    grade = (held >= 100 * THREE_CARD_POINT).astype(np.intp) + (held >= 100 * SEQUENCE)
    return 2 * grade + (best > held)


def classify(
    hands: Cards, widow: Cards, swap: int | None
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """For each hand: the position, the kind of the move, and how many moves were of that kind.

    `swap` is a row of `strengths_after_swaps`, or None for a knock.
    """
    after = strengths_after_swaps(hands, widow[:, None])
    best = after.max(axis=0)
    position = positions(strengths(hands), best)
    if swap is None:
        return position, np.full_like(position, KNOCK), np.ones_like(position)
    is_best = after[swap] == best
    equals = (after == best).sum(axis=0)
    return position, np.where(is_best, BEST_SWAP, OTHER_SWAP), np.where(is_best, equals, 9 - equals)
