"""What a hand in play is worth to seat 0, with both hands face up: the game's `estimate`."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from gamehost_poker.expert.buckets import GRADES, TIER_OF_GRADE, grade
from gamehost_poker.expert.deal import BEATS, DATA, deal
from gamehost_poker.expert.tree import Array

# In limits, by the tiers of the better and the worse hand: what the better goes on to win in the
# first round and in the second, beyond a showdown for the pot. `scripts/poker_outlook.py` makes it.
TABLE = DATA / "outlook.txt"


def outlook(
    phase: str, hands: Sequence[list[str]], drew: Sequence[int | None], paid: int, wager: int
) -> float:
    """Each has `paid` this much, and `wager` is the most that can be bet."""
    first_round, second_round = _winnings()
    mine, theirs = (_odds(tuple(hand), n is None) for hand, n in zip(hands, drew, strict=True))
    worth = paid * (theirs @ BEATS @ mine) + wager * (theirs @ second_round @ mine)
    if phase == "first-bets":
        worth += wager * first_round[grade(hands[1]), grade(hands[0])]
    return float(worth)


@lru_cache(maxsize=8)
def _odds(hand: tuple[str, ...], is_to_draw: bool) -> Array:
    """The chance of ending with each grade."""
    if not is_to_draw:
        return np.eye(1, GRADES, grade(hand), np.float32).ravel()
    bucket = deal().bucket(hand)
    odds: Array = deal().plain_draws[:, bucket] @ deal().draws[:, bucket]
    return odds


@cache
def _winnings() -> Array:
    """[round, their grade, mine]"""
    by_tier = np.stack(np.split(np.loadtxt(TABLE, np.float32), 2))
    tiers = np.array(TIER_OF_GRADE)
    better, worse = np.maximum.outer(tiers, tiers), np.minimum.outer(tiers, tiers)
    return np.asarray(by_tier[:, better, worse] * BEATS)
