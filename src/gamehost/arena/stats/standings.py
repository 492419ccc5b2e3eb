"""Each player's figures, and the differences between players, from the tallies."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import get_args

import msgspec
from msgspec import UNSET, UnsetType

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
    raw_mean: float | UnsetType | None = UNSET  # with the luck left in, if `mean` is without it
    place: int | None = None  # if a ranking was asked for


class Difference(msgspec.Struct, omit_defaults=True):
    """By how much one player's score a game is better than another's, over the same deals.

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
    """Of every player but a common opponent."""
    return [
        _standing(spec.name, played, plan.luck_adjusted)
        for spec, played in zip(plan.players, _places(plan, tallies), strict=False)
    ]


def round_means(plan: Plan, tallies: Sequence[Tally]) -> list[float | None]:
    """Each player's score for one round of the game, such as a hand, where those were counted."""
    return [
        float(Fraction(sum(tally.scores[index].total for tally, index in played), rounds))
        if (rounds := sum(tally.rounds[index] for tally, index in played))
        and all(tally.has_all_rounds for tally, _ in played)
        else None
        for played in _places(plan, tallies)
    ]


def differences(plan: Plan, tally: Tally, rule: StoppingRule | None = None) -> list[Difference]:
    """The first two players of a match, and then each against the next in order of mean score.

    Partners are not compared: the second player is the first one who is not on the first's side.
    If the match could stop early, the first two get the interval of its `rule`, which must have
    been given the same deals as `tally`.
    """
    if not tally.deals or (plan.game.cooperative and not plan.candidates):
        return []

    def are_rivals(one: int, other: int) -> bool:
        return one != other if plan.candidates else tally.have_met(one, other)

    players, sign = range(plan.candidates or tally.size), 1 if plan.low_wins else -1
    order = sorted(players, key=lambda index: sign * tally.scores[index].total)
    rival = next((index for index in players if are_rivals(0, index)), None)
    first = list(pairwise(index for index in order if index in (0, rival)))
    rest = [pair for pair in pairwise(order) if are_rivals(*pair) and pair not in first]
    return [_difference(plan, tally, *pair, rule) for pair in first] + [
        _difference(plan, tally, *pair, None) for pair in rest
    ]


def _places(plan: Plan, tallies: Sequence[Tally]) -> list[list[tuple[Tally, int]]]:
    """For each player, the tallies that have it, and its number in each."""
    places: list[list[tuple[Tally, int]]] = [[] for _ in plan.players]
    for table, tally in zip(plan.tables, tallies, strict=True):
        for index, player in enumerate(table if tally.deals else ()):
            places[player].append((tally, index))
    return places[: plan.candidates or None]


def _standing(name: str, places: list[tuple[Tally, int]], luck_adjusted: bool) -> Standing:
    faults = {
        kind: sum(tally.faults[index, kind] for tally, index in places)
        for kind in get_args(FaultKind)
    }
    tallies = [tally for tally, _ in places]
    games = sum(tally.games_each for tally in tallies)
    if not games:
        return Standing(
            name, None, None, None, faults, 0, raw_mean=None if luck_adjusted else UNSET
        )
    wins = sum(Fraction(tally.wins[index], tally.whole_win) for tally, index in places)
    strata = [_per_game(tally.scores[index], tally) for tally, index in places]
    mean = float(sum(strata, Sample()).mean)
    ci95 = pooled_interval(strata, _upset(tallies))
    raw_total = sum(tally.raw_totals[index] for tally, index in places)
    raw_mean = float(Fraction(raw_total, games)) if luck_adjusted else UNSET
    return Standing(name, mean, ci95, float(wins / games), faults, games, raw_mean=raw_mean)


def _difference(
    plan: Plan, tally: Tally, ahead: int, behind: int, rule: StoppingRule | None
) -> Difference:
    higher, lower = (behind, ahead) if plan.low_wins else (ahead, behind)
    sample = _per_game(tally.leads(higher, lower), tally)
    upset = 2 * _upset([tally])  # one's loss is the other's gain
    if rule:
        ci95 = rule.interval
        if ci95 and lower == 0:
            ci95 = 0 - ci95[1], 0 - ci95[0]  # a plain minus would make -0.0
        fewest = DEALS_TO_RULE_OUT_UPSETS + 1
    else:
        ci95 = pooled_interval([sample], upset)
        fewest = _FEWEST_TO_TELL
    real = ci95 is not None and ci95[0] > 0 and sample.size >= fewest
    games_needed = None
    if ci95 and sample.mean and not real:
        deals = max(_deals_to_tell(sample, upset), 2 * sample.size)
        games_a_deal = tally.games_each // tally.deals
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
