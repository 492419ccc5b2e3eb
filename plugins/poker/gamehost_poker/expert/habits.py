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
    """Every way to play with every way to size wagers. An action's chance is their product.

    Kept apart, they fit the processor's cache, which makes weighing them many times quicker.
    """

    plays: Array  # [action, sort of hand, way to play]
    sizings: Array  # [way to size, action, sort of hand]
    prior: Array  # [way to size, way to play], flattened

    def mixed(self, weights: Array, total: float) -> Array:
        """[action, sort of hand]: the sum of the habits, for weights that sum to `total`."""
        plays = self.plays.reshape(-1, self.plays.shape[-1])
        by_sizing = weights.reshape(len(self.sizings), -1) @ plays.T
        kept = (by_sizing.reshape(self.sizings.shape) * self.sizings).sum(axis=0)
        mix: Array = (1 - _SLIP) * kept + _SLIP / len(kept) * total
        return mix

    def likelihoods(self, seen: Array) -> Array:
        """For each habit, the chance of a move that is spread over [action, sort of hand]."""
        by_sizing = (self.sizings * (seen * (1 - _SLIP))).reshape(len(self.sizings), -1)
        chances: Array = by_sizing @ self.plays.reshape(seen.size, -1)
        chances += _SLIP / len(seen) * seen.sum()
        return chances.ravel()


def _habits(
    plays: NDArray[np.float64], sizings: NDArray[np.float64], weights: NDArray[np.float64]
) -> Habits:
    parts = plays, sizings, weights.ravel() / weights.sum()
    return Habits(*(np.ascontiguousarray(part, np.float32) for part in parts))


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
        (*limits, bluff, loose, slow, a * b * c * d)
        for (limits, a), (bluff, b), (loose, c), (slow, d) in product(
            thresholds, bluffs, loose_calls, slow_plays
        )
    ]
    weak, strong, bluff, loose, slow, weights = np.array(rows).T
    tier = np.arange(tiers)[:, None]
    wager = np.where(tier >= strong, 1 - slow, np.where(tier < weak, bluff, bluff * loose))
    fold = (tier < weak) * (1 - wager) * (1 - loose)
    most = np.array([np.where(tier[:, 0] < at, below, above) for (below, at, above), _ in sizings])
    unsized = np.ones_like(most)
    return _habits(
        np.array([fold, 1 - fold - wager, wager, wager]),
        np.stack([unsized, unsized, 1 - most, most], axis=1),
        np.outer([weight for _, weight in sizings], weights),
    )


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
    return _habits(np.stack(actions, axis=1), np.ones((1, COUNTS, len(_DRAWS))), weights)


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
