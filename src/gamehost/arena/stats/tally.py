"""Running sums over the deals of one table.

Every sum is exact, so it is the same in whatever order and batches the deals arrive. Its size
does not depend on their number.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import lcm
from operator import add, mul

from gamehost.arena.deals import Deal
from gamehost.arena.stats.intervals import Exact, PowerSums
from gamehost.core.outcome import FaultKind, winners


class Moments:
    """Sums of powers up to the third, for a sample that has one number for each player."""

    def __init__(self, size: int) -> None:
        self.count = 0
        self.sums: list[Exact] = [0] * size
        self.products = _square(size)  # of x[i] * x[j]
        self.triples = _square(size)  # of x[i] * x[i] * x[j]

    def add(self, rows: Sequence[Sequence[Exact]]) -> None:
        self.count += len(rows)
        columns = list(zip(*rows, strict=True))
        for i, column in enumerate(columns):
            self.sums[i] += sum(column)
            for j, other in enumerate(columns):
                products = list(map(mul, column, other))
                self.products[i][j] += sum(products)
                self.triples[i][j] += sum(map(mul, column, products))

    def merge(self, other: "Moments") -> None:
        self.count += other.count
        _add_to(
            [self.sums, *self.products, *self.triples],
            [other.sums, *other.products, *other.triples],
        )

    def of(self, i: int) -> PowerSums:
        return PowerSums(self.count, self.sums[i], self.products[i][i], self.triples[i][i])

    def of_difference(self, i: int, j: int) -> PowerSums:
        products, triples = self.products, self.triples
        return PowerSums(
            self.count,
            self.sums[i] - self.sums[j],
            products[i][i] - 2 * products[i][j] + products[j][j],
            triples[i][i] - 3 * triples[i][j] + 3 * triples[j][i] - triples[j][j],
        )


class Tally:
    """Players are numbered by their place in the table's tuple.

    A player earns 2 points for each opponent that it finishes ahead of in a game, and 1 for a tie.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.scores = Moments(size)  # of each player's total over a deal
        self.points = Moments(size)  # likewise
        self.points_against = _square(size)
        self.whole_win = lcm(*range(1, size + 1))  # any number of winners can share it evenly
        self.wins: list[Exact] = [0] * size
        self.faults: Counter[tuple[int, FaultKind]] = Counter()
        self.decisions = 0
        self.faulted_games = 0
        self.move_limit_games = 0

    @property
    def deals(self) -> int:
        return self.scores.count

    def add(self, deals: Sequence[Deal]) -> None:
        self.scores.add([self._count_games(deal) for deal in deals])
        self.points.add([self._count_points(deal) for deal in deals])

    def merge(self, other: "Tally") -> None:
        self.scores.merge(other.scores)
        self.points.merge(other.points)
        _add_to([self.wins, *self.points_against], [other.wins, *other.points_against])
        self.faults += other.faults
        self.decisions += other.decisions
        self.faulted_games += other.faulted_games
        self.move_limit_games += other.move_limit_games

    def _count_games(self, deal: Deal) -> list[Exact]:
        """Returns each player's total score."""
        totals: list[Exact] = [0] * self.size
        for game in deal:
            seating, outcome = game.seating, game.outcome
            for player, score in zip(seating, outcome.scores, strict=True):
                totals[player] += score if isinstance(score, int) else Fraction(score)
            first = winners(outcome)
            for seat in first:
                self.wins[seating[seat]] += self.whole_win // len(first)
            if any(outcome.faults):
                self.faulted_games += 1
                pairs = zip(seating, outcome.faults, strict=True)
                self.faults.update((player, fault) for player, fault in pairs if fault)
            self.decisions += game.moves
            self.move_limit_games += outcome.reason == "move_limit"
        return totals

    def _count_points(self, deal: Deal) -> list[Exact]:
        """Returns each player's total points."""
        totals: list[Exact] = [0] * self.size
        for ranking in _rankings(deal):
            for (player, rank), (other, other_rank) in product(ranking, ranking):
                if rank <= other_rank and player != other:
                    points = 1 + (rank < other_rank)
                    totals[player] += points
                    self.points_against[player][other] += points
        return totals


def _rankings(deal: Deal) -> list[list[tuple[int, float]]]:
    """Players with their ranks, low being good. Those who played alone are ranked by score."""
    if len(deal[0].seating) > 1:
        return [list(zip(game.seating, game.outcome.ranks, strict=True)) for game in deal]
    return [
        [
            (game.seating[0], float("inf") if game.outcome.faults[0] else -game.outcome.scores[0])
            for game in deal
        ]
    ]


def _square(size: int) -> list[list[Exact]]:
    return [[0] * size for _ in range(size)]


def _add_to(rows: list[list[Exact]], more: list[list[Exact]]) -> None:
    for row, other in zip(rows, more, strict=True):
        row[:] = map(add, row, other)
