"""Scorecards reduced to what matters for the rest of the game, and the worth of filling a slot.

A table holds the points still to come at the start of a turn, under perfect play. It is indexed
by `State` and then by the upper subtotal, of which no more than 63 counts.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gamehost_yatz.expert.dice import FACES, ROLL_ROW, ROLLS, Values
from gamehost_yatz.scoring import (
    FIXED_POINTS,
    SLOTS,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    YATZ_BONUS,
    Card,
    RuleSet,
    choices,
    points,
)

TABLE_SHAPE = (2, 1 << len(SLOTS), UPPER_TARGET + 1)
BIT = {slot: 1 << number for number, slot in enumerate(SLOTS)}

_POINTS = {slot: np.array([points(slot, roll) for roll in ROLLS]) for slot in SLOTS}
_FIVE_ALIKE = [(face,) * 5 for face in FACES]
_FIVE_ALIKE_ROWS = [ROLL_ROW[roll] for roll in _FIVE_ALIKE]


class State(NamedTuple):
    has_yatz: int  # 1 if the yatz slot holds points, so that five alike pays again
    open_slots: int  # a sum of BITs

    @classmethod
    def of(cls, card: Card) -> Self:
        return cls(1 if card["yatz"] else 0, sum(BIT[slot] for slot in SLOTS if card[slot] is None))

    def card(self) -> Card:
        """A scorecard that allows the same moves as any other in this state."""
        card = {slot: None if self.open_slots & BIT[slot] else 0 for slot in SLOTS}
        return card | {"yatz": FIXED_POINTS["yatz"]} if self.has_yatz else card


def slot_values(
    table: Values, state: State, uppers: NDArray[np.int_], rules: RuleSet
) -> dict[str, Values]:
    """For each slot, what scoring each roll there earns now and later, by upper subtotal.

    The value is minus infinity where the rules do not allow it.
    """
    card = state.card()
    repeats = [choices(card, roll, rules) for roll in _FIVE_ALIKE]
    values = {}
    for slot in SLOTS:
        if card[slot] is not None and slot not in repeats[0]:
            continue
        gained = _POINTS[slot].copy()
        gained[_FIVE_ALIKE_ROWS] = [offers.get(slot, 0) for offers in repeats]
        value = _after_writing(table, state, uppers, slot, gained[:, None])
        allowed = np.full(len(ROLLS), card[slot] is None)
        allowed[_FIVE_ALIKE_ROWS] = [slot in offers for offers in repeats]
        value[~allowed] = -np.inf
        if rules == "official" and state.has_yatz:
            value[_FIVE_ALIKE_ROWS] += YATZ_BONUS
        values[slot] = value
    return values


def _after_writing(
    table: Values, state: State, uppers: NDArray[np.int_], slot: str, gained: NDArray[np.int_]
) -> Values:
    later = table[:, state.open_slots & ~BIT[slot]]
    if slot in UPPER:
        reached = np.minimum(uppers + gained, UPPER_TARGET)
        earns_bonus = (reached == UPPER_TARGET) & (uppers < UPPER_TARGET)
        return np.asarray(gained + UPPER_BONUS * earns_bonus + later[state.has_yatz, reached])
    has_yatz = np.sign(gained) if slot == "yatz" else state.has_yatz
    return np.asarray(gained + later[has_yatz, uppers])
