"""What dice are worth in each slot, and which slots they may go in."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal

RuleSet = Literal["yatz", "official"]
Card = Mapping[str, int | None]

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = (
    "three-kind",
    "four-kind",
    "full-house",
    "small-straight",
    "large-straight",
    "yatz",
    "chance",
)
SLOTS = UPPER + LOWER
FIXED_POINTS = {"full-house": 25, "small-straight": 30, "large-straight": 40, "yatz": 50}
UPPER_TARGET = 63
UPPER_BONUS = 35
YATZ_BONUS = 100


def points(slot: str, dice: Sequence[int]) -> int:
    """What the dice score in `slot`, jokers aside."""
    return _all_points(*dice)[slot]


def choices(card: Card, dice: Sequence[int], rules: RuleSet) -> dict[str, int]:
    """The slots that the dice may go in, in order, and what each would add to its slot."""
    plain = _all_points(*dice)
    open_slots = [slot for slot in SLOTS if card[slot] is None]
    if not is_repeat(card, dice):
        return {slot: plain[slot] for slot in open_slots}
    if rules == "yatz":
        again = ["yatz"] if card["yatz"] else []
        return {slot: plain[slot] for slot in SLOTS if slot in open_slots or slot in again}
    own = UPPER[dice[0] - 1]
    if own in open_slots:
        return {own: plain[own]}
    joker = {slot: FIXED_POINTS.get(slot, plain[slot]) for slot in open_slots if slot in LOWER}
    return joker or dict.fromkeys(open_slots, 0)


def is_repeat(card: Card, dice: Sequence[int]) -> bool:
    """Whether these are five alike with the yatz slot already filled."""
    return card["yatz"] is not None and dice.count(dice[0]) == 5


@cache
def _all_points(*dice: int) -> dict[str, int]:
    if list(dice) != sorted(dice):  # every order of the same dice shares one table
        return _all_points(*sorted(dice))
    counts = sorted((dice.count(face) for face in set(dice)), reverse=True)
    faces = "".join("x" if face in dice else " " for face in range(1, 7))
    run = max(map(len, faces.split()))
    fits = (
        counts[0] >= 3,
        counts[0] >= 4,
        counts == [3, 2],
        run >= 4,
        run == 5,
        counts[0] == 5,
        True,
    )
    upper = {slot: face * dice.count(face) for face, slot in enumerate(UPPER, 1)}
    return upper | {
        slot: FIXED_POINTS.get(slot, sum(dice)) if fit else 0
        for slot, fit in zip(LOWER, fits, strict=True)
    }
