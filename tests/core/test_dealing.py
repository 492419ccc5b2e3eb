"""`luck.deal`, against the deals that listing every order of the cards finds."""

from collections import Counter
from itertools import accumulate, pairwise, permutations
from random import Random

import pytest

from gamehost import DECK, Luck
from gamehost.core.dealing import fitting_deal
from gamehost.core.errors import BadRig
from gamehost.core.luck import Rig

CLUBS, DIAMONDS, HEARTS, SPADES = (DECK[start::4] for start in range(4))


def fits(hands, barred):
    return not any(card in bar for hand, bar in zip(hands, barred, strict=True) for card in hand)


def numbered_deals(cards, sizes, barred):
    bounds = []
    fitting_deal(cards, sizes, barred, lambda bound: bounds.append(bound) or 0)
    return [fitting_deal(cards, sizes, barred, lambda _, n=n: n) for n in range(bounds[0])]


@pytest.mark.parametrize("seed", range(40))
def test_each_deal_that_fits_has_just_one_number(seed):
    chance, cards = Random(seed), "aabcde" if seed % 2 else "abcdef"
    cuts = [0, *sorted(chance.choices(range(7), k=3)), 6]
    sizes = [end - start for start, end in pairwise(cuts)]
    barred = [chance.sample("abcde", chance.randrange(4)) for _ in sizes]
    spans = list(pairwise(accumulate(sizes, initial=0)))
    deals = ([list(order[start:end]) for start, end in spans] for order in permutations(cards))
    if expected := sorted(hands for hands in deals if fits(hands, barred)):
        assert sorted(numbered_deals(cards, sizes, barred)) == expected
    else:
        with pytest.raises(ValueError, match="no deal fits"):
            Luck(b"", None).deal(cards, sizes, barred=barred)


def test_a_stream_picks_evenly():
    luck = Luck(b"", None)
    deals = Counter(str(luck.deal("abc", [1, 1, 1], barred=["a", "", ""])) for _ in range(2000))
    assert len(deals) == 4
    assert all(430 < count < 570 for count in deals.values())


def test_a_deal_that_chance_would_never_find():
    barred = [set(DECK) - set(suit) for suit in (CLUBS, DIAMONDS, HEARTS, SPADES)]
    hands = Luck(b"", None).deal(DECK, [13] * 4, barred=barred)
    assert list(map(set, hands)) == list(map(set, (CLUBS, DIAMONDS, HEARTS, SPADES)))


def test_too_many_deals_to_count_are_tried(monkeypatch):
    monkeypatch.setattr("gamehost.core.dealing.MOST_ROOMS", 50)
    barred = [DECK[hand:30:10] for hand in range(10)]
    hands = Luck(b"", None).deal(DECK[:50], [5] * 10, barred=barred)
    assert fits(hands, barred)
    assert sorted(card for hand in hands for card in hand) == sorted(DECK[:50])


def test_a_rig_gives_the_cards_hand_by_hand():
    def deal(*rig):
        return Luck(b"", Rig(rig)).deal(DECK, [2, 37, 13], barred=[SPADES, (), HEARTS])

    hands = deal("Ah", "2c", "As")
    assert (hands[0], hands[1][0], fits(hands, [SPADES, (), HEARTS])) == (["Ah", "2c"], "As", True)
    assert sorted(card for hand in hands for card in hand) == sorted(DECK)
    with pytest.raises(BadRig):
        deal("As")


def test_watching_changes_nothing_and_learns_who_sees_each_card():
    seen = []

    def watch(items, index, seen_by):
        seen.append((items[index], seen_by))
        return index

    plain, watched = (
        Luck(b"", override).deal("abcd", [1, 3], barred=["ab", ""], seen_by=[0, ()])
        for override in (None, watch)
    )
    assert plain == watched
    assert seen == [(plain[0][0], 0), *((card, ()) for card in plain[1])]


@pytest.mark.parametrize(
    ("sizes", "given"),
    [([2, 1], {}), ([5, -1], {}), ([2, 2], {"barred": [()]}), ([2, 2], {"seen_by": 0})],
)
def test_arguments_that_do_not_match_are_refused(sizes, given):
    with pytest.raises(ValueError, match="hands"):
        Luck(b"", None).deal("abcd", sizes, **given)
