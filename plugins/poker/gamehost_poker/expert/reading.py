"""One player's base strategy at real sizes and stacks, read from a table that is only near them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from gamehost_poker.expert import tables
from gamehost_poker.expert.betting import CALL, FOLD, Kind, Spot, Stakes, after, start
from gamehost_poker.expert.buckets import COUNTS, MOST_DRAWN
from gamehost_poker.expert.deal import deal
from gamehost_poker.expert.tree import Array, Node, unpacked

Pick = Callable[[Sequence[tuple[Any, float]]], Any]  # one of some ways, given their chances

_SAME_PRESSURE = 0.002
_FAR_MORE = 2  # the table's largest wager stands for the real most, up to this many times itself
_LEFTOVER_BETS = 0.3  # the share of its hands that bets for value what the table has no chips for


class Reading:
    """The real spot, and the node that stands for it: None once the table's chips have run out.

    Searches pass the same way again and again, so the latest steps between readings are kept.
    """

    __slots__ = ("_moves", "is_bracketed", "node", "risked", "seen", "spot")

    def __init__(
        self,
        spot: Spot,
        node: Node | None,
        seen: tuple[int, ...] = (),
        is_bracketed: bool = False,
        risked: int = 0,
    ) -> None:
        self.spot = spot
        self.node = node
        self.seen = seen  # draws made, latest first; any others are axes of the arrays
        self.is_bracketed = is_bracketed  # the wager now faced lay between two of the table's sizes
        self.risked = risked  # what that wager cost its maker, with any call in it
        self._moves: tuple[int, ...] = ()

    @lru_cache(maxsize=1 << 14)  # noqa: B019 (keeping readings alive is the point)
    def splits(self, move: int) -> list[tuple["Reading", float]]:
        """The ways to read a move, the likeliest first. A draw's count is left as an axis."""
        spot, node = self.spot, self.node
        later, risked = after(spot, move), spot.to_call + move
        if node is None or not (ways := _translated(spot, node, move)):
            return [(Reading(later, None, self.seen, risked=risked), 1.0)]
        return [
            (Reading(later, node.children[index], self.seen, len(ways) > 1, risked), chance)
            for index, chance in ways
        ]

    def after(self, move: int) -> "Reading":
        """The likeliest of `splits`."""
        return self.splits(move)[0][0]

    @lru_cache(maxsize=1 << 12)  # noqa: B019
    def drew(self, count: int) -> "Reading":
        """After a draw whose count is known."""
        later = self.after(0)
        return Reading(later.spot, later.node, (min(count, MOST_DRAWN), *self.seen))

    def moves(self) -> tuple[int, ...]:
        """The real moves that the base strategy chooses among, in order."""
        if not self._moves:
            spot, node = self.spot, self.node
            if spot.kind is Kind.DRAW:
                self._moves = tuple(range(COUNTS))
            elif node and node.moves:
                self._moves = _real_moves(spot, node.spot, node.moves)[0]
            else:
                self._moves = _few(spot)
        return self._moves

    def strategy(self, reach: Array) -> Array:
        """[move, draws not yet seen..., hand], for an owner who has come here with `reach`."""
        spot, node, seen = self.spot, self.node, self.seen
        if spot.kind is Kind.DRAW and (node is None or not spot.room):
            # With no betting to come, there is no use in a draw that disguises the hand.
            return deal().plain_draws.reshape(COUNTS, *[1] * (spot.drawn - len(seen)), -1)
        if node is None or not node.moves:
            return _leftover(spot, reach)
        strategy = unpacked(node)
        for count in reversed(seen):
            strategy = strategy[..., count, :]
        if spot.kind is Kind.DRAW:
            return strategy
        moves, merge = _real_moves(spot, node.spot, node.moves)
        if merge is not None:
            merged = merge @ strategy.reshape(len(strategy), -1)
            strategy = merged.reshape(-1, *strategy.shape[1:])
        is_off = not self.is_bracketed and abs(spot.pressure - node.spot.pressure) > _SAME_PRESSURE
        if is_off and moves[0] == FOLD:
            return _repriced(strategy, reach, spot.pressure, node.spot.pressure)
        return strategy


_opening = lru_cache(maxsize=256)(Reading)


def openings(stakes: Stakes, owner: int) -> list[tuple[Reading, float]]:
    """The ways to read a new hand, with their chances."""
    if not stakes.stack:
        return [(Reading(start(stakes), None), 1.0)]
    return [
        (Reading(start(stakes), tables.table(solved, owner)), chance)
        for solved, chance in tables.around(stakes)
    ]


def likeliest(ways: Sequence[tuple[Any, float]]) -> Any:
    return max(ways, key=lambda way: way[1])[0]


