from collections import Counter
from itertools import combinations

import pytest
from treys import Card, Evaluator

from gamehost import DECK
from gamehost_poker.hands import category, hand_name, strength

TEXTBOOK_COUNTS = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]


@pytest.mark.slow
def test_all_hands_have_the_textbook_counts_and_the_order_of_treys():
    ours = map(strength, combinations(DECK, 5))
    theirs = map(Evaluator()._five, combinations([Card.new(card) for card in DECK], 5))
    classes = Counter(zip(ours, theirs, strict=True))

    # One pair for each class, best first: the two rankings agree on every hand.
    ordered = sorted(classes, reverse=True)
    assert [rank for _, rank in ordered] == list(range(1, 7463))
    assert len({value for value, _ in ordered}) == 7462
    counts = Counter()
    for (value, _), count in classes.items():
        counts[category(value)] += count
    assert [counts[kind] for kind in range(9)] == TEXTBOOK_COUNTS


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("Ks Jd 8c 5h 3s", "king high"),
        ("6c 6h As 7d 3h", "a pair of sixes"),
        ("4c Jh Ac Js 4d", "two pair, jacks and fours"),
        ("7c 7h 7s Kd 2c", "three sevens"),
        ("Ah 2c 3d 4s 5h", "a straight, five high"),
        ("Ad Jd 8d 4d 2d", "a flush, ace high"),
        ("8c 8d 8s Kh Ks", "a full house, eights over kings"),
        ("Qc Qd Qh Qs 3d", "four queens"),
        ("9h 8h 7h 6h 5h", "a straight flush, nine high"),
    ],
)
def test_names(hand, name):
    assert hand_name(strength(hand.split())) == name
