"""Following a real hand through a solved tree, whose sizes and stakes may differ from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gamehost_poker.expert import tables
from gamehost_poker.expert.buckets import MOST_DRAWN
from gamehost_poker.expert.tree import CALL, FOLD, Array, Kind, Node, Stakes
from gamehost_poker.rules import MAX_WAGERS


def pressure(wager: float, pot: float) -> float:
    """How often a bluff of this size must work to break even."""
    return wager / (pot + wager)


class Step(NamedTuple):
    """A real move: FOLD, CALL or the dollars of a wager; or the number of cards drawn."""

    kind: Kind
    move: int


class Money(NamedTuple):
    """The real dollars at a point in a hand."""

    stakes: Stakes
    level: int  # paid by whoever has paid more
    to_call: int = 0

    @property
    def most(self) -> int:
        ante, limit, stack = self.stakes
        return min(limit, ante + stack - self.level)

    @property
    def pressure(self) -> float:
        """Of the wager that is waiting for an answer."""
        return pressure(self.to_call, 2 * (self.level - self.to_call))

    def after(self, move: int) -> "Money":
        return self if move == FOLD else Money(self.stakes, self.level + move, move)

    def real(self, node: Node, move: int) -> int:
        """The legal move that stands for one of the node's: the same share of the pot."""
        if move <= CALL:
            return move
        scaled = move * self.level / max(node.paid)
        if move == node.moves[-1]:
            scaled *= 2  # the tree's most is the real most, unless that is far more
        return min(max(round(scaled), self.to_call, 1), self.most)


class Spot(NamedTuple):
    """A node of the tree, and what is really so at it."""

    node: Node
    money: Money
    seen: tuple[int, ...] = ()  # draws made, latest first

    def strategy(self) -> Array:
        """The equilibrium, [move, draws yet to be seen..., hand]."""
        node = self.node
        strategy = node.strategy
        for count in reversed(self.seen):
            strategy = strategy[..., count, :]
        if node.kind is Kind.BET and node.moves[-1] > CALL and not self.money.most:
            call = node.moves.index(CALL)
            strategy = strategy.copy()
            strategy[call] = strategy[call:].sum(axis=0)
            strategy[call + 1 :] = 0
        return strategy

    def real_moves(self) -> list[int]:
        """The node's moves in order, less any wagers that the real stacks rule out."""
        if self.node.kind is Kind.DRAW:
            return list(range(MOST_DRAWN + 1))
        moves = (move for move in self.node.moves if move <= CALL or self.money.most)
        return [self.money.real(self.node, move) for move in moves]


@dataclass(slots=True)
class Line:
    """The way that a hand has gone: each spot passed, with the index of the move made there."""

    passed: list[tuple[Spot, int]]
    spot: Spot
    # Below 1 when the wager now faced is smaller than any that the tree has.
    fold_scale: float = 1.0

    def mix(self) -> Array:
        """The equilibrium now, [real move, hand], folding less to a wager that risks less."""
        strategy = self.spot.strategy()[: len(self.spot.real_moves())]
        if self.fold_scale < 1:
            strategy = strategy.copy()
            strategy[1] += strategy[0] * (1 - self.fold_scale)
            strategy[0] *= self.fold_scale
        return strategy

    def take(self, step: Step, coin: float) -> None:
        spot = self.spot
        self.fold_scale = 1.0
        if step.kind is Kind.DRAW:
            index = min(step.move, MOST_DRAWN)
            self.spot = Spot(spot.node.children[0], spot.money, (index, *spot.seen))
        else:
            if step.move > CALL:
                index = self._translate(step.move, coin)
            else:
                index = spot.node.moves.index(step.move)
            self.spot = Spot(spot.node.children[index], spot.money.after(step.move), spot.seen)
        self.passed.append((spot, index))

    def _translate(self, wager: int, coin: float) -> int:
        """The pseudo-harmonic mapping: of two neighbouring sizes, the nearer in pressure is the
        likelier, so that the chance of a fold follows the real size on average."""
        node, money, _ = self.spot
        real = pressure(wager, 2 * money.level)
        if wager == money.most < money.stakes.limit:  # all-in, maybe for far less than the tree's
            sizes, pot = list(node.moves), 2 * max(node.paid)
        else:
            sizes, pot = self.spot.real_moves(), 2 * money.level
        rungs = {index: pressure(size, pot) for index, size in enumerate(sizes) if size > CALL}
        low = max((index for index in rungs if rungs[index] <= real), default=None)
        high = min((index for index in rungs if rungs[index] > real), default=None)
        if high is None:
            return max(rungs)
        if low is None:
            self.fold_scale = real / rungs[high]
            return high
        return high if coin < (real - rungs[low]) / (rungs[high] - rungs[low]) else low

    def fits(self) -> bool:
        """Whether the tree allows as much betting from here as the real stacks do."""
        node, money, _ = self.spot
        if not money.most or node.kind in (Kind.DRAW, Kind.FOLDED):
            return True
        if node.kind is Kind.SHOWDOWN:
            return self.passed[-1][0].node.kind is Kind.BET
        return node.moves[-1] > CALL or node.wagers == MAX_WAGERS


def follow(stakes: Stakes, steps: Sequence[Step], coin: float = 0.5) -> Line:
    """The line through the nearest table that fits. `coin`, from 0 to 1, settles odd sizes."""
    if not stakes.stack:  # the real first round is skipped
        steps = [Step(Kind.BET, CALL)] * 2 + list(steps)
    for solved in tables.nearest(stakes):  # the last is too deep not to fit
        line = Line([], Spot(tables.table(solved), Money(stakes, stakes.ante)))
        for step in steps:
            line.take(step, coin)
            if not line.fits():
                break
        else:
            break
    return line
