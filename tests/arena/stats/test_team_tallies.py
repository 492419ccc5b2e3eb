"""Partners win together, and are not rated against each other."""

from math import log10

import pytest
from made_up_deals import game_result, plan_for, tally_of

from gamehost.arena.stats.ratings import cross_table, head_to_head, ratings
from gamehost.arena.stats.standings import differences, standings
from gamehost.arena.stats.stopping import lead_of

TEAMS = ((0, 2), (1, 3))
WON, LOST, DRAWN = [10, 4, 10, 4], [4, 10, 4, 10], [7] * 4  # by the side in seats 0 and 2


def deal(seating, first, second):
    """The sides swap seats for the second game."""
    swapped = (*seating[1:], seating[0])
    return [game_result(seating, first, TEAMS), game_result(swapped, second, TEAMS)]


def three_wins_and_a_draw(seating):
    return [deal(seating, WON, LOST), deal(seating, WON, DRAWN)]


def test_a_sides_win_is_a_whole_win_for_each_member():
    tally = tally_of(three_wins_and_a_draw((0, 1, 2, 3)))
    players = standings(plan_for(4), [tally])
    assert [player.win_rate for player in players] == [7 / 8, 1 / 8, 7 / 8, 1 / 8]
    assert [(player.games, player.mean) for player in players] == [(4, 9.25), (4, 4.75)] * 2


def test_partners_do_not_meet():
    tally = tally_of(three_wins_and_a_draw((0, 1, 2, 3)) * 100)
    assert cross_table(head_to_head(plan_for(4), [tally]))[0] == [None, 7 / 8, None, 7 / 8]
    first, second, third, _ = (rating for rating, _ in ratings(plan_for(4), [tally]))
    assert first == third == pytest.approx(second + 400 * log10(7), abs=1)


def test_a_player_who_fills_a_side_counts_once_a_game():
    deals = three_wins_and_a_draw((0, 1, 0, 1))
    plan, tally = plan_for(2, seats=4), tally_of(deals)
    first, second = standings(plan, [tally])
    assert (first.games, first.mean, first.win_rate, second.win_rate) == (4, 9.25, 7 / 8, 1 / 8)
    assert head_to_head(plan, [tally]).tolist() == [[0, 3.5], [0.5, 0]]
    assert differences(plan, tally)[0].mean == 4.5
    assert [lead_of(each) for each in deals] == [6, 3]


def test_a_side_of_several_seats_has_the_intervals_of_one_seat():
    deals = three_wins_and_a_draw((0, 1, 0, 1)) * 5
    alone = [
        [game_result(game.seating[:2], game.outcome.scores[:2]) for game in each] for each in deals
    ]
    in_teams = plan_for(2, seats=4), [tally_of(deals)]
    single = plan_for(2), [tally_of(alone)]
    assert standings(*in_teams) == standings(*single)
    assert ratings(*in_teams) == ratings(*single)


def test_partners_are_not_compared():
    teams = (0, 1), (2, 3)
    games = [
        game_result((0, 1, 2, 3), [9, 9, 4, 4], teams),
        game_result((2, 3, 0, 1), [4, 4, 9, 9], teams),
    ]
    leads = differences(plan_for(4), tally_of([games]))
    assert [(lead.ahead, lead.behind, lead.mean) for lead in leads] == [
        ("0", "2", 5),
        ("1", "2", 5),
    ]


@pytest.mark.parametrize("faults", [["crash", None, None, None], [None, None, "crash", None]])
def test_a_fault_in_either_seat_costs_the_player_who_fills_both_the_game(faults):
    plan, tally = plan_for(2, seats=4), tally_of([[game_result((0, 1, 0, 1), WON, TEAMS, faults)]])
    assert standings(plan, [tally])[0].win_rate == 0
    assert head_to_head(plan, [tally]).tolist() == [[0, 0], [1, 0]]
