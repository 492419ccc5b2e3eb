"""Yatz as numbers. docs/games/yatz.md has the layout."""

from collections.abc import Sequence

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

    def action(self, move: str, view: YatzView) -> int:
        return _ACTION_OF[move]

    def observe(self, view: YatzView) -> list[float]:
        features = dice_features(view["dice"])
        features += [view["rolls_left"] == count for count in range(ROLLS_LEFT_FEATURES)]
        for offset in range(self.seats):
            features += _card_features(view, (self.seat + offset) % self.seats)
        return features


def dice_features(dice: Sequence[int]) -> list[float]:
    return [
        *(die == face for die in dice for face in FACES),
        *(dice.count(face) / 5 for face in FACES),
        *(points(slot, dice) / POINTS_SCALE for slot in SLOTS),
    ]


def _card_features(view: YatzView, seat: int) -> list[float]:
    card = view["scorecards"][seat]
    return [
        *(card[slot] is None for slot in SLOTS),
        bool(card["yatz"]),
        min(view["subtotals"][seat]["upper"] / UPPER_TARGET, 1),
        min(view["totals"][seat] / TOTAL_SCALE, 1),
    ]
