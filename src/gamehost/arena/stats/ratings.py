"""Bradley-Terry ratings on the Elo scale, fitted to all the games at once."""

from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from gamehost.arena.plan import Plan
from gamehost.arena.stats.intervals import Interval, t95
from gamehost.arena.stats.tally import Tally

Array = NDArray[np.float64]

_AVERAGE = 1500
_ELO = 400 / log(10)  # rating points for a factor of e in the odds
# A normal prior, with a deviation of 800 points, keeps the rating of an unbeaten player finite.
_PRIOR = (_ELO / 800) ** 2
_MOST_STEPS = 200


def head_to_head(plan: Plan, tallies: Sequence[Tally]) -> Array:
    """How often each player finished ahead of each other, a tie counting a half."""
    ahead = np.zeros((len(plan.players),) * 2)
    for table, tally in zip(plan.tables, tallies, strict=True):
        ahead[np.ix_(table, table)] += np.array(tally.points_against, dtype=float) / 2
    return ahead


def cross_table(ahead: Array) -> list[list[float | None]]:
    """The share of their games in which one finished ahead; None for two who never met."""
    return [
        [won / (won + lost) if won + lost else None for won, lost in zip(*pair, strict=True)]
        for pair in zip(ahead.tolist(), ahead.T.tolist(), strict=True)
    ]


def ratings(plan: Plan, tallies: Sequence[Tally]) -> list[tuple[float, Interval]]:
    """Each player's rating and its 95% interval, in which a deal counts as one sample."""
    ahead = head_to_head(plan, tallies)
    meetings = ahead + ahead.T
    strengths = _fit(ahead, meetings)
    chances = _chances(strengths)
    size = len(strengths)

    # The sandwich estimate: pairs within a deal are not independent, as the model pretends.
    scatter = np.zeros((size, size))
    for table, tally in zip(plan.tables, tallies, strict=True):
        seated = np.ix_(table, table)
        expected = plan.seats * (chances[seated].sum(axis=1) - 0.5)
        cross = np.outer(np.array(tally.points.sums, dtype=float) / 2, expected)
        scatter[seated] += np.array(tally.points.products, dtype=float) / 4 - cross - cross.T
        scatter[seated] += tally.deals * np.outer(expected, expected)
    deals = sum(tally.deals for tally in tallies)
    has_played = meetings.any(axis=1)  # the rest would only lend their doubt to the average
    field = max(int(has_played.sum()), 1)
    freedom = max(deals - (field - 1 if len(plan.tables) > 1 else 1), 1)
    curvature = _curvature(chances, meetings)
    if deals < field:  # too few to measure the scatter: take the model's word for it
        scatter, freedom = curvature, 1000
    else:
        scatter = scatter * deals / freedom + _PRIOR * np.eye(size)
    influence = (np.eye(size) - has_played / field) @ np.linalg.inv(curvature)
    variances = np.diag(influence @ scatter @ influence.T).clip(0)
    centres = (_AVERAGE + _ELO * strengths).tolist()
    margins = (_ELO * t95(freedom) * np.sqrt(variances)).tolist()
    return [
        (round(centre, 1), (round(centre - margin, 1), round(centre + margin, 1)))
        for centre, margin in zip(centres, margins, strict=True)
    ]


def _fit(ahead: Array, meetings: Array) -> Array:
    """Newton's method, in steps short enough not to overshoot."""
    strengths = np.zeros(len(ahead))
    for _ in range(_MOST_STEPS):
        chances = _chances(strengths)
        slope = (ahead - meetings * chances).sum(axis=1) - _PRIOR * strengths
        step = np.linalg.solve(_curvature(chances, meetings), slope)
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


def _curvature(chances: Array, meetings: Array) -> Array:
    weights = meetings * chances * (1 - chances)
    diagonal: Array = np.diag(weights.sum(axis=1) + _PRIOR)
    return diagonal - weights
