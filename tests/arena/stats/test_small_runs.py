"""Intervals from very few deals, and from deals that all went alike."""

from itertools import product
from math import log10, prod

import pytest
from made_up_deals import duel, plan_for, tally_of

from gamehost.arena.stats.ratings import ratings
from gamehost.arena.stats.standings import differences, standings
from support.arena import result


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


def test_four_random_players_may_be_equal():
    options = ("-o", "hands=4", "-o", "max_swaps=2")
    report = result("match", "commerce", *["random"] * 4, "--games", 8, "--seed", 0, *options)
    assert all(holds(player["ci95"], 1) for player in report["players"])
    assert all(holds(difference["ci95"], 0) for difference in report["differences"])


def test_deals_that_the_cards_decided_do_not_show_equal_players():
    options = ("-o", "ante=1", "-o", "limit=100", "-o", "bankroll=7", "-o", "hands=12")
    report = result("match", "poker", "expert", "random", *options, "--games", 8, "--seed", 1)
    expert, random = report["players"]
    assert holds(expert["ci95"], 3.6)
    assert holds(random["ci95"], -3.6)


def test_six_split_deals_do_not_fix_a_rating():
    report = result("tournament", "yatz", "expert", "casual", "--games", 12, "--seed", 6)
    assert holds(report["players"][0]["rating_ci95"], 1554)


@pytest.mark.slow
@pytest.mark.parametrize("deals", [2, 3, 5])
@pytest.mark.parametrize(
    "chances",
    [(0.25, 0.5, 0.25), (0.02, 0.68, 0.3), (0, 0.9, 0.1), (0.01, 0.14, 0.85), (0.1, 0, 0.9)],
)
def test_every_interval_of_a_duel_is_covered(chances, deals):
    """Summed over every run, where a deal gives the first player 0, 1 or 2 wins by `chances`."""
    share = chances[1] / 2 + chances[2]
    mean, rating = 2 * share - 1, 1500 + 200 * log10(share / (1 - share))
    plan = plan_for(2)
    covered = {"mean": 0, "difference": 0, "rating": 0}
    for wins in product(range(3), repeat=deals):
        chance = prod(chances[won] for won in wins)
        tally = tally_of(map(duel, wins))
        (lead,) = differences(plan, tally)
        covered["mean"] += chance * holds(standings(plan, [tally])[0].ci95, mean)
        sign = 1 if lead.ahead == "0" else -1
        covered["difference"] += chance * holds(lead.ci95, sign * 2 * mean)
        covered["rating"] += chance * holds(ratings(plan, [tally])[0][1], rating)
    assert min(covered.values()) >= 0.93, covered


def test_the_games_said_to_be_needed_do_tell():
    plan = plan_for(2)
    (early,) = differences(plan, tally_of([duel(2)] * 2))
    (later,) = differences(plan, tally_of([duel(2)] * (early.games_needed // 2)))
    assert (early.real, later.real) == (False, True)


def test_players_who_split_every_deal_are_identical_but_not_known_equal():
    (lead,) = differences(plan_for(2), tally_of([duel(1)] * 50))
    assert lead.identical
    assert lead.ci95[0] < 0 < lead.ci95[1]


def test_one_lucky_loss_does_not_rule_out_odds_of_a_thousand_to_one():
    """At those odds, one run of 100 games in ten has a loss."""
    (_, interval), _ = ratings(plan_for(2), [tally_of([duel(2)] * 49 + [duel(1)])])
    assert holds(interval, 1500 + 200 * log10(1000))
