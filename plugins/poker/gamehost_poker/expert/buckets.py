"""Hands as the solver sees them: a grade after the draw, a bucket before it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

from gamehost_poker.hands import PAIR, category, strength

RANKS = "23456789TJQKA"
MOST_DRAWN = 4  # drawing five is read as drawing four
COUNTS = MOST_DRAWN + 1
BUCKETS = 121  # the pairs of grade and prospect that a dealt hand can have


class Tier(IntEnum):
    """Runs of grades. The opponent model thinks in these, so that it learns from few hands."""

    NOTHING = 0
    ACE = 1
    LOW_PAIR = 2
    MIDDLE_PAIR = 3
    NINES = 4
    JACKS = 5
    KINGS = 6
    TWO_PAIR = 7
    JACKS_UP = 8
    TRIPS = 9
    STRAIGHT = 10
    FULL_HOUSE = 11


# The weakest hand of each grade ("s": suited).
_GRADE_FLOORS = {
    Tier.NOTHING: "75432 Q5432 K5432",
    Tier.ACE: "A6432 AQ432 AK432",
    Tier.LOW_PAIR: "22543 33542 44532 55432",
    Tier.MIDDLE_PAIR: "66432 77432 77A32 88432 88A32",
    Tier.NINES: "99432 99A32 TT432 TTA32",
    Tier.JACKS: "JJ432 JJA32 QQ432 QQA32",
    Tier.KINGS: "KK432 KKQ32 AA432 AAQ32 AAK32",
    Tier.TWO_PAIR: "33224 66223 77223 88223 99223 TT223",
    Tier.JACKS_UP: "JJ223 JJ772 QQ223 QQ772 KK223 KK882 AA223 AA662 AATT2",
    Tier.TRIPS: "22243 44432 66632 88832 99932 TTT32 JJJ32 QQQ32 KKK32 AAA32",
    Tier.STRAIGHT: "5432A 98765 QJT98 75432s K5432s A6432s",
    Tier.FULL_HOUSE: "22233 66622 TTT22 KKK22 22223",
}
TIER_OF_GRADE = [tier for tier, floors in _GRADE_FLOORS.items() for _ in floors.split()]
GRADES = len(TIER_OF_GRADE)

# What drawing one card might make of a hand.
NO_DRAW, INSIDE_STRAIGHT, OPEN_STRAIGHT, FLUSH_DRAW, STRAIGHT_FLUSH_DRAW = range(5)
PROSPECTS = 5

_STRAIGHTS = [frozenset(("A" + RANKS)[low : low + 5]) for low in range(10)]


def example(ranks: str, suited: bool) -> list[str]:
    """Five cards of these ranks, with equal ranks side by side."""
    suits = "sssss" if suited else "cdhsc"
    return [rank + suit for rank, suit in zip(ranks, suits, strict=True)]


FLOORS = [
    strength(example(floor[:5], len(floor) > 5))
    for floor in " ".join(_GRADE_FLOORS.values()).split()
]
CATEGORY_OF_GRADE = [category(floor) for floor in FLOORS]


def grade(hand: Sequence[str]) -> int:
    """From 0 to GRADES - 1. The solver takes hands of one grade to tie."""
    return bisect_right(FLOORS, strength(hand)) - 1


def _by_worth(hand: Sequence[str]) -> list[str]:
    copies = Counter(card[0] for card in hand)
    return sorted(hand, key=lambda card: (copies[card[0]], RANKS.index(card[0])))


def _prospect(hand: Sequence[str]) -> tuple[int, str]:
    """The hand's best draw to a straight or flush, and the card to throw for it."""
    cards = _by_worth(hand)
    best = NO_DRAW, cards[0]
    made = category(strength(hand))
    if made > PAIR:
        return best
    for thrown in cards:
        ranks = {card[0] for card in cards if card != thrown}
        straights = sum(ranks < straight for straight in _STRAIGHTS) if len(ranks) == 4 else 0
        if len({card[1] for card in cards if card != thrown}) == 1:
            prospect = STRAIGHT_FLUSH_DRAW if straights and made < PAIR else FLUSH_DRAW
        elif straights == 2:
            prospect = OPEN_STRAIGHT
        else:
            prospect = INSIDE_STRAIGHT if straights and made < PAIR else NO_DRAW
        if prospect > best[0]:
            best = prospect, thrown
    return best


def bucket_key(hand: Sequence[str]) -> int:
    """A dealt hand's grade and prospect in one number."""
    return grade(hand) * PROSPECTS + _prospect(hand)[0]


def discards(hand: Sequence[str], count: int) -> list[str]:
    """The cards to throw, in hand order, when drawing `count`."""
    thrown = [_prospect(hand)[1]] if count == 1 else _by_worth(hand)[:count]
    return [card for card in hand if card in thrown]
