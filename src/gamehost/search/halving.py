"""Sharing the budget among the seat's own moves, by sequential halving.

In each round, every move that is left is tried in the same imagined games, so that luck cancels
out of their differences. Then the worse half is set aside. A move whose result is settled needs
no more tries, and leaves its place to the best of those.
"""

from math import ceil, log2, sqrt
from statistics import fmean, stdev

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
        return self.node.value(), self.node.total / self.node.visits

    def value_beside(self, best: "Candidate") -> float:
        """Its value, allowing for the luck of the imagined games in which only `best` was tried."""
        value = self.node.value()
        if not (self.node.forced or best.node.forced):
            value += fmean(best.gains) - fmean(best.gains[: len(self.gains)])
        return min(value, best.node.value())

    def noise_beside(self, best: "Candidate") -> float:
        """Two standard errors of the gap between them."""
        if self.node.forced and best.node.forced and len(self.gains) > 1:
            return 0
        gaps = [theirs - ours for ours, theirs in zip(self.gains, best.gains, strict=False)]
        spread = stdev(gaps) if len(gaps) > 1 else abs(gaps[0])  # one gap may be all luck
        return 2 * spread / sqrt(len(gaps))


def rank_moves(turn: Turn, budget: int) -> Hint:
    simulation = Simulation(turn, budget)
    best, *others = _halve(turn, simulation, budget)
    valued = [(candidate.move, candidate.value_beside(best)) for candidate in (best, *others)]
    return Hint(
        sorted(valued, key=lambda pair: -pair[1]),
        "estimated gain on rivals" if len(simulation.sides) > 1 else "estimated gain",
        noise=max((other.noise_beside(best) for other in others[:3]), default=0.0),
    )


def _halve(turn: Turn, simulation: Simulation, budget: int) -> list[Candidate]:
    """The moves that were tried: the best, and then those that stayed in longest."""
    unsure = [Candidate(move, turn.seat) for move in turn.legal]
    unsure.sort(key=lambda _: turn.random.random())  # so that ties favour no move
    settled: list[Candidate] = []
    width, rounds = len(unsure), max(1, ceil(log2(len(unsure))))
    for number in range(1, rounds + 1):
        while simulation.spent < budget * number / rounds:
            seed = int(turn.random.random() * 2**53)
            for candidate in unsure[:width]:
                if not candidate.gains and simulation.spent >= budget:
                    unsure.remove(candidate)
                    continue
                candidate.gains.append(simulation.run(candidate.node, candidate.move, seed))
                if simulation.is_settled(candidate.node):
                    unsure.remove(candidate)
                    settled.append(candidate)
            if settled and _is_clear(unsure, max(settled, key=Candidate.merit), simulation):
                break
        unsure[:width] = sorted(unsure[:width], key=Candidate.merit, reverse=True)
        width = ceil(width / 2)
    return sorted(unsure[:1] + settled, key=Candidate.merit, reverse=True) + unsure[1:]


def _is_clear(unsure: list[Candidate], best_settled: Candidate, simulation: Simulation) -> bool:
    if not unsure or simulation.is_unbeatable(best_settled.node):
        return True
    return len(unsure) == 1 and unsure[0].merit() > best_settled.merit()
