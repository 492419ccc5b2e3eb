"""A player that goes by rules of thumb: it chases straights, and otherwise its commonest face."""

from collections.abc import Sequence

from gamehost import Turn
from gamehost_yatz.scoring import FIXED_POINTS, SLOTS, UPPER, Card, choices

# What it hopes to get in each slot. It scores wherever the dice beat that by most.
HOPES = dict(zip(SLOTS, (2, 5, 8, 11, 14, 17, 17, 11, 15, 20, 20, 9, 23), strict=True))


def casual(turn: Turn) -> str:
    dice, card = turn.view["dice"], turn.view["scorecards"][turn.seat]
    offers = choices(card, dice, turn.options.rules)
    slot = max(offers, key=lambda slot: offers[slot] - HOPES[slot])
    could_grow = slot == "small-straight" and card["large-straight"] is None
    is_made = slot in FIXED_POINTS and offers[slot] and not could_grow
    if is_made or not turn.view["rolls_left"]:
        return f"score {slot}"
    kept = _faces_to_keep(dice, card)
    thrown = []
    for position, face in enumerate(dice, 1):
        if face in kept:
            kept.remove(face)
        else:
            thrown.append(str(position))
    return " ".join(["reroll", *thrown]) if thrown else f"score {slot}"


def _faces_to_keep(dice: Sequence[int], card: Card) -> list[int]:
    def appeal(face: int) -> tuple[float, int]:
        return dice.count(face) + 1.5 * (card[UPPER[face - 1]] is None), face

    favourite = max(dice, key=appeal)
    if card["small-straight"] is None or card["large-straight"] is None:
        runs = [[face for face in range(low, low + 4) if face in dice] for low in (2, 3, 1)]
        run = max(runs, key=len)
        if len(run) == 4 or (len(run) == 3 and appeal(favourite)[0] < 3):
            return run
    return [favourite] * dice.count(favourite)
