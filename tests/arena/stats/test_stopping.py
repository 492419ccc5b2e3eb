"""The rule by which a match stops early."""

from itertools import cycle, islice
from random import Random
from statistics import fmean

import pytest
from made_up_deals import duel, plan_for, tally_of

from gamehost.arena.stats.standings import differences
from gamehost.arena.stats.stopping import StoppingRule, lead_of


def run(leads, within=None):
    rule = StoppingRule(within)
    for lead in leads:
        rule.add(lead)
        if rule.settled:
            break
    return rule


@pytest.mark.slow
@pytest.mark.parametrize("stock", [[-1, 0, 0, 1], [1] * 99 + [-99], [-1] * 19 + [19]])
def test_equal_players_are_seldom_called_different(stock):
    draw = Random(1).choices
    assert fmean(run(draw(stock, k=1500)).settled for _ in range(200)) <= 0.05


def test_a_real_difference_takes_little_longer_than_a_fixed_test():
    """A lead of 0.2 with a deviation of 0.98 needs (2.8 * 0.98 / 0.2) ** 2 = 188 deals."""
    draw = Random(2).choices
    rules = [run(draw([1, -1], [6, 4], k=2000)) for _ in range(100)]
    assert all(rule.differs for rule in rules)
    assert fmean(rule.deals for rule in rules) < 2.5 * 188
    assert fmean(rule.interval[0] < 0.2 < rule.interval[1] for rule in rules) >= 0.95


@pytest.mark.parametrize("lead", [5, -0.001, 1e200])
def test_a_rout_waits_until_upsets_are_ruled_out(lead):
    assert not run([lead] * 400).differs
    rule = run([lead] * 1000)
    assert (rule.deals, rule.differs) == (401, True)
    assert rule.interval[0] < lead < rule.interval[1]


def test_deals_after_the_stop_do_not_count():
    rule = run([1] * 1000)
    before = rule.deals, rule.interval
    rule.add(-1000)
    assert (rule.deals, rule.interval) == before


def test_reading_the_interval_does_not_move_the_stop():
    leads = Random(3).choices([1, -1], [11, 9], k=5000)
    watched = StoppingRule()
    for lead in leads:
        watched.add(lead)
        assert (watched.interval is None) == (watched.deals < 2)
    assert watched.settled
    assert (watched.deals, watched.interval) == (run(leads).deals, run(leads).interval)


@pytest.mark.parametrize("stock", [[1, -1], [0]])
def test_equal_players_settle_only_within_a_margin(stock):
    leads = list(islice(cycle(stock), 3000))
    assert not run(leads).settled
    rule = run(leads, within=0.1)
    assert (rule.settled, rule.is_within, rule.differs) == (True, True, False)
    assert -0.1 < rule.interval[0] < 0 < rule.interval[1] < 0.1
    assert run(leads, within=1000).deals == 401


@pytest.mark.parametrize(("wins", "ahead"), [((2, 2, 1), "0"), ((0, 0, 1), "1")])
def test_the_report_gives_the_interval_of_the_rule(wins, ahead):
    deals = [duel(won) for won in islice(cycle(wins), 401)]
    rule = run(map(lead_of, deals))
    (lead,) = differences(plan_for(2), tally_of(deals), rule)
    assert (lead.ahead, lead.real) == (ahead, True)
    assert lead.mean == pytest.approx(4 / 3, abs=0.01)
    assert list(lead.ci95) == sorted(map(abs, rule.interval))


def test_a_rout_cut_short_says_how_many_games_would_settle_it():
    deals = [duel(2)] * 50
    (lead,) = differences(plan_for(2), tally_of(deals), run(map(lead_of, deals)))
    assert (lead.real, lead.games_needed) == (False, 802)
