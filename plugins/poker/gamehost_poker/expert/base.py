"""The base strategy with real cards: the equilibrium, and no model of the opponent."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from random import Random
from typing import TypeVar

from gamehost_poker.expert.betting import CALL, FOLD, Kind, Spot
from gamehost_poker.expert.buckets import discards, grade
from gamehost_poker.expert.deal import deal
from gamehost_poker.expert.history import Hand
from gamehost_poker.expert.reading import Pick, Reading, follow, nearest
from gamehost_poker.expert.tree import Array

Way = TypeVar("Way")

_UNPLAYED = 1e-6  # keeps a range in being after a move that the base strategy never makes


class BaseStrategy:
    """Keeps one random reading of odd stakes and sizes for the whole of each hand."""

    def __init__(self) -> None:
        self._hand: Hand | None = None
        self._coins: list[float] = []

    def mix(self, hand: Hand, cards: list[str], random: Random) -> tuple[Spot, dict[int, float]]:
        if hand is not self._hand:
            self._hand, self._coins = hand, []
        self._coins += [random.random() for _ in range(len(self._coins), len(hand.moves) + 1)]
        coins = iter(self._coins)
        return base_mix(hand, cards, lambda ways: sampled(ways, next(coins)))


def base_mix(hand: Hand, cards: list[str], pick: Pick) -> tuple[Spot, dict[int, float]]:
    """The spot, and the chance of each move in it, by the reading that `pick` settles on."""
    now, reach = own_range(hand, pick)
    held = grade(cards) if now.spot.drawn == 2 else deal().bucket(cards)
    return now.spot, dict(zip(now.moves(), now.strategy(reach)[:, held].tolist(), strict=True))


def own_range(hand: Hand, pick: Pick) -> tuple[Reading, Array]:
    """Where the hand stands, and the reach with which the base strategy comes here."""
    *passed, now = follow(hand.stakes, hand.position, hand.moves, pick)
    reach = deal().prior
    for reading, move in zip(passed, hand.moves, strict=True):
        if reading.spot.player == hand.position:
            made = reading.strategy(reach)[nearest(reading.moves(), move)]
            reach = deal().carried(reading.spot, move, reach * (made + _UNPLAYED))
    return now, reach


def sampled(ways: Iterable[tuple[Way, float]], coin: float) -> Way:
    """One of some weighted ways, for a coin from 0 up to 1."""
    choices, weights = zip(*ways, strict=True)
    running = list(accumulate(weights))
    chosen: Way = choices[bisect_right(running, coin * running[-1], hi=len(running) - 1)]
    return chosen


def spelled(spot: Spot, move: int, cards: list[str]) -> str:
    """A move as the game writes it."""
    if spot.kind is Kind.DRAW:
        return " ".join(["draw", *discards(cards, move)]) if move else "stand"
    if not spot.to_call:
        return f"bet {move}" if move else "check"
    return {FOLD: "fold", CALL: "call"}.get(move, f"raise {move}")
