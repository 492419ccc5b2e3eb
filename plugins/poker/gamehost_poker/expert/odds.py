"""The exact odds of a draw."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.buckets import GRADES, RANKS, example, grade

_SUITS = "cdhs"
_WAYS = np.array([[comb(left, taken) for taken in range(5)] for left in range(5)])
_DIGIT = 5 ** np.arange(len(RANKS), dtype=np.int64)  # a multiset of ranks is a number in base 5


@cache
def _rank_sets(size: int) -> NDArray[np.int64]:
    """Every multiset of `size` ranks, as a row of 13 counts."""
    picks = np.array(list(combinations_with_replacement(range(len(RANKS)), size)), dtype=np.int64)
    counts: NDArray[np.int64] = (picks[:, :, None] == np.arange(len(RANKS))).sum(axis=1)
    return np.compress(counts.max(axis=1) <= 4, counts, axis=0)


@cache
def _grades() -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The sorted numbers of all five-rank multisets, and their grades unsuited and suited."""
    sets = _rank_sets(5)
    sets = sets[np.argsort(sets @ _DIGIT)]
    grades = []
    for counts in sets.tolist():
        ranks = "".join(rank * count for rank, count in zip(RANKS, counts, strict=True))
        plain = grade(example(ranks, False))
        grades.append((plain, grade(example(ranks, True)) if max(counts) == 1 else plain))
    return sets @ _DIGIT, np.array(grades).T


def outcomes(hand: Sequence[str], thrown: Sequence[str]) -> NDArray[np.float64]:
    """The chance of each grade after replacing `thrown` from the 47 cards not in `hand`."""
    unseen = np.ones((len(_SUITS), len(RANKS)), dtype=np.int64)
    for card in hand:
        unseen[_SUITS.index(card[1]), RANKS.index(card[0])] = 0
    kept = [card for card in hand if card not in thrown]
    drawn = _rank_sets(len(thrown))
    ways = _WAYS[unseen.sum(axis=0), drawn].prod(axis=1)
    flushes = np.zeros_like(ways)
    for suit, left in zip(_SUITS, unseen, strict=True):
        if all(card[1] == suit for card in kept):
            flushes += (drawn <= left).all(axis=1)
    numbers, grades = _grades()
    made = drawn @ _DIGIT + sum(_DIGIT[RANKS.index(card[0])] for card in kept)
    plain, suited = grades[:, np.searchsorted(numbers, made[ways > 0])]
    total = np.bincount(plain, (ways - flushes)[ways > 0], GRADES)
    total += np.bincount(suited, flushes[ways > 0], GRADES)
    return total / np.float64(comb(47, len(thrown)))
