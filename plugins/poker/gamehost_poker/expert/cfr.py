"""Discounted CFR+ and exact best response, on arrays that hold every hand at once.

A `reach` is the chance of holding each hand and playing it to a node. The values of a player's
hands are dollars weighted by the opponent's reach.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from gamehost_poker.expert.tree import Array, Kind, Node

# While training, every move is played this often by mistake, so that the strategy also has a
# sensible answer to what a perfect opponent never does.
_TREMBLE = 3e-4
_TINY = 1e-30


class Deal(Protocol):
    """All that the solver knows about the cards."""

    @property
    def prior(self) -> Array:
        """The chance of being dealt each hand."""

    @property
    def draws(self) -> Array:
        """[cards drawn, hand before, hand after]: the chance of each result."""

    def met(self, reach: Array) -> Array:
        """For each hand, how much of the opponent's reach it can meet."""

    def edge(self, reach: Array) -> Array:
        """For each hand, how much of the opponent's reach it beats, less what beats it."""


def strategy_shape(deal: Deal, node: Node) -> tuple[int, ...]:
    counts, before, after = deal.draws.shape
    moves = counts if node.kind is Kind.DRAW else len(node.moves)
    return (moves, *[counts] * node.drawn, after if node.drawn == 2 else before)


def through_draw(draws: Array, by_count: Array) -> Array:
    """Carry [count, ..., hand] across the draw; with `draws` transposed, carry it back."""
    flat = by_count.reshape(len(draws), -1, by_count.shape[-1]) @ draws
    return flat.reshape(*by_count.shape[:-1], -1)


def onward(deal: Deal, node: Node, strategy: Array, reach: Array) -> Array:
    """The reach of the player at `node` after each betting move, or after the draw."""
    moved = strategy * reach
    return through_draw(deal.draws, moved) if node.kind is Kind.DRAW else moved


def draw_values(deal: Deal, after: Array, theirs: Array) -> Array:
    """The value of each draw with each hand, from the values of the hands that it may make."""
    counts, _, hands = deal.draws.shape
    full = np.broadcast_to(after, (counts, *theirs.shape[:-1], hands))
    return through_draw(deal.draws.transpose(0, 2, 1), full)


class _Walk:
    """One player's values over the tree. Subclasses say how each side plays."""

    def __init__(self, deal: Deal, me: int) -> None:
        self.deal = deal
        self.me = me

    def strategy(self, node: Node) -> Array:
        return node.strategy

    def choose(self, node: Node, values: Array) -> Array:
        best: Array = values.max(axis=0)
        return best

    def value(self, node: Node, theirs: Array) -> Array:
        deal = self.deal
        if node.kind is Kind.SHOWDOWN:
            return deal.edge(theirs) * node.paid[0]
        if node.kind is Kind.FOLDED:
            lost = node.paid[node.player]
            return deal.met(theirs) * (-lost if node.player == self.me else lost)
        if node.player != self.me:
            reaches = onward(deal, node, self.strategy(node), theirs)
            total: Array
            if node.kind is Kind.DRAW:
                total = self.value(node.children[0], reaches).sum(axis=0)
            else:
                total = self.value(node.children[0], reaches[0])
                for child, reach in zip(node.children[1:], reaches[1:], strict=True):
                    total = total + self.value(child, reach)
            return total
        if node.kind is Kind.DRAW:
            after = self.value(node.children[0], theirs)
            return self.choose(node, draw_values(deal, after, theirs))
        values = np.empty_like(node.strategy)
        for index, child in enumerate(node.children):
            values[index] = self.value(child, theirs)
        return self.choose(node, values)


@dataclass(slots=True)
class _Tally:
    regret: Array
    played: Array  # the sum of past strategies, weighted by reach


class _Trainer(_Walk):
    """Keeps the current strategy in the nodes, trembling, until `finish`."""

    def __init__(self, deal: Deal, root: Node) -> None:
        super().__init__(deal, 0)
        self.root = root
        self.tallies: dict[Node, _Tally] = {}
        self.discount = self.weight = 0.0
        for node in root.decisions():
            zeros = np.zeros(strategy_shape(deal, node), np.float32)
            self.tallies[node] = _Tally(zeros, zeros.copy())
            node.strategy = _normalised(zeros)

    def iterate(self, number: int) -> None:
        self.discount = number**1.5 / (number**1.5 + 1.5)
        self.weight = float(number) ** 4
        for self.me in (0, 1):
            self.value(self.root, self.deal.prior)

    def value(self, node: Node, theirs: Array) -> Array:
        # The opponent's reach is at hand here, so this is where its average is kept.
        if node.children and node.player != self.me:
            self.tallies[node].played += node.strategy * (theirs * self.weight)
        return super().value(node, theirs)

    def choose(self, node: Node, values: Array) -> Array:
        expected: Array = (node.strategy * values).sum(axis=0)
        regret = self.tallies[node].regret
        regret *= self.discount
        regret += values
        regret -= expected
        np.maximum(regret, _TINY, out=regret)
        np.multiply(regret, (1 - _TREMBLE * len(regret)) / regret.sum(axis=0), out=node.strategy)
        node.strategy += _TREMBLE
        return expected

    def finish(self) -> None:
        for node, tally in self.tallies.items():
            node.strategy = _normalised(np.maximum(_normalised(tally.played) - _TREMBLE, 0))


def _normalised(weights: Array) -> Array:
    padded = weights + np.float32(_TINY)
    shares: Array = padded / padded.sum(axis=0)
    return shares


def solve(deal: Deal, root: Node, iterations: int) -> None:
    """Give every decision under `root` its share of an approximate equilibrium."""
    trainer = _Trainer(deal, root)
    for number in range(1, iterations + 1):
        trainer.iterate(number)
    trainer.finish()


def best_response(deal: Deal, root: Node, player: int) -> float:
    """The most that `player` can win, on average, against the strategy in the tree."""
    return float(deal.prior @ _Walk(deal, player).value(root, deal.prior))


def exploitability(deal: Deal, root: Node) -> float:
    """What a best response wins a hand, playing each position in turn: 0 at an equilibrium."""
    return (best_response(deal, root, 0) + best_response(deal, root, 1)) / 2
