"""Who is likely to win a hand, with all the cards face up: the game's `estimate`."""

from collections.abc import Sequence

from gamehost_commerce.hands import strength

_TRUST = 0.5  # real play departs from the simple play below, so the rest is shared evenly


def winning_chances(
    hands: Sequence[list[str]], widow: list[str], turn: int, knocked: list[int], is_dealing: bool
) -> list[float]:
    """Judged by playing the hand out, with each making its best swap until none improves."""
    hands, widow, out = [hand.copy() for hand in hands], widow.copy(), set(knocked)
    if is_dealing and strength(widow) > strength(hands[turn]):
        hands[turn], widow = widow, hands[turn]
    turn += is_dealing
    while len(out) < 2:
        hand = hands[turn := turn % len(hands)]
        best, gave, took = max(
            (strength([*hand[:gave], card, *hand[gave + 1 :]]), gave, took)
            for gave in range(3)
            for took, card in enumerate(widow)
        )
        if turn not in out and best > strength(hand):
            hand[gave], widow[took] = widow[took], hand[gave]
        else:
            out.add(turn)
        turn += 1
    shown = [strength(hand) for hand in hands]
    share = _TRUST / shown.count(max(shown))
    return [(1 - _TRUST) / len(hands) + share * (held == max(shown)) for held in shown]
