"""Sharing the budget among the seat's own moves, by sequential halving.

In each round, every move that is left is tried in the same imagined games, so that luck cancels
out of their differences. Then the worse half is dropped.
"""

from math import ceil, log2, sqrt
from statistics import stdev

from gamehost.core.turns import Hint, Turn
from gamehost.search.simulation import Simulation
from gamehost.search.tree import Node


class Candidate:
    """One of the seat's moves, with its gain in each imagined game so far."""

    def __init__(self, move: str, seat: int) -> None:
        self.move = move
        self.node = Node(seat)
        self.gains: list[float] = []

    def merit(self) -> tuple[float, float]:
        """Of moves that force the same result, the mean favours a quick win and a slow loss."""
        return self.node.value(), self.node.total


def rank_moves(turn: Turn, budget: int) -> Hint:
    simulation = Simulation(turn, budget)
    left = [Candidate(move, turn.seat) for move in turn.legal]
    left.sort(key=lambda _: turn.random.random())  # so that ties favour no move
    rounds = max(1, ceil(log2(len(left))))
    behind: list[tuple[Candidate, float]] = []  # each dropped move, and by how much it trailed
    for number in range(1, rounds + 1):
        while simulation.spent < budget * number / rounds:
            seed = int(turn.random.random() * 2**53)
            for candidate in left:
                if candidate.gains or simulation.spent < budget:
                    candidate.gains.append(simulation.run(candidate.node, candidate.move, seed))
        left = sorted((c for c in left if c.gains), key=Candidate.merit, reverse=True)
        keep = ceil(len(left) / 2)
        lead = left[0].node.value()
        behind[:0] = [(candidate, lead - candidate.node.value()) for candidate in left[keep:]]
        del left[keep:]

    best = left[0]
    value = best.node.value()
    moves = [(best.move, value), *((other.move, value - gap) for other, gap in behind)]
    moves.sort(key=lambda pair: -pair[1])
    measure = "estimated gain on rivals" if len(simulation.sides) > 1 else "estimated gain"
    noise = max((_noise(best, other) for other, _ in behind[:3]), default=0.0)
    return Hint(moves, measure, noise=noise)


def _noise(best: Candidate, other: Candidate) -> float:
    """Two standard errors of the gap between them."""
    if best.node.forced and other.node.forced:
        return 0
    gaps = [ours - theirs for ours, theirs in zip(best.gains, other.gains, strict=False)]
    if len(gaps) == 1:  # then all of the gap may be luck
        return 2 * abs(gaps[0])
    return 2 * stdev(gaps) / sqrt(len(gaps))
