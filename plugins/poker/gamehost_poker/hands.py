"""The ranking of five-card hands."""

from collections.abc import Sequence
from functools import cache

from gamehost import DECK

(
    HIGH_CARD,
    PAIR,
    TWO_PAIR,
    THREE_OF_A_KIND,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    FOUR_OF_A_KIND,
    STRAIGHT_FLUSH,
) = range(9)

RANK = {card: "23456789TJQKA".index(card[0]) + 2 for card in DECK}

# Summed over a hand, these count each rank in three bits of its own.
_RANK_COUNTER = {card: 1 << 3 * rank for card, rank in RANK.items()}
_BY_SHAPE = {
    (1, 1, 1, 1, 1): HIGH_CARD,
    (2, 1, 1, 1): PAIR,
    (2, 2, 1): TWO_PAIR,
    (3, 1, 1): THREE_OF_A_KIND,
    (3, 2): FULL_HOUSE,
    (4, 1): FOUR_OF_A_KIND,
}
_RANK_NAMES = (
    *("", "ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king", "ace"),
)
_HAND_NAMES = (
    "{top} high",
    "a pair of {tops}",
    "two pair, {tops} and {lows}",
    "three {tops}",
    "a straight, {top} high",
    "a flush, {top} high",
    "a full house, {tops} over {lows}",
    "four {tops}",
    "a straight flush, {top} high",
)


def strength(cards: Sequence[str]) -> int:
    """Higher is better: the category, then five 4-bit ranks in the order that they count."""
    a, b, c, d, e = cards
    count = _RANK_COUNTER
    is_flush = a[1] == b[1] == c[1] == d[1] == e[1]
    return _strength(count[a] + count[b] + count[c] + count[d] + count[e] + is_flush)


def category(hand_strength: int) -> int:
    return hand_strength >> 20


def top_rank(hand_strength: int) -> int:
    """The rank that counts first: that of the pair, say, or a straight's highest card."""
    return hand_strength >> 16 & 15


@cache
def hand_name(hand_strength: int) -> str:
    """Such as "two pair, kings and fours"."""
    top = _RANK_NAMES[top_rank(hand_strength)]
    low = _RANK_NAMES[hand_strength >> 4 & 15]  # the fourth card is in the lower pair
    return _HAND_NAMES[category(hand_strength)].format(top=top, tops=_many(top), lows=_many(low))


def _many(rank_name: str) -> str:
    return "sixes" if rank_name == "six" else f"{rank_name}s"


@cache
def _strength(rank_counts: int) -> int:
    """The lowest bit marks a flush, since a cache finds one number sooner than two."""
    is_flush = rank_counts & 1
    held = [(count, rank) for rank in range(2, 15) if (count := rank_counts >> 3 * rank & 7)]
    groups = sorted(held, reverse=True)
    ranks = [rank for count, rank in groups for _ in range(count)]
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    value = _BY_SHAPE[tuple(count for count, _ in groups)]
    if value == HIGH_CARD and ranks[0] - ranks[4] == 4:
        value = STRAIGHT_FLUSH if is_flush else STRAIGHT
    elif is_flush:
        value = FLUSH
    for rank in ranks:
        value = value << 4 | rank
    return value


def in_order(held: Sequence[str]) -> list[str]:
    """What the hand makes comes first, and then the rest, from the highest down."""
    ranks = [RANK[card] for card in held]
    low = 14 if sorted(ranks) == [2, 3, 4, 5, 14] else 0  # this straight's ace counts as 1
    return sorted(held, key=lambda c: (RANK[c] == low, -ranks.count(RANK[c]), -RANK[c], c))
