"""The odds within one turn. Dice are sorted tuples here, since their positions do not matter.

Every array of values has one row for each roll or keep, and a column for each scorecard.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
Dice = tuple[int, ...]

FACES = range(1, 7)
_BY_SIZE = [list(combinations_with_replacement(FACES, size)) for size in range(6)]
ROLLS = _BY_SIZE[5]
ROLL_ROW = {roll: row for row, roll in enumerate(ROLLS)}
# A keep is the dice that stay on the table. The rolls are the last of them.
KEEP_ROW = {keep: row for row, keep in enumerate(keep for same in _BY_SIZE for keep in same)}

_ROWS_OF_SIZE = [slice(KEEP_ROW[same[0]], KEEP_ROW[same[-1]] + 1) for same in _BY_SIZE]
_WITH_ONE_MORE = {
    size: np.array(
        [[KEEP_ROW[tuple(sorted((*keep, face)))] for keep in _BY_SIZE[size]] for face in FACES]
    )
    for size in range(5)
}
_WITH_ONE_LESS = {
    size: np.array(
        [[KEEP_ROW[keep[:die] + keep[die + 1 :]] for keep in _BY_SIZE[size]] for die in range(size)]
    )
    for size in range(1, 6)
}
# For each roll, the keeps that can be made of it, from all five dice down to none.
_KEEPS_OF_ROLL = np.array(
    [
        [KEEP_ROW[keep] for size in reversed(range(6)) for keep in combinations(roll, size)]
        for roll in ROLLS
    ]
)


def _throws() -> tuple[NDArray[np.intp], NDArray[np.intp], Values]:
    """Every way from a keep to a roll: the row of each, and the chance."""
    falls = [Counter(tuple(sorted(dice)) for dice in product(FACES, repeat=n)) for n in range(6)]
    ways = [
        (row, ROLL_ROW[tuple(sorted(keep + thrown))], count / len(FACES) ** len(thrown))
        for keep, row in KEEP_ROW.items()
        for thrown, count in falls[5 - len(keep)].items()
    ]
    keeps, rolls, chances = zip(*ways, strict=True)
    return np.array(keeps), np.array(rolls), np.array(chances)


_THROW_FROM, _THROW_TO, _THROW_CHANCE = _throws()


def keep_values(scoring: Values) -> list[Values]:
    """What each keep is worth with one, two and three throws to come.

    `scoring` is what each roll is worth when scored. The first row of the last array, where
    nothing is kept and all throws are to come, is the worth of the whole turn.
    """
    by_throws = [_after_throw(scoring)]
    for _ in range(2):
        by_throws.append(_after_throw(_after_best_keep(by_throws[-1], scoring)))
    return by_throws


def best_keeps(keeps: Values, scoring: Values) -> NDArray[np.intp]:
    """The row of the best keep for each roll, on one scorecard. To keep all five is to score."""
    worth = keeps.copy()
    worth[_ROWS_OF_SIZE[5]] = scoring
    return np.asarray(_KEEPS_OF_ROLL[np.arange(len(ROLLS)), worth[_KEEPS_OF_ROLL].argmax(axis=1)])


def final_rolls(kept: Dice, later_keeps: Sequence[NDArray[np.intp]]) -> Values:
    """The chance that each roll is the one scored, if the rest are thrown to `kept`.

    `later_keeps` has the `best_keeps` for each reroll that follows, in order.
    """
    rolls = _throw(np.bincount([KEEP_ROW[kept]], minlength=len(KEEP_ROW)).astype(float))
    scored = np.zeros(len(ROLLS))
    for choice in later_keeps:
        keeps = np.bincount(choice, rolls, len(KEEP_ROW)).astype(float, copy=False)
        scored += keeps[_ROWS_OF_SIZE[5]]
        keeps[_ROWS_OF_SIZE[5]] = 0
        rolls = _throw(keeps)
    return scored + rolls


def _throw(keeps: Values) -> Values:
    """From the chance of each keep to the chance of each roll."""
    chances = keeps.take(_THROW_FROM) * _THROW_CHANCE
    return np.bincount(_THROW_TO, chances, len(ROLLS)).astype(float, copy=False)


def _after_throw(rolls: Values) -> Values:
    """A keep is worth the mean of the six keeps that one more die can make of it."""
    keeps = np.empty((len(KEEP_ROW), rolls.shape[1]))
    keeps[_ROWS_OF_SIZE[5]] = rolls
    for size in reversed(range(5)):
        keeps[_ROWS_OF_SIZE[size]] = keeps.take(_WITH_ONE_MORE[size], 0).sum(axis=0) / len(FACES)
    return keeps


def _after_best_keep(keeps: Values, scoring: Values) -> Values:
    """A roll is worth the best of scoring it and of keeping any part of it."""
    best = keeps.copy()
    best[_ROWS_OF_SIZE[5]] = scoring
    for size in range(1, 6):
        rows = best[_ROWS_OF_SIZE[size]]
        np.maximum(rows, best.take(_WITH_ONE_LESS[size], 0).max(axis=0), out=rows)
    return best[_ROWS_OF_SIZE[5]]
