from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest

from gamehost import DECK
from gamehost_commerce.hands import hand_name, strength

# Each is beaten by the next.
LADDER = {
    "Ah Ad Kc": "nothing",
    "2h 3h Ac": "two-card point of 5",
    "Kd 9d Ac": "two-card point of 19",
    "Ad Td 2c": "two-card point of 21",
    "2s 3s 5s": "three-card point of 10",
    "Ks As 2s": "three-card point of 23",
    "As Ks Js": "three-card point of 31",
    "Ah 2h 3h": "sequence, A-2-3",
    "2c 3c 4c": "sequence, 2-3-4",
    "Jd Qd Kd": "sequence, J-Q-K",
    "Qs Ks As": "sequence, Q-K-A",
    "2c 2d 2h": "tricon, 2-2-2",
    "Kc Kd Kh": "tricon, K-K-K",
    "Ac Ad Ah": "tricon, A-A-A",
}


def test_all_hands_have_the_counts_in_the_rules():
    counts = Counter(strength(hand) // 100 for hand in combinations(DECK, 3))
    assert [counts[kind] for kind in range(5)] == [8_736, 12_168, 1_096, 48, 52]


def test_the_ladder_rises():
    assert all(strength(a.split()) < strength(b.split()) for a, b in pairwise(LADDER))


@pytest.mark.parametrize(("hand", "name"), LADDER.items())
def test_names_in_any_order_of_cards(hand, name):
    assert {hand_name(strength(cards)) for cards in permutations(hand.split())} == {name}