def follow(
    stakes: Stakes, owner: int, moves: Sequence[int], pick: Pick = likeliest
) -> list[Reading]:
    """The reading before each move, and after the last. `pick` settles what lies between."""
    node = tables.table(pick(tables.around(stakes)), owner) if stakes.stack else None
    line = [_opening(start(stakes), node)]
    for move in moves:
        now = line[-1]
        line.append(now.drew(move) if now.spot.kind is Kind.DRAW else pick(now.splits(move)))
    return line


def nearest(moves: Sequence[int], move: int) -> int:
    """The index of the move that is most like this one. A wager is taken for a wager if it can."""
    if move in moves:
        return moves.index(move)
    return min(range(len(moves)), key=lambda i: (move > CALL >= moves[i], abs(moves[i] - move)))


def _translated(spot: Spot, node: Node, move: int) -> list[tuple[int, float]]:
    """The indexes of the table's moves that stand for a real one, the likeliest first.

    Between two sizes this is the pseudo-harmonic mapping: the nearer in pressure is the likelier,
    so that on average the chance of a fold follows what the wager risks.
    """
    solved, moves = node.spot, node.moves
    if spot.kind is Kind.DRAW:
        return [(0, 1.0)]
    if move <= CALL:
        return [(moves.index(move), 1.0)] if move in moves else []
    wagers = [index for index, size in enumerate(moves) if size > CALL]
    if not wagers:
        return []
    if len(wagers) == 1:
        return [(wagers[0], 1.0)]
    if spot.player == node.layout.owner:
        return [(min(wagers[::-1], key=lambda i: abs(_real(spot, solved, moves[i]) - move)), 1.0)]
    if move < spot.room and moves[-1] == solved.room:
        wagers.pop()  # read as all-in, it would leave real chips that the table cannot play
    real = after(spot, move).pressure
    ways = tables.between(wagers, lambda index: after(solved, moves[index]).pressure, real)
    return sorted(ways, key=lambda way: -way[1])


def _real(spot: Spot, solved: Spot, size: int) -> int:
    """The legal wager that stands for one of the table's: the same share of the pot."""
    scaled = size * spot.level / solved.level
    if size == solved.most:
        scaled *= _FAR_MORE
    return min(max(round(scaled), spot.least), spot.most)


def _passive(spot: Spot) -> tuple[int, ...]:
    return (CALL,) if spot.is_cheap else (FOLD, CALL)


@lru_cache(maxsize=1 << 14)
def _real_moves(
    spot: Spot, solved: Spot, solved_moves: tuple[int, ...]
) -> tuple[tuple[int, ...], Array | None]:
    """The real moves, and [real move, table's move] to merge them by, unless they pair off."""
    passive = _passive(spot)
    real = [_real(spot, solved, m) if m > CALL else max(m, passive[0]) for m in solved_moves]
    moves = sorted({*passive, *real})
    return tuple(moves), None if moves == real else np.equal.outer(moves, real).astype(np.float32)


def weakest(weights: Array, mass: Array) -> Array:
    """The share of each hand's weight that lies in the weakest `mass` of them all."""
    share: Array = (mass - weights.cumsum(axis=-1)) / (weights + np.float32(1e-12)) + 1
    return np.minimum(np.maximum(share, 0, out=share), 1, out=share)


def _repriced(strategy: Array, reach: Array, pressure: float, solved: float) -> Array:
    """Move the line between folding and calling, so that folds follow the real pressure."""
    strategy = strategy.copy()
    folds = strategy[0] * reach
    folded = folds.sum(axis=-1, keepdims=True)
    played_on = reach.sum(axis=-1, keepdims=True) - folded
    change = np.minimum(folded / solved, played_on / (1 - solved)) * (pressure - solved)
    if pressure < solved:
        moved = strategy[0] * (weakest(folds, folded + change) - 1)
    else:
        moved = strategy[1] * weakest(strategy[1] * reach, change)
    strategy[0] += moved
    strategy[1] -= moved
    return strategy


def _few(spot: Spot) -> tuple[int, ...]:
    """The moves of `_leftover`."""
    return (CALL, spot.most) if spot.most and not spot.to_call else _passive(spot)


def _leftover(spot: Spot, reach: Array) -> Array:
    """For chips that the table lacks: bet the best hands, and fold the worst as the price asks."""
    total = reach.sum(axis=-1, keepdims=True)
    if len(_few(spot)) == 1:
        return np.ones((1, *reach.shape), np.float32)
    if spot.to_call:
        passive = weakest(reach, total * spot.pressure)
    else:
        bluffs = _LEFTOVER_BETS * after(spot, spot.most).pressure / 2
        passive = weakest(reach, total * (1 - _LEFTOVER_BETS)) - weakest(reach, total * bluffs)
    return np.stack([passive, 1 - passive])
