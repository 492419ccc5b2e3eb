"""A straightforward player: it bets good hands, calls with fair ones and seldom bluffs."""

from collections.abc import Sequence

from gamehost import Turn
from gamehost_poker.hands import (
    FOUR_OF_A_KIND,
    HIGH_CARD,
    PAIR,
    RANK,
    STRAIGHT,
    TWO_PAIR,
    category,
    strength,
    top_rank,
)

NOTHING, FAIR, GOOD, STRONG = range(4)
BLUFF_RATE = 0.08
LOOSE_CALL_RATE = 0.25


def casual(turn: Turn) -> str:
    view, legal = turn.view, turn.legal
    if view["phase"] == "stakes":
        return "accept"
    if view["phase"] == "draw":
        thrown = book_discards(view["hand"])
        return " ".join(["draw", *thrown]) if thrown else "stand"
    worth = _worth(view["hand"], before_draw=view["phase"] == "first-bets")
    whim = turn.random.random()
    if not view["to_call"]:
        if worth == STRONG:
            return legal[-1]
        return legal[len(legal) // 2] if worth == GOOD or whim < BLUFF_RATE else "check"
    if worth == STRONG:
        return legal[-1]
    is_cheap = view["to_call"] * 6 <= view["pot"]
    return "call" if worth > NOTHING or is_cheap or whim < LOOSE_CALL_RATE else "fold"


def book_discards(hand: Sequence[str]) -> list[str]:
    """The cards that the usual advice throws, in hand order."""
    kind = category(strength(hand))
    if kind >= STRAIGHT and kind != FOUR_OF_A_KIND:
        return []
    if kind == HIGH_CARD:
        kept = _four_card_draw(hand) or sorted(hand, key=RANK.__getitem__)[-2:]
    else:
        ranks = [card[0] for card in hand]
        kept = [card for card in hand if ranks.count(card[0]) > 1]
    return [card for card in hand if card not in kept]


def _four_card_draw(hand: Sequence[str]) -> list[str] | None:
    """Four to a flush, or else four in a row, from a hand with no pair, straight or flush."""
    suits = "".join(hand)[1::2]
    for suit in suits[:2]:  # at most one card is of another suit
        if suits.count(suit) == 4:
            return [card for card in hand if card[1] == suit]
    by_rank = sorted(hand, key=RANK.__getitem__)
    for four in (by_rank[:4], by_rank[1:]):
        low, high = RANK[four[0]], RANK[four[3]]
        if high - low == 3 and high < 14:
            return four
    return None


def _worth(hand: Sequence[str], before_draw: bool) -> int:
    value = strength(hand)
    kind = category(value)
    if kind == HIGH_CARD:
        has_prospects = top_rank(value) == 14 or _four_card_draw(hand)
        return FAIR if before_draw and has_prospects else NOTHING
    if kind == PAIR:
        return GOOD if top_rank(value) >= (10 if before_draw else 13) else FAIR
    return GOOD if kind == TWO_PAIR and not before_draw else STRONG
