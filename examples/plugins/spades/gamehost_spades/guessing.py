"""Dealing the cards that a seat has not seen, round the suits that the others are known to lack."""

from gamehost import DECK, Luck
from gamehost_spades.simple import likely_tricks

SEATS = range(4)


def guess_hands(
    luck: Luck, seat: int, hand: list[str], plays: list[tuple[int, str]]
) -> list[list[str]]:
    """All four hands, for the `seat` that holds `hand` and has watched `plays`."""
    suits = [card[1] for _, card in plays]
    sizes, voids = [13] * 4, [""] * 4
    for number, (player, card) in enumerate(plays):
        sizes[player] -= 1
        if card[1] != (led := suits[number - number % 4]):
            voids[player] += led
        elif led == "s" and "s" not in suits[:number]:  # it had nothing else to lead
            voids[player] += "cdh"
    sizes[seat] = 0
    seen = {*hand, *(card for _, card in plays)}
    unseen = [card for card in DECK if card not in seen]
    barred = [{card for card in unseen if card[1] in void} for void in voids]
    hands = luck.deal(unseen, sizes, barred=barred)
    hands[seat] = hand
    return hands


def misfit(hands: list[list[str]], bids: list[int | None]) -> float:
    """How far these hands are from what their holders have bid."""
    made = [(hand, bid) for hand, bid in zip(hands, bids, strict=True) if bid is not None]
    return sum((likely_tricks(hand) - bid) ** 2 for hand, bid in made)
