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
YATZ_SLOT = SLOTS.index("yatz")
DICE_FLAGS = 5 * len(FACES)
ROLLS_LEFT_FEATURES = 3
FIRST_CARD = DICE_FLAGS + len(FACES) + len(SLOTS) + ROLLS_LEFT_FEATURES  # where its features begin
CARD_FEATURES = len(SLOTS) + 3
POINTS_SCALE = 50
TOTAL_SCALE = 1000

_FLAGS_OF = {die: array("f", [die == face for face in FACES]) for die in FACES}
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
        self.features = FIRST_CARD + CARD_FEATURES * self.seats
        self.order = [(self.seat + offset) % self.seats for offset in range(self.seats)]

    def action(self, move: str, view: YatzView) -> int:
        return _ACTION_OF[move]

    def observe(self, view: YatzView) -> Sequence[float]:
        dice = a, b, c, d, e = view["dice"]
        features = _FLAGS_OF[a] + _FLAGS_OF[b] + _FLAGS_OF[c] + _FLAGS_OF[d] + _FLAGS_OF[e]
        features += roll_features(view["rolls_left"], *sorted(dice))
        for seat in self.order:
            upper, total = view["subtotals"][seat]["upper"], view["totals"][seat]
            features += _card_features(upper, total, *view["scorecards"][seat].values())
        return features


@cache
def roll_features(rolls_left: int, *dice: int) -> "array[float]":
    """Those that are the same in any order of the dice."""
    counts = [dice.count(face) / 5 for face in FACES]
    worth = [points(slot, dice) / POINTS_SCALE for slot in SLOTS]
    rolls = [rolls_left == count for count in range(ROLLS_LEFT_FEATURES)]
    return array("f", counts + worth + rolls)


@lru_cache(maxsize=64)  # a card stays the same for a whole round
def _card_features(upper: int, total: int, *scores: int | None) -> "array[float]":
    features = [1.0 if score is None else 0.0 for score in scores]
    features += bool(scores[YATZ_SLOT]), min(upper / UPPER_TARGET, 1), min(total / TOTAL_SCALE, 1)
    return array("f", features)
