"""A best response to the base strategy that is free to bet any size."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from gamehost_poker.expert import cfr, tables
from gamehost_poker.expert.line import Line, Spot, Step, follow
from gamehost_poker.expert.tree import CALL, FOLD, Array, Kind, Node, Stakes
from gamehost_poker.rules import MAX_WAGERS

_COINS = tuple((number + 0.5) / 32 for number in range(32))


class Branch(NamedTuple):
    """One way that the expert may have read the betting, with the coins that read it so."""

    line: Line
    coins: tuple[float, ...]
    reach: Array


class Payoffs(Protocol):
    def met(self, reach: Array) -> Array: ...
    def edge(self, reach: Array) -> Array: ...


def deep(stakes: Stakes) -> Stakes:
    """All deep stacks play alike, so one plan serves them all."""
    return stakes._replace(stack=min(stakes.stack, stakes.limit * tables.DEEP))


def start(stakes: Stakes) -> list[Branch]:
    return [Branch(follow(stakes, []), _COINS, tables.buckets().prior)]


@cache
def _readings(spot: Spot, step: Step, coins: tuple[float, ...]) -> list[tuple[Line, list[float]]]:
    found: dict[Node, tuple[Line, list[float]]] = {}
    for coin in coins:
        line = Line([], spot)
        line.take(step, coin)
        found.setdefault(line.spot.node, (line, []))[1].append(coin)
    return list(found.values())


def after_mine(branches: list[Branch], step: Step) -> list[Branch]:
    return [
        Branch(line, tuple(some), reach * (len(some) / len(coins)))
        for before, coins, reach in branches
        for line, some in _readings(before.spot, step, coins)
    ]


def after_theirs(branches: list[Branch]) -> dict[int, list[Branch]]:
    """By each real move that the expert may make."""
    found = defaultdict(list)
    for before, coins, reach in branches:
        spot = before.spot
        for move, mix in zip(spot.real_moves(), before.mix(), strict=True):
            if mix.any():
                [(line, _)] = _readings(spot, Step(spot.node.kind, move), coins)
                found[move].append(Branch(line, coins, reach * mix))
    return found


def my_moves(spot: Spot) -> Iterator[int]:
    """Every legal betting move."""
    node, money, _ = spot
    if node.wagers:
        yield FOLD
    yield CALL
    if node.wagers < MAX_WAGERS:
        yield from range(max(1, money.to_call), money.most + 1)


def last_round(payoffs: Payoffs, me: int, branches: list[Branch]) -> Array:
    """The value of the best play from here, in a round with no draw to come."""
    spot = branches[0].line.spot
    node, money, _ = spot
    value: Array
    if not node.children:
        reach = sum((branch.reach for branch in branches[1:]), branches[0].reach)
        if node.kind is Kind.SHOWDOWN:
            value = payoffs.edge(reach) * money.level
        else:
            lost = money.level - money.to_call
            value = payoffs.met(reach) * (-lost if node.player == me else lost)
    elif node.player == me:
        steps = [Step(Kind.BET, move) for move in my_moves(spot)]
        value, *others = (last_round(payoffs, me, after_mine(branches, step)) for step in steps)
        for other in others:
            value = np.maximum(value, other)
    else:
        first, *rest = (last_round(payoffs, me, some) for some in after_theirs(branches).values())
        value = sum(rest, first)
    return value


class Plan:
    """The first round from one position, with what each grade is worth after each ending."""

    def __init__(self, me: int, branches: list[Branch]) -> None:
        spot = branches[0].line.spot
        self.mine = spot.node.player == me
        self.after: dict[int, Plan] = {}
        self.made: Array | None = None  # [my count, their count if I will see it, grade]
        self.settled = 0.0
        if spot.node.kind is Kind.DRAW:
            self.made = _through_draws(me, branches)
        elif spot.node.kind is Kind.FOLDED:
            self.settled = float(last_round(tables.buckets(), me, branches)[0])
        elif self.mine:
            for move in my_moves(spot):
                self.after[move] = Plan(me, after_mine(branches, Step(Kind.BET, move)))
        else:
            self.after = {move: Plan(me, some) for move, some in after_theirs(branches).items()}

    def value(self, counts: list[int], draws: Array) -> Array:
        """For each hand, given its ways to draw: their sizes, and [way, grade, hand] odds."""
        value: Array
        if self.made is not None:
            value = (self.made[counts] @ draws).max(axis=0).sum(axis=0)
        elif self.after:
            values = np.array([plan.value(counts, draws) for plan in self.after.values()])
            value = values.max(axis=0) if self.mine else values.sum(axis=0)
        else:
            value = np.full(draws.shape[-1], self.settled, np.float32)
        return value


def _through_draws(me: int, branches: list[Branch]) -> Array:
    deal = tables.buckets()
    drawn = []
    for line, coins, reach in branches:
        first = line.spot.node
        [second] = first.children
        theirs = first if me else second
        onward = Line([], Spot(second.children[0], line.spot.money))
        drawn.append(Branch(onward, coins, cfr.onward(deal, theirs, theirs.strategy, reach)))
    counts, _, grades = deal.draws.shape
    values = np.broadcast_to(last_round(deal, me, drawn), (counts, counts, grades))
    return values if me else values.sum(axis=0)[:, None]


@cache
def plan(stakes: Stakes, me: int) -> Plan:
    return Plan(me, start(stakes))


def exploitability(stakes: Stakes) -> float:
    """What a best response with every legal size wins a hand, exactly, on bucketed hands."""
    deal = tables.buckets()
    counts, draws = list(range(len(deal.draws))), deal.draws.transpose(0, 2, 1)
    return sum(float(plan(stakes, me).value(counts, draws) @ deal.prior) for me in (0, 1)) / 2
