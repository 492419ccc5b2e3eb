"""The simple habits that an opponent might have, with how likely each is before any evidence.

A habit gives the chance of each action for each sort of hand. Betting habits sort hands by tier;
drawing habits by what there is to draw to.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.buckets import (
    COUNTS,
    OPEN_STRAIGHT,
    PROSPECTS,
    TIER_OF_GRADE,
    Tier,
)
from gamehost_poker.expert.deal import deal
from gamehost_poker.expert.tree import Array

_SLIP = 0.01  # nobody keeps a habit perfectly


class Habits(NamedTuple):
    actions: Array  # [action, sort of hand, habit]
    prior: Array


def _habits(actions: NDArray[np.float64], weights: NDArray[np.float64]) -> Habits:
    slipping = (1 - _SLIP) * actions + _SLIP / len(actions)
    return Habits(slipping.astype(np.float32), (weights / weights.sum()).astype(np.float32))


@cache
def betting() -> Habits:
    """Give up below one tier and wager from another. The actions: fold, call, small, most."""
    tiers = len(Tier)
    # Never folding, never raising and always raising are more common than any one threshold.
    thresholds = [
        ((weak, strong), (4 if weak == 0 else 1) * (4 if strong in (0, tiers) else 1))
        for strong in range(tiers + 1)
        for weak in range(min(strong, Tier.STRAIGHT) + 1)
    ]
    bluffs = [(0.0, 4), (0.12, 2), (0.35, 1), (0.7, 1)]
    loose_calls = [(0.0, 3), (0.4, 1)]
    slow_plays = [(0.0, 3), (0.5, 1)]
    # The chance that a wager is the most: below a tier, and from that tier up.
    tells = (Tier.MIDDLE_PAIR, Tier.JACKS, Tier.KINGS, Tier.TWO_PAIR)
    sizings = [((1, 0, 1), 10), ((0, 0, 0), 2), ((0.5, 0, 0.5), 2), ((1, Tier.KINGS, 0), 1)]
    sizings += [((0, tier, 1), 1) for tier in tells]
    rows = [
        (*limits, bluff, loose, slow, *sizing, a * b * c * d * e)
        for (limits, a), (bluff, b), (loose, c), (slow, d), (sizing, e) in product(
            thresholds, bluffs, loose_calls, slow_plays, sizings
        )
    ]
    weak, strong, bluff, loose, slow, most_below, tell, most_from, weights = np.array(rows).T
    tier = np.arange(tiers)[:, None]
    wager = np.where(tier >= strong, 1 - slow, np.where(tier < weak, bluff, bluff * loose))
    fold = (tier < weak) * (1 - wager) * (1 - loose)
    most = wager * np.where(tier >= tell, most_from, most_below)
    return _habits(np.array([fold, 1 - fold - wager, wager - most, most]), weights)


# For each sort of hand, the ways to draw to it: the counts chosen among, and the way's weight.
_DRAWS: Sequence[dict[str, int]] = [
    {"4": 4, "3": 3, "34": 2, "2": 1, "1": 1, "0": 1, "0344": 1, "01234": 1},  # nothing
    {"1": 8, "4": 1, "3": 1, "01234": 1},  # four to a straight or flush
    {"3": 10, "23": 2, "2": 1, "1": 1, "0": 1, "01234": 1},  # a pair
    {"1": 8, "0": 1, "01234": 1},  # two pair
    {"2": 8, "12": 2, "1": 1, "0": 1, "01234": 1},  # three of a kind
    {"0": 20, "01234": 1},  # better
]


@cache
def drawing() -> Habits:
    """One way to draw for each sort of hand. The actions are the numbers of cards."""
    choices = np.indices([len(ways) for ways in _DRAWS]).reshape(len(_DRAWS), -1)
    actions, weights = [], np.ones(choices.shape[1])
    for ways, chosen in zip(_DRAWS, choices, strict=True):
        mixes = [[way.count(str(n)) / len(way) for way in ways] for n in range(COUNTS)]
        actions.append(np.array(mixes)[:, chosen])
        weights *= np.array(list(ways.values()))[chosen]
    return _habits(np.stack(actions, axis=1), weights)


class Sorts(NamedTuple):
    """Which sort each hand is, for the habits of each part of the play."""

    first_bets: NDArray[np.intp]
    draw: NDArray[np.intp]
    second_bets: NDArray[np.intp]


@cache
def sorts() -> Sorts:
    grades, prospects = np.divmod(deal().keys, PROSPECTS)
    tier_of_grade = np.array(TIER_OF_GRADE, dtype=np.intp)
    tiers = tier_of_grade[grades]
    promising = prospects >= OPEN_STRAIGHT
    made = np.searchsorted(
        [Tier.LOW_PAIR, Tier.TWO_PAIR, Tier.TRIPS, Tier.STRAIGHT], tiers, "right"
    )
    return Sorts(
        np.where(promising, np.maximum(tiers, Tier.MIDDLE_PAIR), tiers),
        np.where(made > 0, made + 1, promising),
        tier_of_grade,
    )
