"""The odds within one turn. Dice are sorted tuples here, since their positions do not matter.

Every array of values has one row for each roll or keep, and a column for each scorecard.
"""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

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


def keep_values(scoring: Values) -> list[Values]:
    """What each keep is worth with one, two and three throws to come.

    `scoring` is what each roll is worth when scored. The first row of the last array, where
    nothing is kept and all throws are to come, is the worth of the whole turn.
    """
    by_throws = [_after_throw(scoring)]
    for _ in range(2):
        by_throws.append(_after_throw(_after_best_keep(by_throws[-1], scoring)))
    return by_throws


def _after_throw(rolls: Values) -> Values:
    """A keep is worth the mean of the six keeps that one more die can make of it."""
    keeps = np.empty((len(KEEP_ROW), rolls.shape[1]))
    keeps[_ROWS_OF_SIZE[5]] = rolls
    for size in reversed(range(5)):
        keeps[_ROWS_OF_SIZE[size]] = keeps[_WITH_ONE_MORE[size]].sum(axis=0) / len(FACES)
    return keeps


def _after_best_keep(keeps: Values, scoring: Values) -> Values:
    """A roll is worth the best of scoring it and of keeping any part of it."""
    best = keeps.copy()
    best[_ROWS_OF_SIZE[5]] = scoring
    for size in range(1, 6):
        rows = best[_ROWS_OF_SIZE[size]]
        np.maximum(rows, best[_WITH_ONE_LESS[size]].max(axis=0), out=rows)
    return best[_ROWS_OF_SIZE[5]]
