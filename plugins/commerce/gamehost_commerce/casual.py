"""A player that looks only at its own hand and the widow, and knocks a little too soon."""

from gamehost import Turn
from gamehost_commerce.hands import THREE_CARD_POINT, strength

GOOD_ENOUGH = 100 * THREE_CARD_POINT + 24
WORTH_STOPPING_FOR = 100 * THREE_CARD_POINT
PATIENCE = 4  # swaps that it will make in the hope of something better


def casual(turn: Turn) -> str:
    view = turn.view
    hand, widow = view["hand"], view["widow"]
    held = strength(hand)
    if view["phase"] == "dealer":
        return "take-widow" if strength(widow) > held else "keep-hand"
    if held >= GOOD_ENOUGH:
        return "knock"
    a, b, c = hand
    best, swap = -1, ("", "")
    for gave, kept, also in ((a, b, c), (b, a, c), (c, a, b)):
        for took in widow:
            value = strength((kept, also, took))
            if value > best or (value == best and (gave, took) > swap):
                best, swap = value, (gave, took)
    gave, took = swap
    is_hopeful = held < WORTH_STOPPING_FOR and view["swaps"][turn.seat] < PATIENCE
    return f"swap {gave} {took}" if best > held or is_hopeful else "knock"
