"""The cards as the tables know them: bucketed hands, each independent of the other.

A `reach` is the chance of holding each hand and playing it to a spot. The values of a player's
hands are dollars weighted by the opponent's reach.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.betting import Kind, Spot
from gamehost_poker.expert.buckets import COUNTS, GRADES, MOST_DRAWN, bucket_key
from gamehost_poker.expert.tree import Array

DATA = Path(__file__).with_name("data")

# [theirs, mine]: 1 if my grade wins, -1 if it loses.
BEATS = np.sign(np.arange(GRADES) - np.arange(GRADES)[:, None]).astype(np.float32)

_recent_key = lru_cache(maxsize=4)(bucket_key)  # a hand is asked about at each of its moves


class Deal:
    """The buckets, weakest first, with their chances and what each draw makes of them."""

    def __init__(self, keys: NDArray[np.int64], prior: Array, draws: Array) -> None:
        self.keys = keys
        self.prior = prior
        self.draws = draws  # [count, bucket, grade]
        self._buckets = {key: bucket for bucket, key in enumerate(keys.tolist())}
        best = showdown_worth(prior, draws).argmax(axis=0)
        self.plain_draws = np.eye(COUNTS, dtype=np.float32)[:, best]  # [count, bucket]

    def bucket(self, hand: Sequence[str]) -> int:
        return self._buckets[_recent_key(tuple(hand))]

    def carried(self, spot: Spot, move: int, reach: Array) -> Array:
        """A reach after its player has made this move: a draw turns buckets into grades."""
        if spot.kind is Kind.DRAW:
            reach = reach @ self.draws[min(move, MOST_DRAWN)]
        return reach

    def through_draw(self, by_count: Array) -> Array:
        """Carry a reach, [count, ..., bucket], across the draw."""
        flat: Array = by_count.reshape(COUNTS, -1, by_count.shape[-1]) @ self.draws
        return flat.reshape(*by_count.shape[:-1], GRADES)


def showdown_worth(prior: Array, draws: Array) -> Array:
    """[count, bucket]: the chance of beating the better of two hands that both draw well."""
    beaten = np.linspace(0, 1, GRADES, dtype=np.float32)
    for _ in range(3):
        best = (draws @ beaten).argmax(axis=0)
        made = prior @ draws[best, np.arange(len(prior))]
        beaten = (made.cumsum() - made / 2) ** 2
    worth: Array = draws @ beaten
    return worth


@cache
def deal() -> Deal:
    with np.load(DATA / "buckets.npz") as saved:
        return Deal(saved["keys"], saved["prior"], saved["draws"])
