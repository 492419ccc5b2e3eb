"""Each player's figures, and the differences between players, from the tallies."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import get_args

import msgspec

from gamehost.arena.plan import Plan
from gamehost.arena.stats.stopping import DEALS_TO_RULE_OUT_UPSETS, StoppingRule
from gamehost.arena.stats.tally import Tally
from gamehost.core.outcome import FaultKind
from gamehost.estimates.intervals import UNSEEN_UPSETS, Interval, pooled_interval, upset_size
from gamehost.estimates.sample import Sample
from gamehost.estimates.student import t95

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


class Difference(msgspec.Struct, omit_defaults=True):
    """By how much one player's score a game is ahead of another's, over the same deals.

    If it is not `real`, a match of `games_needed` games would probably show one of this size.
    """

    ahead: str
    behind: str
    mean: float
    ci95: Interval | None
    real: bool
    games_needed: int | None
    identical: bool = False  # the two scored the same on every deal


def standings(plan: Plan, tallies: Sequence[Tally]) -> list[Standing]:
    places: list[list[tuple[Tally, int]]] = [[] for _ in plan.players]
    for table, tally in zip(plan.tables, tallies, strict=True):
        for index, player in enumerate(table if tally.deals else ()):
            places[player].append((tally, index))
    return [_standing(spec.name, played) for spec, played in zip(plan.players, places, strict=True)]


def differences(plan: Plan, tally: Tally, rule: StoppingRule | None = None) -> list[Difference]:
    """The first two players of a match, and then each against the next in order of mean score.

    Partners are not compared: the second player is the first one who is not on the first's side.
    If the match could stop early, the first two get the interval of its `rule`, which must have
    been given the same deals as `tally`.
    """
    if plan.game.cooperative or not tally.deals:
        return []
    order = sorted(range(tally.size), key=lambda index: -tally.scores[index].total)
    rival = next((index for index in range(tally.size) if tally.have_met(0, index)), None)
    first = list(pairwise(index for index in order if index in (0, rival)))
    rest = [pair for pair in pairwise(order) if tally.have_met(*pair) and pair not in first]
    return [_difference(plan, tally, *pair, rule) for pair in first] + [
        _difference(plan, tally, *pair, None) for pair in rest
    ]


def _standing(name: str, places: list[tuple[Tally, int]]) -> Standing:
    faults = {
        kind: sum(tally.faults[index, kind] for tally, index in places)
        for kind in get_args(FaultKind)
    }
    tallies = [tally for tally, _ in places]
    games = sum(tally.games_each for tally in tallies)
    if not games:
        return Standing(name, None, None, None, faults, 0)
    wins = sum(Fraction(tally.wins[index], tally.whole_win) for tally, index in places)
    strata = [_per_game(tally.scores[index], tally) for tally, index in places]
    mean = float(sum(strata, Sample()).mean)
    ci95 = pooled_interval(strata, _upset(tallies))
    return Standing(name, mean, ci95, float(wins / games), faults, games)


def _difference(
    plan: Plan, tally: Tally, ahead: int, behind: int, rule: StoppingRule | None
) -> Difference:
    sample = _per_game(tally.leads(ahead, behind), tally)
    upset = 2 * _upset([tally])  # one's loss is the other's gain
    if rule:
        ci95 = rule.interval
        if ci95 and behind == 0:
            ci95 = 0 - ci95[1], 0 - ci95[0]  # a plain minus would make -0.0
        fewest = DEALS_TO_RULE_OUT_UPSETS + 1
    else:
        ci95 = pooled_interval([sample], upset)
        fewest = _FEWEST_TO_TELL
    real = ci95 is not None and ci95[0] > 0 and sample.size >= fewest
    games_needed = None
    if ci95 and sample.mean and not real:
        deals = max(_deals_to_tell(sample, upset), 2 * sample.size)
        games_a_deal = tally.games // tally.deals
        games_needed = max(_round_up(deals * games_a_deal), fewest * games_a_deal)
    names = plan.players[ahead].name, plan.players[behind].name
    return Difference(*names, float(sample.mean), ci95, real, games_needed, not sample.squares)


def _deals_to_tell(leads: Sample, upset: float) -> int:
    """To show a lead of this size above its noise or, if it has none, above unseen upsets."""
    if not leads.deviations_squared:
        return ceil(Fraction(UNSEEN_UPSETS * upset) / leads.mean)
    noise = leads.deviations_squared / (leads.size - 1) / leads.mean**2
    return ceil(noise * Fraction((t95(max(leads.size, 30)) + _Z80) ** 2))


def _per_game(totals: Sample, tally: Tally) -> Sample:
    """From the totals of deals to their mean scores a game."""
    return totals * Fraction(tally.deals, tally.games_each)


def _upset(tallies: Sequence[Tally]) -> float:
    """In an upset, a player's games of one deal go from the best score seen to the worst."""
    return upset_size(min(each.lowest for each in tallies), max(each.highest for each in tallies))


def _round_up(number: int) -> int:
    """To two significant figures."""
    unit: int = 10 ** max(len(str(number)) - 2, 0)
    return -(-number // unit) * unit
