"""The text of Commerce's moves. Listing them is most of a move's cost, so each is prepared once."""

from gamehost import DECK

_SWAPS = {mine: {theirs: f"swap {mine} {theirs}" for theirs in DECK} for mine in DECK}


def knock_or_swap(hand: list[str], widow: list[str]) -> list[str]:
    """`knock`, and a `swap` of each card in the hand for each in the widow."""
    moves = ["knock"]
    first, second, third = widow
    for card in hand:
        swaps = _SWAPS[card]
        moves += swaps[first], swaps[second], swaps[third]
    return moves
