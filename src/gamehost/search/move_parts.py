"""Choosing among moves that are many because they combine parts, as `pass Qs Ah Kh` does.

A move's gain is taken to be a sum: of its words, of the luck of the imagined game, and a little
of the move itself. So each try tells of every move that shares a word with it.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import cycle, islice
from random import Random

from gamehost.search.simulation import Simulation
from gamehost.search.tree import Node

MANY_MOVES = 32
FINALISTS = 6
ROUNDS = 4
AT_ONCE = 8  # moves tried in one imagined game
SWEEPS = 8
# Each term starts as if it had been worth nothing this often.
DOUBTS = {"game": 0.0, "word": 2.0, "move": 8.0}

Term = tuple[str, Hashable]


def count_choices(legal: Sequence[str]) -> int:
    """How many things there are to learn about: the moves, or their words if those are few."""
    words = len({word for move in legal for word in move.split()})
    return words if len(legal) > max(MANY_MOVES, 3 * words) else len(legal)


def rate_by_parts(
    legal: Sequence[str], simulation: Simulation, budget: int, chance: Random
) -> dict[str, float]:
    """What each move is worth beside the others, best first. Each round tries fewer of them."""
    terms = {move: _terms(move) for move in legal}
    tries: list[tuple[list[Term], float]] = []
    worth = dict.fromkeys(terms, 0.0)
    for number in range(ROUNDS):
        width = round(len(legal) * (FINALISTS / len(legal)) ** (number / ROUNDS))
        moves = cycle(sorted(islice(worth, width), key=lambda _: chance.random()))
        while simulation.spent < budget * (number + 1) / ROUNDS:
            seed = simulation.new_seed()
            for move in islice(moves, AT_ONCE):
                if simulation.spent < budget:
                    gain = simulation.run(Node(simulation.seat), move, seed)
                    tries.append(([("game", seed), *terms[move]], gain))
        weights = _fit(tries)
        worth = {move: sum(weights[term] for term in terms[move]) for move in terms}
        worth = dict(sorted(worth.items(), key=lambda pair: -pair[1]))
    return worth


def _terms(move: str) -> list[Term]:
    words = move.split()  # a second 3 among dice is another part than the first
    return [("word", (w, words[:at].count(w))) for at, w in enumerate(words)] + [("move", move)]


def _fit(tries: Sequence[tuple[list[Term], float]]) -> dict[Term, float]:
    """Ridge regression, by setting each term in turn to what the others leave unexplained."""
    rows: dict[Term, list[int]] = defaultdict(list)
    for row, (terms, _) in enumerate(tries):
        for term in terms:
            rows[term].append(row)
    weights: dict[Term, float] = defaultdict(float)
    left = [gain for _, gain in tries]
    for term in sorted(rows, key=lambda term: DOUBTS[term[0]]) * SWEEPS:
        doubt, own = DOUBTS[term[0]], rows[term]
        change = (sum([left[row] for row in own]) - doubt * weights[term]) / (len(own) + doubt)
        weights[term] += change
        for row in own:
            left[row] -= change
    return weights
