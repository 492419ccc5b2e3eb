"""The ranking of three-card hands."""

from collections.abc import Sequence

from gamehost import DECK

NOTHING, TWO_CARD_POINT, THREE_CARD_POINT, SEQUENCE, TRICON = range(5)

_RANKS = "23456789TJQKA"
_RANK = {card: _RANKS.index(card[0]) + 2 for card in DECK}
_POINTS = {card: 11 if rank == 14 else min(rank, 10) for card, rank in _RANK.items()}


def strength(cards: Sequence[str]) -> int:
    """Higher is better: 100 times the category, plus the rank or the points."""
    a, b, c = cards
    if a[1] == b[1] == c[1]:
        low, middle, high = sorted((_RANK[a], _RANK[b], _RANK[c]))
        if high - low == 2:
            return 100 * SEQUENCE + high
        if (low, middle, high) == (2, 3, 14):
            return 100 * SEQUENCE + 3
        return 100 * THREE_CARD_POINT + _POINTS[a] + _POINTS[b] + _POINTS[c]
    for first, second in ((a, b), (a, c), (b, c)):
        if first[1] == second[1]:
            return 100 * TWO_CARD_POINT + _POINTS[first] + _POINTS[second]
    return 100 * TRICON + _RANK[a] if a[0] == b[0] == c[0] else NOTHING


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
