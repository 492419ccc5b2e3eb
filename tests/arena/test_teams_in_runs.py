"""Matches and tournaments of a game with teams."""

from collections import Counter, defaultdict

import pytest

import gamehost as api
from support.arena import GAMES, records, result
from support.commands import gamehost


def deals_in(folder):
    deals = defaultdict(list)
    for header, *_ in records(folder).values():
        deals[header["seed"]].append(header["players"])
    return list(deals.values())


def test_a_player_fills_a_team_with_separate_processes(bots, tmp_path):
    players = (bots("good", "ann"), "low")
    report = result("match", "pairs", *players, "--games", 6, "--move-time", 60, "--out", tmp_path)
    swapped = [["ann/1", "low/1", "ann/2", "low/2"], ["low/1", "ann/1", "low/2", "ann/2"]]
    assert deals_in(tmp_path) == [swapped] * 3
    assert [(each["name"], each["games"]) for each in report["players"]] == [("ann", 6), ("low", 6)]
    assert report["differences"][0]["mean"] == 8  # two seats, two turns, two points
    seats = [{line["seat"] for line in heard if "seat" in line} for heard in bots.transcripts()]
    assert sorted(map(list, seats)) == [[0], [1], [2], [3]]


@pytest.mark.parametrize("sides", ["02 13", "01 23"])
def test_with_a_player_for_each_seat_partners_stay_partners(tmp_path, sides):
    players = ["a=high", "b=low", "c=middle", "d=random"]
    flags = ("-o", f"sides={sides}", "--games", 40, "--seed", 1, "--out", tmp_path)
    report = result("match", "pairs", *players, *flags)
    teams = [[int(seat) for seat in side] for side in sides.split()]
    given = [{"abcd"[seat] for seat in team} for team in teams]
    for deal in deals_in(tmp_path):
        seated = [[{names[seat] for seat in team} for team in teams] for names in deal]
        assert seated == [given, given[::-1]]
    wins = Counter()
    for header, *_, end in records(tmp_path).values():
        best = [seat for seat in range(4) if end["scores"][seat] == max(end["scores"])]
        wins.update({header["players"][seat]: 2 / len(best) for seat in best})
    assert [each["win_rate"] for each in report["players"]] == [wins[n] / 40 for n in "abcd"]
    first = report["differences"][0]
    assert {first["ahead"], first["behind"]} == {"a", min(given[1])}


def test_a_tournament_seats_a_player_for_each_team():
    report = result("tournament", "pairs", "low", "cheats", "high", "-o", "turns=30", "--games", 4)
    assert (report["seats"], report["tables"], report["games"]) == (4, 3, 12)
    assert report["cross_table"] == [[None, 1, 0], [0, None, 0], [1, 1, None]]


def test_teams_of_different_sizes_take_a_player_each(tmp_path):
    flags = ("-o", "sides=0 123", "--games", 2)
    assert "for each of the 2 teams" in gamehost("match", "pairs", *["low"] * 4, *flags).stderr
    result("match", "pairs", "a=low", "b=low", *flags, "--out", tmp_path)
    assert deals_in(tmp_path) == [[["a/1", "b/1", "b/2", "b/3"], ["b/1", "a/1", "a/2", "a/3"]]]


def test_compare_gives_each_partner_its_own_copy_of_a_bot():
    class Remembers:
        def __init__(self):
            self.seats = set()

        def __call__(self, turn):
            self.seats.add(turn.seat)
            assert self.seats in ({0}, {0, 1}, {2}, {2, 3})
            return "2"

    games = {}
    exec(GAMES, games)
    compared = api.compare(games["Pairs"], [Remembers(), "low"], games=4, seed=1)
    high, low = compared.players
    assert (compared.games, high.mean - low.mean) == (4, 8)
