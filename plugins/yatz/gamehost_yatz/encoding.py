"""Yatz as numbers. docs/games/yatz.md has the layout."""

from array import array
from collections.abc import Sequence
from functools import cache, lru_cache

from gamehost.rl import Encoding
from gamehost_yatz.scoring import SLOTS, UPPER_TARGET, points
from gamehost_yatz.types import YatzView

FACES = range(1, 7)
REROLLS = 31  # one for each set of dice but the empty one
ACTIONS = len(SLOTS) + REROLLS
DICE_FEATURES = 5 * len(FACES) + len(FACES) + len(SLOTS)
ROLLS_LEFT_FEATURES = 3
CARD_FEATURES = len(SLOTS) + 3
POINTS_SCALE = 50
TOTAL_SCALE = 1000

_BLANK_FACES = array("f", [0] * 5 * len(FACES))
_ACTION_OF = {f"score {slot}": action for action, slot in enumerate(SLOTS)} | {
    " ".join(["reroll", *(str(die + 1) for die in range(5) if dice >> die & 1)]): action
    for action, dice in enumerate(range(1, REROLLS + 1), len(SLOTS))
}


class YatzEncoding(Encoding):
    """The dice, the rolls left, and each scorecard from the seat's own on."""

    version = 1
    engine = "gamehost_yatz.engine:YatzEngine"
    actions = ACTIONS

    def setup(self) -> None:
        self.features = DICE_FEATURES + ROLLS_LEFT_FEATURES + CARD_FEATURES * self.seats
        self.order = [(self.seat + offset) % self.seats for offset in range(self.seats)]

    def action(self, move: str, view: YatzView) -> int:
        return _ACTION_OF[move]

    def observe(self, view: YatzView) -> Sequence[float]:
        features = _BLANK_FACES[:]
        for position, die in enumerate(dice := view["dice"]):
            features[len(FACES) * position + die - 1] = 1
        features += _roll_features(view["rolls_left"], *sorted(dice))
        for seat in self.order:
            card = view["scorecards"][seat]
            features += _open_slots(*card.values())
            features.append(min(view["subtotals"][seat]["upper"] / UPPER_TARGET, 1))
            features.append(min(view["totals"][seat] / TOTAL_SCALE, 1))
        return features


def dice_features(dice: Sequence[int]) -> list[float]:
    return [
        *(die == face for die in dice for face in FACES),
        *(dice.count(face) / 5 for face in FACES),
        *(points(slot, dice) / POINTS_SCALE for slot in SLOTS),
    ]


@cache
def _roll_features(rolls_left: int, *dice: int) -> "array[float]":
    """Those that are the same in any order of the dice."""
    rolls = [rolls_left == count for count in range(ROLLS_LEFT_FEATURES)]
    return array("f", dice_features(dice)[len(_BLANK_FACES) :] + rolls)


@lru_cache(maxsize=64)  # a card stays the same for a whole round
def _open_slots(*scores: int | None) -> "array[float]":
    return array("f", [score is None for score in scores] + [bool(scores[SLOTS.index("yatz")])])
