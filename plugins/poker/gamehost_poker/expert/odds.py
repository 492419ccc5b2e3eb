"""The exact odds of a draw."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.buckets import GRADES, RANKS, example, grade

_SUITS = "cdhs"
_WAYS = np.array([[comb(left, taken) for taken in range(5)] for left in range(5)], float)
_DIGIT = 5 ** np.arange(len(RANKS), dtype=np.int64)  # a multiset of ranks is a number in base 5


@cache
def _rank_sets(size: int) -> NDArray[np.int64]:
    """Every multiset of `size` ranks, as a row of 13 counts."""
    picks = np.array(list(combinations_with_replacement(range(len(RANKS)), size)), dtype=np.int64)
    counts: NDArray[np.int64] = (picks[:, :, None] == np.arange(len(RANKS))).sum(axis=1)
    return np.compress(counts.max(axis=1) <= 4, counts, axis=0)


@cache
def _numbers(size: int) -> NDArray[np.int64]:
    return _rank_sets(size) @ _DIGIT


@cache
def _grades() -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The sorted numbers of all five-rank multisets, and their grades unsuited and suited."""
    sets = _rank_sets(5)
    sets = sets[np.argsort(_numbers(5))]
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
    found = np.searchsorted(numbers, _numbers(size) + kept)
    return grades.take(found, axis=1, mode="clip").astype(np.uint8)


@cache
def _parts(size: int) -> NDArray[np.intp]:
    """[part, set]: each of `_rank_sets(size)` as `size` places in a table of [rank, copies]."""
    counts = _rank_sets(size)
    ranks = np.argsort(-counts, axis=1)[:, :size]  # those with no copies fill out the rest
    return np.ascontiguousarray((ranks * _WAYS.shape[1] + np.take_along_axis(counts, ranks, 1)).T)


@lru_cache(maxsize=6)
def _ways(hand: tuple[str, ...], size: int) -> NDArray[np.float64]:
    """The ways to draw each of `_rank_sets(size)`."""
    held = [card[0] for card in hand]
    left = [len(_SUITS) - held.count(rank) for rank in RANKS]
    ways: NDArray[np.float64] = _WAYS[left].take(_parts(size)).prod(axis=0)
    return ways


@cache
def _unpaired(size: int) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Which of `_rank_sets(size)` repeat no rank, and their ranks as bits."""
    sets = np.flatnonzero(_rank_sets(size).max(axis=1) <= 1)
    return sets, _rank_sets(size)[sets] @ (1 << np.arange(len(RANKS)))


def _held_in(suit: str, hand: Sequence[str]) -> int:
    """The ranks of a hand's cards in one suit, as bits."""
    return sum(1 << RANKS.index(card[0]) for card in hand if card[1] == suit)


def every_discard(hand: Sequence[str]) -> list[tuple[str, ...]]:
    """All 32, each in hand order."""
    return [tuple(card for i, card in enumerate(hand) if way >> i & 1) for way in range(32)]


def outcomes(hand: Sequence[str], thrown: Sequence[str]) -> NDArray[np.float64]:
    """The chance of each grade after replacing `thrown` from the 47 cards not in `hand`."""
    kept = [card for card in hand if card not in thrown]
    plain, suited = _made(sum(5 ** RANKS.index(card[0]) for card in kept), len(thrown))
    total = np.bincount(plain, _ways(tuple(hand), len(thrown)), GRADES)
    suits = {card[1] for card in kept}
    if len(suits) <= 1:
        # Only sets of different ranks can be of one suit, and not if the hand has one of the cards.
        sets, ranks = _unpaired(len(thrown))
        flushes = sum((ranks & _held_in(suit, hand)) == 0 for suit in suits or _SUITS)
        total += np.bincount(suited[sets], flushes, GRADES)
        total -= np.bincount(plain[sets], flushes, GRADES)
    return total / np.float64(comb(47, len(thrown)))
