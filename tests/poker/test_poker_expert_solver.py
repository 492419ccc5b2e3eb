"""The solver on games with known answers, and the tables that it made."""

import random
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

from gamehost import DECK
from gamehost_poker.expert import cfr, tables
from gamehost_poker.expert.buckets import GRADES, PROSPECTS, TIER_OF_GRADE, Tier, discards, grade
from gamehost_poker.expert.odds import outcomes
from gamehost_poker.expert.packing import pack, unpack
from gamehost_poker.expert.tree import CALL, FOLD, Kind, Node, Stakes, build
from gamehost_poker.hands import strength


class SmallDeal:
    """`meets[theirs, mine]` weighs each pair of hands, and the higher number wins."""

    def __init__(self, prior, meets, draws):
        self.prior, self.meets, self.draws = (np.float32(x) for x in (prior, meets, draws))

    def met(self, reach):
        return reach @ self.meets

    def edge(self, reach):
        hands = np.arange(len(self.meets))
        return reach @ (self.meets * np.sign(hands - hands[:, None]))


def one_bet(drawn=0):
    """Antes of 1, and at most one bet of 1."""

    def facing(player, paid):
        ends = Node(Kind.FOLDED, player, paid), Node(Kind.SHOWDOWN, 0, (2, 2))
        return Node(Kind.BET, player, paid, drawn, 1, (FOLD, CALL), ends)

    checked = Node(Kind.SHOWDOWN, 0, (1, 1)), facing(0, (1, 2))
    second = Node(Kind.BET, 1, (1, 1), drawn, 0, (CALL, 1), checked)
    return Node(Kind.BET, 0, (1, 1), drawn, 0, (CALL, 1), (second, facing(1, (2, 1))))


KUHN = SmallDeal([1 / 3] * 3, 1.5 * (1 - np.eye(3)), [np.eye(3)])


def test_kuhn_poker_is_solved():
    root = one_bet()
    cfr.solve(KUHN, root, 1000)
    assert cfr.best_response(KUHN, root, 0) == pytest.approx(-1 / 18, abs=1e-3)
    assert cfr.best_response(KUHN, root, 1) == pytest.approx(1 / 18, abs=1e-3)
    # The second player's equilibrium is unique. The first bets kings thrice as often as jacks.
    after_check, after_bet = root.children
    assert after_check.strategy[1] == pytest.approx([1 / 3, 0, 1], abs=0.01)
    assert after_bet.strategy[1] == pytest.approx([0, 1 / 3, 1], abs=0.01)
    jack, queen, king = root.strategy[1]
    assert (queen, king) == pytest.approx((0, 3 * jack), abs=0.02)


def test_best_response_to_random_kuhn_poker():
    root = one_bet()
    for node in root.decisions():
        node.strategy = np.full((2, 3), 0.5, np.float32)
    assert cfr.exploitability(KUHN, root) == pytest.approx(11 / 24)


def test_the_second_drawer_uses_what_it_saw():
    """Standing pat makes a 2; drawing makes a 1 or, one time in four, a 3. So both should stand.

    Against a first player who always stands, a second who always draws loses 3/4 - 1/4.
    """
    deal = SmallDeal([1], np.ones((3, 3)), [[[0, 1, 0]], [[0.75, 0, 0.25]]])
    second = Node(Kind.DRAW, 1, (1, 1), 1, children=(Node(Kind.SHOWDOWN, 0, (1, 1), 2),))
    root = Node(Kind.DRAW, 0, (1, 1), children=(second,))
    cfr.solve(deal, root, 100)
    assert root.strategy.ravel() == pytest.approx([1, 0], abs=1e-3)
    assert second.strategy[0].ravel() == pytest.approx([1, 1], abs=1e-3)
    second.strategy = np.float32([[[0], [1]], [[1], [0]]])  # draws only after a pat hand
    assert cfr.best_response(deal, root, 0) == pytest.approx(0.5)


