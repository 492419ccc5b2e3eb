"""Running sums over the deals of one table.

Every sum is exact, so it is the same in whatever order and batches the deals arrive. Its size
does not depend on their number.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from math import inf, lcm
from operator import add, mul, sub
from typing import TypeAlias

from gamehost.arena.deals import Deal, GameResult
from gamehost.core.outcome import FaultKind, winners, winning_sides
from gamehost.estimates.sample import Exact, Sample, exact

Row: TypeAlias = "array[int]"  # a table of solitaire players has a million pairs
Ranking = dict[int, tuple[int, float]]  # each player's side and rank, low being good


class Tally:
    """Players are numbered by their place in the table's tuple.

    A player earns 2 points for each opponent that it finishes ahead of in a game, and 1 for a tie.
    One player may fill all the seats of a side, and a fault in any of them is then its own.
    """

    def __init__(self, size: int, low_wins: bool = False) -> None:
        self.size = size
        self._low_wins = low_wins
        self.games = 0
        self.games_each = 0  # every player has as many games as any other
        self.scores = [Sample()] * size  # of each player's total over a deal, less any luck
        self.raw_totals: list[Exact] = [0] * size  # with the luck left in
        self.rounds = [0] * size  # such as hands, in each player's games
        self.has_all_rounds = True  # earlier releases did not count them
        self.is_zero_sum = True
        self._leads: dict[tuple[int, int], Sample] = {}  # of the differences between those
        self.lowest, self.highest = inf, -inf  # of the scores in single games
        self.points_against = _square(size)
        self.point_products = _square(size)  # of each two players' totals over a deal
        self.whole_win = lcm(*range(1, size + 1))  # any number of sides can share it evenly
        self.wins = [0] * size
        self.faults: Counter[tuple[int, FaultKind]] = Counter()
        self.decisions = 0
        self.faulted_games = 0
        self.move_limit_games = 0

    @property
    def deals(self) -> int:
        return self.scores[0].size

    def leads(self, ahead: int, behind: int) -> Sample:
        """Of one player's total over a deal less another's, for two who sit in the same games."""
        return self._leads[ahead, behind] if ahead < behind else self._leads[behind, ahead] * -1

    def have_met(self, player: int, other: int) -> bool:
        """Partners never do."""
        return bool(self.points_against[player][other] or self.points_against[other][player])

    def add(self, deals: Sequence[Deal]) -> None:
        if not deals:
            return
        for deal in deals:
            for game in deal:
                self._count_game(game)
        totals = raw = [total_scores(deal, self.size) for deal in deals]
        if deals[0][0].luck:
            raw = [total_scores(deal, self.size, less_luck=False) for deal in deals]
        self._add_totals(totals, _is_alone(deals[0]))
        self.raw_totals = list(map(sum, zip(self.raw_totals, *raw, strict=True)))
        points = list(zip(*map(self._count_points, deals), strict=True))
        for row, column in zip(self.point_products, points, strict=True):
            _add_to(row, (sum(map(mul, column, other)) for other in points))

    def merge(self, other: "Tally") -> None:
        self.games += other.games
        self.games_each += other.games_each
        self.scores = list(map(add, self.scores, other.scores))
        self.raw_totals = list(map(add, self.raw_totals, other.raw_totals))
        self.rounds = list(map(add, self.rounds, other.rounds))
        self.has_all_rounds &= other.has_all_rounds
        self.is_zero_sum &= other.is_zero_sum
        for pair, sample in other._leads.items():
            self._add_leads(pair, sample)
        self.lowest, self.highest = min(self.lowest, other.lowest), max(self.highest, other.highest)
        for row, more in zip(
            self.points_against + self.point_products,
            other.points_against + other.point_products,
            strict=True,
        ):
            _add_to(row, more)
        self.wins = list(map(add, self.wins, other.wins))
        self.faults += other.faults
        self.decisions += other.decisions
        self.faulted_games += other.faulted_games
        self.move_limit_games += other.move_limit_games

    def _count_game(self, game: GameResult) -> None:
        seating, outcome = game.seating, game.outcome
        self.games += 1
        self.games_each += 0 in seating
        self.lowest = min(self.lowest, *outcome.scores)
        self.highest = max(self.highest, *outcome.scores)
        self.is_zero_sum &= not sum(outcome.scores)
        self.has_all_rounds &= game.rounds > 0
        first = winners(outcome)
        beaten = {player for seat, player in enumerate(seating) if seat not in first}
        for player in set(seating):
            self.rounds[player] += game.rounds
            if player not in beaten:
                self.wins[player] += self.whole_win // winning_sides(outcome)
        if any(outcome.faults):
            self.faulted_games += 1
            pairs = zip(seating, outcome.faults, strict=True)
            self.faults.update((player, fault) for player, fault in pairs if fault)
        self.decisions += game.moves
        self.move_limit_games += outcome.reason == "move_limit"

    def _add_totals(self, rows: list[list[Exact]], alone: bool) -> None:
        columns = list(zip(*rows, strict=True))
        self.scores = list(map(add, self.scores, map(Sample.of, columns)))
        for i, j in () if alone else combinations(range(self.size), 2):
            self._add_leads((i, j), Sample.of(map(sub, columns[i], columns[j])))

    def _add_leads(self, pair: tuple[int, int], sample: Sample) -> None:
        self._leads[pair] = self._leads.get(pair, Sample()) + sample

    def _count_points(self, deal: Deal) -> list[int]:
        """Returns each player's total points."""
        totals = [0] * self.size
        alone = _is_alone(deal)
        for ranking in [_rank_by_score(deal, self._low_wins)] if alone else map(_ranking, deal):
            for (player, (side, rank)), (other, (other_side, other_rank)) in permutations(
                ranking.items(), 2
            ):
                if rank <= other_rank and side != other_side:
                    points = 1 + (rank < other_rank)
                    totals[player] += points
                    self.points_against[player][other] += points
        return totals


def total_scores(deal: Deal, players: int, less_luck: bool = True) -> list[Exact]:
    """Each player's total over a deal. In a game, one who fills several seats scores their mean."""
    totals: list[Exact] = [0] * players
    for game in deal:
        scores: Iterable[Exact] = map(exact, game.outcome.scores)
        if less_luck and game.luck:
            scores = map(sub, scores, map(exact, game.luck))
        for player, score in zip(game.seating, scores, strict=True):
            seats = game.seating.count(player)
            totals[player] += score if seats == 1 else Fraction(score, seats)
    return totals


def _is_alone(deal: Deal) -> bool:
    return len(deal[0].seating) == 1


def _ranking(game: GameResult) -> Ranking:
    sides = {seat: team[0] for team in game.outcome.teams or () for seat in team}
    ranking: Ranking = {}
    for seat, (player, rank) in enumerate(zip(game.seating, game.outcome.ranks, strict=True)):
        if player not in ranking or rank > ranking[player][1]:
            ranking[player] = sides.get(seat, seat), rank
    return ranking


def _rank_by_score(deal: Deal, low_wins: bool) -> Ranking:
    """For players who each played the deal alone."""
    sign = 1 if low_wins else -1
    return {
        game.seating[0]: (side, inf if game.outcome.faults[0] else sign * game.outcome.scores[0])
        for side, game in enumerate(deal)
    }


def _square(size: int) -> list[Row]:
    return [array("q", [0]) * size for _ in range(size)]


def _add_to(row: Row, more: Iterable[int]) -> None:
    row[:] = array("q", map(add, row, more))
