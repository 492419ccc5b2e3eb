"""Bradley-Terry ratings on the Elo scale, fitted to all the games at once."""

from collections.abc import Sequence
from functools import cache
from math import log

import numpy as np
from numpy.typing import NDArray

from gamehost.arena.plan import Plan
from gamehost.arena.stats.tally import Tally
from gamehost.estimates.intervals import UNSEEN_UPSETS, Interval, widened_t95
from gamehost.estimates.student import Z95

Array = NDArray[np.float64]

_AVERAGE = 1500
_ELO = 400 / log(10)  # rating points for a factor of e in the odds
# A normal prior, with a deviation of 800 points, keeps the rating of an unbeaten player finite.
_PRIOR = (_ELO / 800) ** 2
_MOST_STEPS = 200
_FEW_SURPRISES = 1.5  # the log of a count of one or two is less sure than its variance says
_MOST_ERRORS = 3  # two are too few where a handful of deals are each won or lost whole
_LEAST_VARIANCE = (UNSEEN_UPSETS / Z95) ** 2  # of a count of wins against one opponent


def head_to_head(plan: Plan, tallies: Sequence[Tally]) -> Array:
    """How often each player finished ahead of each other, a tie counting a half."""
    ahead = np.zeros((len(plan.players),) * 2)
    for table, tally in zip(plan.tables, tallies, strict=True):
        ahead[np.ix_(table, table)] += _wins(tally)
    return ahead


def cross_table(ahead: Array) -> list[list[float | None]]:
    """The share of their games in which one finished ahead; None for two who never met."""
    share = cache(lambda won, lost: won / (won + lost) if won + lost else None)  # one float each
    rows = zip(ahead, ahead.T, strict=True)
    return [list(map(share, won.tolist(), lost.tolist())) for won, lost in rows]


def ratings(plan: Plan, tallies: Sequence[Tally]) -> list[tuple[float, Interval]]:
    """Each player's rating and its 95% interval, in which a deal counts as one sample."""
    ahead = head_to_head(plan, tallies)
    meetings = ahead + ahead.T
    strengths = _fit(ahead, meetings)
    centres = (_AVERAGE + _ELO * strengths).tolist()
    margins = (_ELO * _margins(plan, tallies, _chances(strengths), meetings)).tolist()
    return [
        (round(centre, 1), (round(centre - margin, 1), round(centre + margin, 1)))
        for centre, margin in zip(centres, margins, strict=True)
    ]


def _margins(plan: Plan, tallies: Sequence[Tally], chances: Array, meetings: Array) -> Array:
    """The sandwich estimate, since the pairs within a deal are not independent."""
    own_deals = np.zeros(len(chances), dtype=int)
    for table, tally in zip(plan.tables, tallies, strict=True):
        own_deals[list(table)] += tally.deals
    has_played = own_deals > 0  # the rest would only lend their doubt to the average
    field = max(int(has_played.sum()), 1)
    curvature = _curvature(_weights(chances, meetings))
    influence = (np.eye(len(chances)) - has_played / field) @ np.linalg.inv(curvature)

    def errors(scatter: Array) -> Array:
        deviations: Array = np.sqrt(((influence @ scatter) * influence).sum(axis=1).clip(0))
        return deviations

    sides = max(tally.games_each // max(tally.deals, 1) for tally in tallies)  # a game for each
    least = Z95 * errors(_least_scatter(_weights(chances, meetings), sides))
    deals = sum(tally.deals for tally in tallies)
    freedom = max(deals - (field - 1 if len(plan.tables) > 1 else 1), 1)
    scatter = _scatter(plan, tallies, chances) * deals / freedom
    reach = [widened_t95(max(min(own - 1, freedom), 1)) for own in own_deals.tolist()]
    measured = np.hypot(reach * errors(scatter), Z95 * errors(_PRIOR * np.eye(len(chances))))
    # At worst, all of a player's meetings in a deal go the same way.
    meetings_a_deal = (meetings.sum(axis=1) / own_deals.clip(1)).clip(1).max()
    most = _MOST_ERRORS * errors(curvature) * np.sqrt(meetings_a_deal)
    margins: Array = measured.clip(least, most)
    return margins


def _scatter(plan: Plan, tallies: Sequence[Tally], chances: Array) -> Array:
    """Over the deals, the sum of products of each two players' wins beyond those expected."""
    scatter = np.zeros_like(chances)
    for table, tally in zip(plan.tables, tallies, strict=True):
        if not tally.deals:
            continue
        seated, wins = np.ix_(table, table), _wins(tally)
        expected = ((wins + wins.T) * chances[seated]).sum(axis=1) / tally.deals
        cross = np.outer(wins.sum(axis=1), expected)
        scatter[seated] += np.array(tally.point_products, dtype=float) / 4 - cross - cross.T
        scatter[seated] += tally.deals * np.outer(expected, expected)
    return scatter


def _least_scatter(weights: Array, sides: int) -> Array:
    """Deals that all went alike show no scatter. The model's word then counts, for a few games."""
    surprises = weights.sum(axis=1).clip(1)  # for one who nearly always wins, about its losses
    widened = weights * (1 + _FEW_SURPRISES / np.minimum.outer(surprises, surprises))
    return _curvature(widened.clip(max=_LEAST_VARIANCE * max(sides - 1, 1)))


def _wins(tally: Tally) -> Array:
    wins: Array = np.array(tally.points_against, dtype=float) / 2
    return wins


def _fit(ahead: Array, meetings: Array) -> Array:
    """Newton's method, in steps short enough not to overshoot."""
    strengths = np.zeros(len(ahead))
    for _ in range(_MOST_STEPS):
        chances = _chances(strengths)
        slope = (ahead - meetings * chances).sum(axis=1) - _PRIOR * strengths
        step = np.linalg.solve(_curvature(_weights(chances, meetings)), slope)
        length = np.abs(step).max()
        strengths += step / max(length, 1)
        if length < 1e-7:
            break
    return strengths


def _chances(strengths: Array) -> Array:
    """That each player finishes ahead of each other."""
    leads = np.subtract.outer(strengths, strengths)
    chances: Array = (1 + np.tanh(leads / 2)) / 2
    return chances


def _weights(chances: Array, meetings: Array) -> Array:
    """The variance of each pair's wins, if their games were independent."""
    return meetings * chances * (1 - chances)


def _curvature(weights: Array) -> Array:
    diagonal: Array = np.diag(weights.sum(axis=1) + _PRIOR)
    return diagonal - weights
