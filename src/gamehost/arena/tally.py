"""Running sums over the deals of one table.

Every sum is exact, so it is the same in whatever order and batches the deals arrive. Its size
does not depend on their number.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import lcm
from operator import mul

from gamehost.arena.deals import Deal
from gamehost.core.outcome import FaultKind, winners

Exact = int | Fraction


class Moments:
    """Sums and sums of products, for a sample that has one number for each player."""

    def __init__(self, size: int) -> None:
        self.count = 0
        self.sums: list[Exact] = [0] * size
        self.products: list[list[Exact]] = [[0] * size for _ in range(size)]

    def add(self, rows: Sequence[Sequence[Exact]]) -> None:
        self.count += len(rows)
        columns = list(zip(*rows, strict=True))
        for i, column in enumerate(columns):
            self.sums[i] += sum(column)
            for j, other in enumerate(columns):
                self.products[i][j] += sum(map(mul, column, other))

    def merge(self, other: "Moments") -> None:
        self.count += other.count
        _add_to(self.sums, other.sums)
        for mine, theirs in zip(self.products, other.products, strict=True):
            _add_to(mine, theirs)

    def scatter(self, i: int, j: int) -> Fraction:
        """The sum of the products of two players' deviations from their means."""
        return self.products[i][j] - Fraction(self.sums[i] * self.sums[j], self.count)


class Tally:
    """Players are numbered by their place in the table's tuple.

    A player earns 2 points for each opponent that it finishes ahead of in a game, and 1 for a tie.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.scores = Moments(size)  # of each player's total over a deal
        self.points = Moments(size)  # likewise
        self.points_against: list[list[Exact]] = [[0] * size for _ in range(size)]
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
        for mine, theirs in zip(self.points_against, other.points_against, strict=True):
            _add_to(mine, theirs)
        _add_to(self.wins, other.wins)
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


def _add_to(sums: list[Exact], more: Sequence[Exact]) -> None:
    for index, value in enumerate(more):
        sums[index] += value