def test_a_short_stack_is_solved_and_survives_packing():
    deal, stakes = tables.buckets(), Stakes(ante=5, limit=1, stack=1)
    solved, copy = build(stakes), build(stakes)
    cfr.solve(deal, solved, 150)
    packed = pack(deal, solved, 2e-5)
    unpack(deal, copy, packed)
    assert -1e-4 < cfr.exploitability(deal, copy) < 0.01
    with pytest.raises(ValueError, match="another tree"):
        unpack(deal, copy, np.append(packed, packed))


@pytest.mark.parametrize("stakes", tables.SOLVED, ids=str)
def test_each_shipped_table_is_near_an_equilibrium(stakes):
    most = 0.05 if stakes[:2] == (5, 10) else 0.02 * max(stakes.ante, stakes.limit)
    assert 0 <= cfr.exploitability(tables.buckets(), tables.table(stakes)) <= most


def test_the_tables_fit_in_five_megabytes():
    assert sum(file.stat().st_size for file in tables.DATA.iterdir()) <= 5_000_000


@pytest.mark.parametrize(
    ("tiers", "hands"),
    [
        ((Tier.NOTHING, Tier.ACE), 1_302_540),
        ((Tier.LOW_PAIR, Tier.KINGS), 1_098_240),
        ((Tier.TWO_PAIR, Tier.JACKS_UP), 123_552),
        ((Tier.TRIPS, Tier.TRIPS), 54_912),
        ((Tier.STRAIGHT, Tier.STRAIGHT), 10_200 + 5_108),
        ((Tier.FULL_HOUSE, Tier.FULL_HOUSE), 3_744 + 624 + 40),
    ],
)
def test_buckets_hold_the_known_numbers_of_hands(tiers, hands):
    deal = tables.buckets()
    tier = np.array(TIER_OF_GRADE)[deal.keys // PROSPECTS]
    share = deal.prior[(tiers[0] <= tier) & (tier <= tiers[1])].sum()
    assert share * comb(52, 5) == pytest.approx(hands, rel=1e-5)


def test_a_better_hand_never_has_a_lower_grade():
    dealer = random.Random(1)
    hands = sorted((dealer.sample(DECK, 5) for _ in range(5000)), key=strength)
    grades = [grade(hand) for hand in hands]
    assert grades == sorted(grades)


@pytest.mark.parametrize(
    ("hand", "thrown"),
    [
        ("Ah Kh Qh Jh 2c", ""),
        ("Ah Kh Qh Jh 2c", "2c"),
        ("5s 6s 7s 7d Kc", "7d Kc"),
        ("9c 9d Ah 4s 2s", "Ah 4s 2s"),
        ("9c 9d Ah 4s 2s", "9c 9d Ah"),
        ("Ac 9c 7h 4s 2s", "9c 7h 4s 2s"),
    ],
)
def test_the_odds_of_a_draw_match_dealing_every_card(hand, thrown):
    hand, thrown = hand.split(), thrown.split()
    kept = tuple(card for card in hand if card not in thrown)
    rest = [card for card in DECK if card not in hand]
    made = Counter(grade(kept + drawn) for drawn in combinations(rest, len(thrown)))
    assert outcomes(hand, thrown) == pytest.approx([made[g] / made.total() for g in range(GRADES)])


@pytest.mark.parametrize(
    ("hand", "count", "thrown"),
    [
        ("9c 4s 9d Ah 2s", 3, "4s Ah 2s"),
        ("9c 4s 9d Ah 2s", 2, "4s 2s"),
        ("9c 4c 9d Ac 2c", 1, "9d"),
        ("Kd 5c 6h 7s 8s", 1, "Kd"),
        ("Kd 5c 6h 7s 8s", 4, "5c 6h 7s 8s"),
        ("3d 3c Ah 4s 4d", 1, "Ah"),
    ],
)
def test_discards(hand, count, thrown):
    assert discards(hand.split(), count) == thrown.split()
