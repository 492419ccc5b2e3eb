"""Each player's figures, and the differences between players, from the tallies."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import get_args

import msgspec

from gamehost.arena.plan import Plan
from gamehost.arena.stats.intervals import Interval, margins, t95
from gamehost.arena.stats.tally import Tally
from gamehost.core.outcome import FaultKind

_Z80 = 0.8416212335729143  # to see a true difference four times in five
_FEWEST_TO_TELL = 6  # fewer deals fall all one way by luck more than one time in twenty


class Standing(msgspec.Struct, omit_defaults=True):
    """A player who has played no game has no figures. Only a tournament gives ratings."""

    name: str
    mean: float | None
    ci95: Interval | None
    win_rate: float | None
    faults: dict[FaultKind, int]
    games: int
    rating: float | None = None
    rating_ci95: Interval | None = None


class Difference(msgspec.Struct):
    """By how much one player's score a game is ahead of another's, over the same deals.

    If it is not `real`, a match of `games_needed` games would probably show one of this size.
    """

    ahead: str
    behind: str
    mean: float
    ci95: Interval | None
    real: bool
    games_needed: int | None


def standings(plan: Plan, tallies: Sequence[Tally]) -> list[Standing]:
    places: list[list[tuple[Tally, int]]] = [[] for _ in plan.players]
    for table, tally in zip(plan.tables, tallies, strict=True):
        for index, player in enumerate(table if tally.deals else ()):
            places[player].append((tally, index))
    return [
        _standing(spec.name, played, plan.seats)
        for spec, played in zip(plan.players, places, strict=True)
    ]


def differences(plan: Plan, tally: Tally) -> list[Difference]:
    """The first two players of a match, and then each against the next in order of mean score."""
    if plan.game.cooperative or not tally.deals:
        return []
    order = sorted(range(tally.size), key=lambda index: -tally.scores.sums[index])
    pairs = [*pairwise(index for index in order if index < 2), *pairwise(order)]
    return [_difference(plan, tally, ahead, behind) for ahead, behind in dict.fromkeys(pairs)]


def _standing(name: str, places: list[tuple[Tally, int]], seats: int) -> Standing:
    faults = {
        kind: sum(tally.faults[index, kind] for tally, index in places)
        for kind in get_args(FaultKind)
    }
    games = seats * sum(tally.deals for tally, _ in places)
    if not games:
        return Standing(name, None, None, None, faults, 0)
    total = sum(tally.scores.sums[index] for tally, index in places)
    wins = sum(Fraction(tally.wins[index], tally.whole_win) for tally, index in places)
    # In an upset, it does in one game as the table's worst or best player does on average.
    worst = sum(min(tally.scores.sums) for tally, _ in places)
    best = sum(max(tally.scores.sums) for tally, _ in places)
    upset = float((total - worst) / games), float((best - total) / games)
    reach = margins([tally.scores.of(index) for tally, index in places], upset)
    mean = float(total / games)
    return Standing(name, mean, _around(mean, reach, seats), float(wins / games), faults, games)


def _difference(plan: Plan, tally: Tally, ahead: int, behind: int) -> Difference:
    sample = tally.scores.of_difference(ahead, behind)
    mean = float(sample.mean / plan.seats)
    # In an upset, the two change places in one game.
    ci95 = _around(mean, margins([sample], (2 * mean, 0)), plan.seats)
    spread = sample.deviations_squared
    real = ci95 is not None and ci95[0] > 0 and sample.size >= _FEWEST_TO_TELL
    games_needed = None
    if ci95 and mean and not real:
        noise = spread / (sample.size - 1) / sample.mean**2
        deals = ceil(noise * Fraction((t95(max(sample.size, 30)) + _Z80) ** 2))
        games_needed = _round_up(max(deals, 2 * sample.size, _FEWEST_TO_TELL) * plan.seats)
    names = plan.players[ahead].name, plan.players[behind].name
    return Difference(*names, mean, ci95, real, games_needed)


def _around(mean: float, reach: Interval | None, seats: int) -> Interval | None:
    """`reach` is for a deal's total, and the interval for one game's score."""
    return reach and (mean - reach[0] / seats, mean + reach[1] / seats)


def _round_up(number: int) -> int:
    """To two significant figures."""
    unit: int = 10 ** max(len(str(number)) - 2, 0)
    return -(-number // unit) * unit
