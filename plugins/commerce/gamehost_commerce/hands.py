"""The ranking of three-card hands."""

from collections.abc import Sequence
from functools import cache

from gamehost import DECK

NOTHING, TWO_CARD_POINT, THREE_CARD_POINT, SEQUENCE, TRICON = range(5)

_RANKS = "23456789TJQKA"
_RANK = {card: _RANKS.index(card[0]) + 2 for card in DECK}
_POINTS = {card: 11 if rank == 14 else min(rank, 10) for card, rank in _RANK.items()}
_SUIT = {card: card[1] for card in DECK}
_RANK_BIT = {card: 1 << rank for card, rank in _RANK.items()}
# By the bits of its ranks. An ace is also low, in A-2-3.
_SEQUENCE_TOP = {0b111 << (top - 2): top for top in range(4, 15)} | {1 << 14 | 1 << 2 | 1 << 3: 3}


def strength(cards: Sequence[str]) -> int:
    """Higher is better: 100 times the category, plus the rank or the points."""
    a, b, c = cards
    suit_a, suit_b, suit_c = _SUIT[a], _SUIT[b], _SUIT[c]
    if suit_a == suit_b == suit_c:
        if top := _SEQUENCE_TOP.get(_RANK_BIT[a] | _RANK_BIT[b] | _RANK_BIT[c]):
            return 100 * SEQUENCE + top
        return 100 * THREE_CARD_POINT + _POINTS[a] + _POINTS[b] + _POINTS[c]
    if suit_a == suit_b:
        return 100 * TWO_CARD_POINT + _POINTS[a] + _POINTS[b]
    if suit_a == suit_c:
        return 100 * TWO_CARD_POINT + _POINTS[a] + _POINTS[c]
    if suit_b == suit_c:
        return 100 * TWO_CARD_POINT + _POINTS[b] + _POINTS[c]
    return 100 * TRICON + _RANK[a] if a[0] == b[0] == c[0] else NOTHING


@cache
def hand_name(hand_strength: int) -> str:
    """Such as "sequence, 9-T-J" or "two-card point of 21"."""
    category, value = divmod(hand_strength, 100)
    if category == TRICON:
        return f"tricon, {'-'.join(_RANKS[value - 2] * 3)}"
    if category == SEQUENCE:
        return f"sequence, {'-'.join(f'A{_RANKS}'[value - 3 : value])}"
    if category == NOTHING:
        return "nothing"
    return f"{'three' if category == THREE_CARD_POINT else 'two'}-card point of {value}"
