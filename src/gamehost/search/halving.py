"""Sharing the budget among the seat's own moves, by sequential halving.

In each round, every move that is left is tried in the same imagined games, so that luck cancels
out of their differences. Then the worse half is set aside. A move whose result is settled needs
no more tries, and leaves its place to the best of those.
"""

from math import ceil, log2, sqrt
from statistics import fmean, stdev

from gamehost.core.advice import Hint
from gamehost.core.turns import Turn
from gamehost.search.move_parts import FINALISTS, count_choices, rate_by_parts
from gamehost.search.simulation import Simulation
from gamehost.search.tree import Node
from gamehost.search.wording import Findings

PARTS_SHARE = 0.6  # of the budget, where moves are first rated by their parts
# A playout bot's choice gives way only to a lead of this many times the noise: more while there
# are rounds to come, and more among moves of parts, of which one is sure to have been lucky.
TRUST, EARLY_TRUST, PARTS_TRUST = 0.5, 2.0, 1.0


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
        if value > best.node.value():  # a lead that was taken for luck: the less sure, the lower
            return best.node.value() - self.noise_beside(best) / 2
        return value

    def noise_beside(self, best: "Candidate") -> float:
        """Two standard errors of the gap between them."""
        if self.node.forced and best.node.forced and len(self.gains) > 1:
            return 0
        gaps = [theirs - ours for ours, theirs in zip(self.gains, best.gains, strict=False)]
        spread = stdev(gaps) if len(gaps) > 1 else abs(gaps[0])  # one gap may be all luck
        return 2 * spread / sqrt(len(gaps))


def rank_moves(turn: Turn, budget: int) -> Hint:
    choices = count_choices(turn.legal)
    simulation = Simulation(turn, budget, choices)
    moves = sorted(turn.legal, key=lambda _: turn.random.random())  # so that ties favour no move
    rated: dict[str, float] = {}
    if choices < len(moves):
        rated = rate_by_parts(moves, simulation, int(budget * PARTS_SHARE), turn.random)
        moves = list(rated)[:FINALISTS]
    favourite = simulation.favourite()
    moves.sort(key=lambda move: move != favourite)
    if favourite in rated and favourite not in moves:
        moves.insert(0, favourite)
    candidates = [Candidate(move, turn.seat) for move in moves]
    trust = PARTS_TRUST if rated else TRUST
    best, *others = _halve(candidates, favourite, trust, simulation, budget)
    values = {candidate.move: candidate.value_beside(best) for candidate in (best, *others)}
    top = max(rated.values(), default=0)  # the best move has beaten the one rated highest
    for move, worth in rated.items():
        values.setdefault(move, values[best.move] + worth - top)
    values = dict(sorted(values.items(), key=lambda pair: -pair[1]))
    noises = {other.move: other.noise_beside(best) for other in others}
    findings = Findings(values, noises, simulation.gain_of_a_win(), len(simulation.sides) == 2)
    return Hint(
        list(values.items()),
        "estimated gain on rivals" if len(simulation.sides) > 1 else "estimated gain",
        findings.reason(),
        noise=max(list(noises.values())[:3], default=0.0),
        unit="points",
        against=findings,
    )


def _halve(
    unsure: list[Candidate],
    favourite: str | None,
    trust: float,
    simulation: Simulation,
    budget: int,
) -> list[Candidate]:
    """The moves that were tried: the best, and then those that stayed in longest."""
    settled: list[Candidate] = []
    width, rounds = len(unsure), max(1, ceil(log2(len(unsure))))
    start = simulation.spent
    budget = max(budget, start + 1)
    for number in range(1, rounds + 1):
        while simulation.spent < start + (budget - start) * number / rounds:
            seed = simulation.new_seed()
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
        margin = trust if number == rounds else EARLY_TRUST
        unsure[:width] = _best_first(unsure[:width], favourite, margin)
        width = ceil(width / 2)
    return sorted(unsure[:1] + settled, key=Candidate.merit, reverse=True) + unsure[1:]


def _best_first(
    candidates: list[Candidate], favourite: str | None, trust: float
) -> list[Candidate]:
    """The playout bot's choice goes before each move whose lead on it may well be luck."""
    ranked = sorted(candidates, key=Candidate.merit, reverse=True)
    if own := next((each for each in ranked if each.move == favourite), None):
        ranked.sort(
            key=lambda each: (
                each.node.value() - own.node.value() <= trust * own.noise_beside(each),
                each is not own,
            )
        )
    return ranked


def _is_clear(unsure: list[Candidate], best_settled: Candidate, simulation: Simulation) -> bool:
    if not unsure or simulation.is_unbeatable(best_settled.node):
        return True
    return len(unsure) == 1 and unsure[0].merit() > best_settled.merit()
