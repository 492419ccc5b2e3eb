"""The solver, the tables that it made, and the hands as it sees them."""

import random
import shutil
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

from benchmarks.strength.poker import responder
from gamehost import DECK
from gamehost_poker.expert import tables
from gamehost_poker.expert.betting import CALL, Stakes, start
from gamehost_poker.expert.buckets import (
    BUCKETS,
    GRADES,
    PROSPECTS,
    TIER_OF_GRADE,
    Tier,
    discards,
    grade,
)
from gamehost_poker.expert.deal import DATA, deal
from gamehost_poker.expert.odds import outcomes
from gamehost_poker.expert.reading import Reading, openings
from gamehost_poker.expert.solve import solved_shares
from gamehost_poker.expert.tree import Layout, Node, stored_from
from gamehost_poker.hands import strength

needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="the solver needs a C compiler")


def lost_by(stakes, iterations):
    """What a best response wins from tables solved afresh. It shares no code with the solver."""
    total = 0
    for owner in (0, 1):
        layout = Layout(owner, gap=0.05)
        root = Node(start(stakes), layout, solved_shares(stakes, layout, iterations, 2e-5))
        plan = responder.Plan(1 - owner, [responder.Branch(Reading(root.spot, root), deal().prior)])
        total += plan.by_bucket() @ deal().prior
    return total / 2


@needs_compiler
@pytest.mark.slow
def test_the_solver_nears_an_equilibrium_and_packing_keeps_it():
    stakes = Stakes(ante=5, limit=1, stack=2)
    assert lost_by(stakes, 2) > 0.1
    assert 0 <= lost_by(stakes, 150) < 0.01


@pytest.mark.slow
def test_the_best_response_to_a_player_who_always_folds_wins_the_ante():
    """A table of zeros always makes the first move: it checks, folds and stands pat."""
    spot = start(Stakes(ante=5, limit=10, stack=10))
    for owner in (0, 1):
        layout = Layout(owner, gap=0.01)
        root = Node(spot, layout, np.zeros(stored_from(spot, layout), np.uint8))
        plan = responder.Plan(1 - owner, [responder.Branch(Reading(spot, root), deal().prior)])
        assert plan.by_bucket() == pytest.approx(np.full(BUCKETS, 5))


@pytest.mark.parametrize(
    ("stakes", "most"),
    [
        (tables.USUAL, 0.05),
        *((Stakes(5, 10, stack), 0.1) for stack in (0, 1, 7, 16, 23)),
        (Stakes(5, 20, 23), 0.2),
        (Stakes(5, 40, 36), 0.4),
    ],
    ids=str,
)
@pytest.mark.slow
def test_little_can_be_won_with_any_size_at_stacks_between_the_tables(stakes, most):
    assert 0 <= responder.exploitability(stakes) <= most


def test_the_shipped_tables_are_those_listed_and_fit_their_trees():
    listed = [(stakes, owner) for stakes in tables.SOLVED for owner in (0, 1)]
    assert set(DATA.glob("*.xz")) == {tables.path(*key) for key in listed}
    for key in listed:
        assert tables.table(*key).spot == start(key[0])


def test_a_table_of_another_tree_is_refused(monkeypatch):
    monkeypatch.setattr(tables, "layout", lambda stakes, owner: Layout(owner, gap=1))
    with pytest.raises(ValueError, match="another tree"):
        tables.table.__wrapped__(Stakes(5, 10, 10), 0)


def test_the_tables_leave_room_in_a_wheel_of_twelve_megabytes():
    assert sum(file.stat().st_size for file in DATA.iterdir()) <= 9_000_000


@pytest.mark.parametrize(
    ("real", "solved"),
    [
        ((5, 10, 195), [(5, 10, 80)]),
        ((10, 40, 999), [(5, 20, 160)]),
        ((5, 10, 23), [(5, 10, 21), (5, 10, 25)]),
        ((5, 40, 11), [(5, 10, 10), (5, 13, 13)]),
        ((5, 30, 999), [(5, 20, 160), (5, 40, 320)]),
        ((1, 400, 10**9), [(1, 100, 800)]),
        ((300, 1, 10**9), [(50, 10, 80)]),
    ],
)
def test_the_tables_used_lie_on_each_side_of_the_real_ratios(real, solved):
    chances = dict(tables.around(Stakes(*real)))
    assert list(chances) == solved
    assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "stakes", [(5, 10, 195), (5, 40, 33), (3, 17, 70), (1, 400, 9999)], ids=str
)
def test_no_size_of_bet_gets_more_folds_than_it_pays_for(stakes):
    """A bluff of `size` breaks even at size / (pot + size) folds. Large bets do get many."""
    ante, limit, stack = stakes
    prior = deal().prior
    for size in range(1, min(limit, stack) + 1):
        folds = sum(
            chance * part * (later.strategy(prior)[0] @ prior)
            for reading, chance in openings(Stakes(*stakes), 1)
            for later, part in reading.splits(size)
            if later.moves()[0] != CALL
        )
        assert folds <= size / (2 * ante + size) + 0.05, size
    assert folds > 0.4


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
    tier = np.array(TIER_OF_GRADE)[deal().keys // PROSPECTS]
    share = deal().prior[(tiers[0] <= tier) & (tier <= tiers[1])].sum()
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
        ("Ac Ad Ah As 2s", "2s"),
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
