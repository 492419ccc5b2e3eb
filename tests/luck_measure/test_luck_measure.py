from statistics import fmean, stdev

import pytest

from gamehost.core.setup import PlayerSpec, settle_setup
from gamehost.luck_measure import chance_events, game_luck
from support.dice_games import Misjudged, Penalties, Throws


def setup_of(game, seed, seats=1, rig=()):
    return settle_setup("throws", game, [PlayerSpec("a", "bot", "a")] * seats, {}, seed, rig)


def test_only_the_deal_and_the_moves_that_draw_have_luck():
    events = dict(chance_events(setup_of(Throws, 1, 2), ["three", "roll", "roll", "three"]))
    assert list(events) == [0, 2, 3]
    assert events[2][0] == events[3][1] == 0  # one seat's die is nothing to the other


@pytest.mark.parametrize(("game", "expected"), [(Throws, 6.5), (Penalties, -6.5)])
def test_luck_is_the_dice_less_their_mean_and_higher_is_better(game, expected):
    rig = (6, 6, 5)  # 6.5 above three times 3.5
    lucks = [game_luck(setup_of(game, seed, rig=rig), ["roll", "roll"])[0] for seed in range(40)]
    assert fmean(lucks) == pytest.approx(expected, abs=0.25)


def test_a_wrong_estimate_still_gives_luck_with_a_mean_of_zero():
    lucks = [game_luck(setup_of(Misjudged, seed), ["roll", "roll"])[0] for seed in range(200)]
    assert stdev(lucks) > 3
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / 200**0.5


def test_the_same_die_is_measured_alike_at_whatever_move_it_comes():
    early = game_luck(setup_of(Throws, 5), ["roll", "three"])
    assert early == game_luck(setup_of(Throws, 5), ["three", "roll"])


def test_a_die_that_comes_again_meets_other_luck():
    setup = setup_of(Throws, 41)  # its first three dice are the same
    assert len({luck[0] for _, luck in chance_events(setup, ["roll", "roll"])}) == 3
