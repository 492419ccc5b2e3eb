"""A best response to the base strategy that is free to bet any size.

It knows the strategy, but not how the expert's coins fell in reading odd stakes and sizes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamehost_poker.expert.betting import CALL, FOLD, Kind, Spot, Stakes
from gamehost_poker.expert.buckets import COUNTS, GRADES
from gamehost_poker.expert.deal import BEATS, deal
from gamehost_poker.expert.reading import Reading, openings
from gamehost_poker.expert.tree import Array


class Branch(NamedTuple):
    """One way that the expert may have read the hand, and its reach in that way."""

    reading: Reading
    reach: Array


class Payoffs(NamedTuple):
    """From the expert's reach: how much of it is met, and how much is beaten less beating."""

    met: Callable[[Array], Array]
    edge: Callable[[Array], Array]
    bucketed: Callable[[Array], Array] = np.asarray  # the reach as the expert itself reckons it
    better: Callable[[Array, Array], Array] = np.maximum


BY_GRADE = Payoffs(lambda reach: reach.sum(axis=-1, keepdims=True), lambda reach: reach @ BEATS)


def after_mine(branches: list[Branch], move: int) -> list[Branch]:
    return [
        Branch(later, reach * chance)
        for reading, reach in branches
        for later, chance in reading.splits(move)
    ]


def after_theirs(payoffs: Payoffs, branches: list[Branch]) -> dict[int, list[Branch]]:
    """By each betting move that the expert may make."""
    found = defaultdict(list)
    for reading, reach in branches:
        strategy = reading.strategy(payoffs.bucketed(reach))
        for move, mix in zip(reading.moves(), strategy, strict=True):
            if (moved := reach * mix).any():
                found[move].append(Branch(reading.after(move), moved))
    return found


def my_moves(spot: Spot) -> Iterator[int]:
    """Every legal betting move."""
    if spot.to_call:
        yield FOLD
    yield CALL
    if spot.most:
        yield from range(spot.least, spot.most + 1)


def last_round(payoffs: Payoffs, me: int, branches: list[Branch]) -> Array:
    """The value of the best play from here, with no draw to come."""
    spot = branches[0].reading.spot
    value: Array
    if spot.kind is not Kind.BET:
        reach = sum((branch.reach for branch in branches[1:]), branches[0].reach)
        if spot.kind is Kind.SHOWDOWN:
            value = payoffs.edge(reach) * spot.level
        else:
            value = payoffs.met(reach) * (-spot.paid if spot.player == me else spot.paid)
    elif spot.player == me:
        value, *others = (last_round(payoffs, me, after_mine(branches, m)) for m in my_moves(spot))
        for other in others:
            value = payoffs.better(value, other)
    else:
        answers = after_theirs(payoffs, branches).values()
        first, *rest = (last_round(payoffs, me, some) for some in answers)
        value = sum(rest, first)
    return value


class Plan:
    """The first round from one position, with what each grade is worth after each ending."""

    def __init__(self, me: int, branches: list[Branch]) -> None:
        self.branches = branches
        self.spot = spot = branches[0].reading.spot
        self.is_mine = spot.player == me
        self.after: dict[int, Plan] = {}
        self.made: Array | None = None  # [my count, their count if I will see it, grade]
        self.settled = 0.0
        if spot.kind is Kind.DRAW:
            self.made = _through_draws(me, branches)
        elif spot.kind is Kind.FOLDED:
            self.settled = float(last_round(BY_GRADE, me, branches)[0])
        elif self.is_mine:
            self.after = {move: Plan(me, after_mine(branches, move)) for move in my_moves(spot)}
        else:
            answers = after_theirs(BY_GRADE, branches)
            self.after = {move: Plan(me, some) for move, some in answers.items()}

    def value(self, counts: Sequence[int], draws: Array) -> Array:
        """For each hand, given its ways to draw: their sizes, and [way, grade, hand] odds."""
        value: Array
        if self.made is not None:
            value = (self.made[counts] @ draws).max(axis=0).sum(axis=0)
        elif self.after:
            values = np.array([plan.value(counts, draws) for plan in self.after.values()])
            value = values.max(axis=0) if self.is_mine else values.sum(axis=0)
        else:
            value = np.full(draws.shape[-1], self.settled, np.float32)
        return value

    def by_bucket(self) -> Array:
        return self.value(list(range(COUNTS)), deal().draws.transpose(0, 2, 1))


def _through_draws(me: int, branches: list[Branch]) -> Array:
    drawn = []
    for first, reach in branches:
        second = first.after(0)
        made = deal().through_draw((first if me else second).strategy(reach) * reach)
        drawn.append(Branch(second.after(0), np.broadcast_to(made, (COUNTS, COUNTS, GRADES))))
    values = np.broadcast_to(last_round(BY_GRADE, me, drawn), (COUNTS, COUNTS, GRADES))
    return values if me else values.sum(axis=0)[:, None]


def plan(stakes: Stakes, me: int) -> Plan:
    ways = openings(stakes, 1 - me)
    return Plan(me, [Branch(reading, deal().prior * chance) for reading, chance in ways])


def exploitability(stakes: Stakes) -> float:
    """What a best response with every legal size wins a hand, exactly, on bucketed hands."""
    return sum(float(plan(stakes, me).by_bucket() @ deal().prior) for me in (0, 1)) / 2
