"""Scorecards reduced to what matters for the rest of the game, and the worth of filling a slot.

A table holds the points still to come at the start of a turn, under perfect play. It is indexed
by `State` and then by the upper subtotal, of which no more than 63 counts.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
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

    def slots(self) -> list[str]:
        """The open slots, in order."""
        return [slot for slot in SLOTS if self.open_slots & BIT[slot]]


class Position(NamedTuple):
    """All of a scorecard that bears on the points still to come. It is an index of the table."""

    has_yatz: int
    open_slots: int
    upper: int

    @classmethod
    def of(cls, card: Card) -> Self:
        upper = sum(card[slot] or 0 for slot in UPPER)
        return cls(*State.of(card), min(upper, UPPER_TARGET))

    @property
    def state(self) -> State:
        return State(self.has_yatz, self.open_slots)

    def after(self, slot: str, written: int) -> tuple[int, "Position"]:
        """What writing points in `slot` adds to the total, and the position that it leaves."""
        has_yatz, open_slots, upper = self
        if slot in UPPER and upper < UPPER_TARGET:
            upper = min(upper + written, UPPER_TARGET)
            written += UPPER_BONUS if upper == UPPER_TARGET else 0
        elif slot == "yatz":
            has_yatz = 1 if written else 0
        return written, Position(has_yatz, open_slots & ~BIT[slot], upper)


NEW_GAME = Position.of(dict.fromkeys(SLOTS))


class Offer:
    """What one slot gives for each roll."""

    def __init__(
        self, slot: str, is_open: bool, repeats: tuple[int | None, ...], bonus: int
    ) -> None:
        """`repeats` has the points for each five alike, or None where it may not go here."""
        self.points = _POINTS[slot].copy()
        self.points[_FIVE_ALIKE_ROWS] = [written or 0 for written in repeats]
        self.is_barred = np.full(len(ROLLS), not is_open)
        self.is_barred[_FIVE_ALIKE_ROWS] = [written is None for written in repeats]
        self.yatz_bonus = np.zeros(len(ROLLS), int)
        self.yatz_bonus[_FIVE_ALIKE_ROWS] = bonus
        # The different results, as (points, yatz bonus), and which of them each allowed roll has.
        of_roll = list(zip(self.points.tolist(), self.yatz_bonus.tolist(), strict=True))
        self.results = sorted({of_roll[row] for row in np.flatnonzero(~self.is_barred)})
        number = {result: number for number, result in enumerate(self.results)}
        self.result_of_roll = np.array([number.get(result, 0) for result in of_roll])


_shared_offer = cache(Offer)


@lru_cache(maxsize=4096)
def offers(state: State, rules: RuleSet) -> Mapping[str, Offer]:
    """The slots that some roll may go in."""
    card = state.card()
    repeats = [choices(card, roll, rules) for roll in _FIVE_ALIKE]
    bonus = YATZ_BONUS if rules == "official" and state.has_yatz else 0
    return {
        slot: _shared_offer(slot, card[slot] is None, tuple(r.get(slot) for r in repeats), bonus)
        for slot in SLOTS
        if card[slot] is None or slot in repeats[0]
    }


def slot_values(
    table: Values, state: State, uppers: NDArray[np.int_], rules: RuleSet
) -> dict[str, Values]:
    """For each slot, what scoring each roll there earns now and later, by upper subtotal.

    The value is minus infinity where the rules do not allow it.
    """
    values = {}
    for slot, offer in offers(state, rules).items():
        value = _after_writing(table, state, uppers, slot, offer.points[:, None])
        value += offer.yatz_bonus[:, None]
        value[offer.is_barred] = -np.inf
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
