"""Each player's figures, from the tallies of its tables."""

from collections.abc import Sequence
from fractions import Fraction
from typing import get_args

import msgspec

from gamehost.arena.intervals import Interval, t_interval
from gamehost.arena.plan import Plan
from gamehost.arena.tally import Tally
from gamehost.core.outcome import FaultKind


class Standing(msgspec.Struct):
    """A player who has played no game yet has no figures."""

    name: str
    mean: float | None
    ci95: Interval | None
    win_rate: float | None
    faults: dict[FaultKind, int]
    games: int


def standings(plan: Plan, tallies: Sequence[Tally]) -> list[Standing]:
    places: list[list[tuple[Tally, int]]] = [[] for _ in plan.players]
    for table, tally in zip(plan.tables, tallies, strict=True):
        for index, player in enumerate(table if tally.deals else ()):
            places[player].append((tally, index))
    return [
        _standing(spec.name, played, plan.seats)
        for spec, played in zip(plan.players, places, strict=True)
    ]


def _standing(name: str, places: list[tuple[Tally, int]], seats: int) -> Standing:
    faults = {
        kind: sum(tally.faults[index, kind] for tally, index in places)
        for kind in get_args(FaultKind)
    }
    deals = sum(tally.deals for tally, _ in places)
    games = deals * seats
    if not games:
        return Standing(name, None, None, None, faults, 0)
    total = sum(tally.scores.sums[index] for tally, index in places)
    wins = sum(Fraction(tally.wins[index], tally.whole_win) for tally, index in places)
    mean, ci95 = float(total / games), None
    if deals > 1:
        scatter = sum(tally.scores.scatter(index, index) for tally, index in places)
        ci95 = t_interval(mean, float(scatter / (deals - 1) / seats**2), deals, deals - 1)
    return Standing(name, mean, ci95, float(wins / games), faults, games)
