"""What each move is worth, in real dollars, against the opponent as modelled."""

import numpy as np

from gamehost_poker.expert import cfr, tables
from gamehost_poker.expert.line import Line, Spot
from gamehost_poker.expert.opponent import Opponent
from gamehost_poker.expert.tree import CALL, Array, Kind

# A wager of the opponent's that is less likely than this, from where the search began, is taken
# for a call.
_REMOTE = 0.001
_REMOTE_IF_QUICK = 0.01


class Search:
    """Looks from a decision to the end of the hand, choosing the best later moves.

    In a `quick` search those later wagers are always the most.
    """

    def __init__(self, line: Line, opponent: Opponent, *, quick: bool) -> None:
        self._deal = tables.buckets()
        self._spot = line.spot
        self._me = line.spot.node.player
        self._opponent = opponent
        self._theirs = opponent.holdings(line, 1 - self._me)
        self._quick = quick

    def values(self) -> Array:
        """[real move, hand]: the net result of the whole hand."""
        spot, theirs = self._spot, self._theirs
        if spot.node.kind is Kind.DRAW:
            return cfr.draw_values(self._deal, self.after_draw(), theirs)
        values = np.empty((len(spot.real_moves()), len(theirs)), np.float32)
        for index in range(len(values)):
            values[index] = self._value(_after(spot, index), theirs, 1.0)
        return values

    def after_draw(self) -> Array:
        """At a draw, [count, grade]: the net result with the hand that the draw makes."""
        counts, _, grades = self._deal.draws.shape
        after = self._value(_after(self._spot, 0), self._theirs, 1.0)
        return np.broadcast_to(after, (counts, grades))

    def _value(self, spot: Spot, theirs: Array, chance: float) -> Array:
        node, money, _ = spot
        if node.kind is Kind.SHOWDOWN:
            return self._deal.edge(theirs) * money.level
        if node.kind is Kind.FOLDED:
            lost = money.level - money.to_call
            return self._deal.met(theirs) * (-lost if node.player == self._me else lost)
        if node.player != self._me:
            return self._their_turn(spot, theirs, chance)
        if node.kind is Kind.DRAW:
            after = self._value(_after(spot, 0), theirs, chance)
            return np.asarray(cfr.draw_values(self._deal, after, theirs).max(axis=0))
        call = node.moves.index(CALL)
        wagers = range(call + 1, len(node.moves) if money.most else 0)
        best = self._value(_after(spot, call), theirs, chance)
        for index in [*range(call), *(wagers[-1:] if self._quick else wagers)]:
            best = np.maximum(best, self._value(_after(spot, index), theirs, chance))
        return best

    def _their_turn(self, spot: Spot, theirs: Array, chance: float) -> Array:
        reaches = cfr.onward(self._deal, spot.node, self._opponent.strategy(spot), theirs)
        if spot.node.kind is Kind.DRAW:
            return np.asarray(self._value(_after(spot, 0), reaches, chance).sum(axis=0))
        masses = reaches.reshape(len(reaches), -1).sum(axis=1).tolist()
        scale = chance / (sum(masses) or 1)
        chances = [mass * scale for mass in masses]
        call = spot.node.moves.index(CALL)
        for index in range(call + 1, len(chances)):
            if chances[index] < (_REMOTE_IF_QUICK if self._quick else _REMOTE):
                reaches[call] += reaches[index]
                chances[call] += chances[index]
                chances[index] = 0
        total = self._value(_after(spot, call), reaches[call], chances[call])
        for index, reach in enumerate(reaches):
            if index != call and chances[index]:
                total = total + self._value(_after(spot, index), reach, chances[index])
        return total


def _after(spot: Spot, index: int) -> Spot:
    """A draw made inside the search stays an axis of the arrays, so it is not `seen`."""
    node, money, seen = spot
    if node.kind is Kind.BET:
        money = money.after(money.real(node, node.moves[index]))
    return Spot(node.children[index], money, seen)
