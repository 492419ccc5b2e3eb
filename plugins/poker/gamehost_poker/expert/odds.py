"""The exact odds of a draw."""

from collections.abc import Sequence
from functools import cache, lru_cache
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


@cache
def _made(kept: int, size: int) -> NDArray[np.uint8]:
    """The grades, unsuited and suited, of these kept ranks with each of `_rank_sets(size)`."""
    numbers, grades = _grades()
    # Five of a rank get some other hand's grade, but there is no way to draw them.
    found = np.searchsorted(numbers, _rank_sets(size) @ _DIGIT + kept)
    return grades.take(found, axis=1, mode="clip").astype(np.uint8)


@cache
def _by_rank(size: int) -> NDArray[np.uint8]:
    """`_rank_sets(size)` with a row for each rank, which is quicker to reduce."""
    return np.ascontiguousarray(_rank_sets(size).T, np.uint8)


@lru_cache(maxsize=6)
def _ways(hand: tuple[str, ...], size: int) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The ways to draw each of `_rank_sets(size)`, and [suit, set]: if one is all that suit."""
    unseen = np.ones((len(_SUITS), len(RANKS), 1), np.uint8)
    for card in hand:
        unseen[_SUITS.index(card[1]), RANKS.index(card[0])] = 0
    drawn = _by_rank(size)
    by_rank = [
        _WAYS[left].take(taken) for left, taken in zip(unseen.sum(axis=0)[:, 0], drawn, strict=True)
    ]
    return np.prod(by_rank, axis=0), np.asarray((drawn <= unseen).all(axis=1))


def every_discard(hand: Sequence[str]) -> list[tuple[str, ...]]:
    """All 32, each in hand order."""
    return [tuple(card for i, card in enumerate(hand) if way >> i & 1) for way in range(32)]


def outcomes(hand: Sequence[str], thrown: Sequence[str]) -> NDArray[np.float64]:
    """The chance of each grade after replacing `thrown` from the 47 cards not in `hand`."""
    kept = [card for card in hand if card not in thrown]
    ways, in_suit = _ways(tuple(hand), len(thrown))
    plain, suited = _made(sum(5 ** RANKS.index(card[0]) for card in kept), len(thrown))
    total = np.bincount(plain, ways, GRADES)
    if suits := [n for n, suit in enumerate(_SUITS) if all(card[1] == suit for card in kept)]:
        flushes = in_suit[suits].sum(axis=0)
        total += np.bincount(suited, flushes, GRADES) - np.bincount(plain, flushes, GRADES)
    return total / np.float64(comb(47, len(thrown)))
