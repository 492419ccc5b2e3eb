"""What a local best response wins from the base strategy, with real cards and any size.

It knows the base strategy. Before the draw it weighs every size and all 32 discards, with exact
odds for its own five cards. After the draw it also ranks hands exactly and allows for the cards
that it has seen, against a large sample of the expert's possible holdings.

Playing hands out would take 50,000 of them to come within ten cents. So each hand here is scored
by its expectation over all of those holdings, less what the same line is worth on bucketed hands,
whose mean is known exactly and is added back.
"""

from functools import cache
from random import Random
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from benchmarks.strength.poker import responder
from benchmarks.strength.poker.responder import Branch, Payoffs, Plan
from gamehost import DECK
from gamehost_poker.expert import tables
from gamehost_poker.expert.betting import Kind
from gamehost_poker.expert.buckets import BUCKETS, COUNTS, GRADES, MOST_DRAWN, discards, grade
from gamehost_poker.expert.deal import deal
from gamehost_poker.expert.odds import every_discard, outcomes
from gamehost_poker.expert.tree import Array
from gamehost_poker.hands import strength

_HOLDINGS = 150_000
_BIT = {card: 1 << number for number, card in enumerate(DECK)}

# For one exact hand, a reach is [row, grade]. The rows: its mass in two samples of holdings,
# its mass beaten less beating in each, and the reach as bucketed. Moves are chosen by the first.
_ONE_HAND = Payoffs(
    met=lambda reach: reach[0:2].sum(axis=1),
    edge=lambda reach: reach[2:4].sum(axis=1),
    bucketed=lambda reach: reach[4],
    better=lambda one, other: one if one[0] >= other[0] else other,
)


def winnings(hands: int) -> list[tuple[float, float]]:
    """Dollars a hand at the usual stakes, each with half the width of its 95% interval.

    The first is by the sample that chose the moves, which flatters them. The second is by another
    sample, and is what the moves really win.
    """
    random = Random("local best response")
    plans = [responder.plan(tables.USUAL, me) for me in (0, 1)]
    by_bucket = [plan.by_bucket() for plan in plans]
    gains = []
    for number in range(hands):
        me, deck = number % 2, random.sample(DECK, 10)
        on_buckets = float(by_bucket[me][deal().bucket(deck[:5])])
        gains.append(_worth(plans[me], me, deck, random) - on_buckets)
    exact = fmean(float(values @ deal().prior) for values in by_bucket)
    margins = 1.96 * np.std(gains, axis=0, ddof=1) / hands**0.5
    return list(zip(exact + np.mean(gains, axis=0), margins, strict=True))


def _worth(plan: Plan, me: int, deck: list[str], random: Random) -> Array:
    """An estimate of what the deck's first five cards win, the rest being there to draw."""
    dealt = deck[:5]
    ways = every_discard(dealt)
    counts = [min(len(way), MOST_DRAWN) for way in ways]
    odds = np.array([outcomes(dealt, way) for way in ways], np.float32)[..., None]
    modelled = float(plan.value(counts, odds)[0])
    while plan.after:
        plans = list(plan.after.values())
        if plan.is_mine:
            plan = max(plans, key=lambda later: later.value(counts, odds)[0])
        else:
            [plan] = random.choices(plans, [_mass(later.branches) for later in plans])
    if plan.made is None:
        return modelled + _real_cards_gain(me, plan.branches, 0, dealt, dealt)

    branches, theirs = plan.branches, 0
    for player in (0, 1):
        if player == me:
            way = int((plan.made[counts, theirs] * odds[..., 0]).sum(axis=1).argmax())
            branches = _after_draw(branches, counts[way])
        else:
            options = [_after_draw(branches, count, is_theirs=True) for count in range(COUNTS)]
            [theirs] = random.choices(range(COUNTS), [_mass(option) for option in options])
            branches = options[theirs]
    seen = deck[: 5 + len(ways[way])]
    final = [card for card in seen if card not in ways[way]]
    return modelled + _real_cards_gain(me, branches, theirs, final, seen)


def _mass(branches: list[Branch]) -> float:
    return sum(float(branch.reach.sum()) for branch in branches)


def _after_draw(branches: list[Branch], count: int, is_theirs: bool = False) -> list[Branch]:
    """The reach stays by bucket."""
    return [
        Branch(reading.drew(count), reach * reading.strategy(reach)[count] if is_theirs else reach)
        for reading, reach in branches
    ]


def _real_cards_gain(
    me: int, branches: list[Branch], count: int, cards: list[str], seen: list[str]
) -> Array:
    """What real cards add to the worth of a line, given that it was played on bucketed hands."""
    masses, edges = zip(
        *(_given_bucket(sample, count, cards, seen) for sample in (0, 1)), strict=True
    )
    real = np.stack([*masses, *edges, deal().draws[count]])
    exactly = responder.last_round(_ONE_HAND, me, [Branch(at, by @ real) for at, by in branches])
    graded = [Branch(at, by @ deal().draws[count]) for at, by in branches]
    roughly = responder.last_round(responder.BY_GRADE, me, graded)
    is_fold = branches[0].reading.spot.kind is Kind.FOLDED
    return np.asarray((exactly - roughly[0 if is_fold else grade(cards)]) / _mass(branches))


def _given_bucket(sample: int, count: int, cards: list[str], seen: list[str]) -> Array:
    """[mass or edge, bucket, grade]: what a unit of reach comes to, with `seen` out of the deck."""
    bits, buckets, grades, strengths = _holdings(sample, count)
    possible = (bits & sum(_BIT[card] for card in seen)) == 0
    cells = (buckets * GRADES + grades)[possible]
    edges = np.sign(strength(cards) - strengths[possible])
    joint = [np.bincount(cells, weights, BUCKETS * GRADES) for weights in (None, edges)]
    sampled = np.maximum(np.bincount(buckets, minlength=BUCKETS), 1) * possible.mean()
    return np.asarray(np.reshape(joint, (2, BUCKETS, GRADES)) / sampled[:, None], np.float32)


@cache
def _deals(sample: int) -> list[tuple[list[str], int]]:
    random = Random(f"holdings {sample}")
    decks = [random.sample(DECK, 5 + MOST_DRAWN) for _ in range(_HOLDINGS)]
    return [(deck, deal().bucket(deck[:5])) for deck in decks]


@cache
def _holdings(sample: int, count: int) -> NDArray[np.int64]:
    """For random deals that draw as the expert would: cards as bits, bucket, grade, strength."""
    rows = []
    for deck, bucket in _deals(sample):
        cards = deck[: 5 + count]
        thrown = discards(deck[:5], count)
        made = [card for card in cards if card not in thrown]
        rows.append((sum(_BIT[card] for card in cards), bucket, grade(made), strength(made)))
    return np.array(rows).T.copy()
