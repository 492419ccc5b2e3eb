"""`match --against`: versions of a bot, each at a table of its own with one opponent."""

import json
from collections import Counter

import pytest

import gamehost as host
from gamehost.arena.stored_run import counted_records
from support.arena import result
from support.commands import gamehost
from support.dice_games import Throws

POKER = ("-o", "hands=3", "--seed", "s", "--games", "12")


def figures(player):
    return player["games"], player["mean"], player["ci95"], player["win_rate"]


def test_each_candidate_scores_what_its_own_match_with_the_opponent_gives():
    report = result("match", "poker", "random", "casual", "--against", "casual", *POKER)
    assert [player["name"] for player in report["players"]] == ["random", "casual"]
    assert (report["games"], report["deals"], report["against"]) == (24, 6, ["casual#2"])
    for player in report["players"]:
        alone = result("match", "poker", player["name"], "casual", *POKER)["players"][0]
        assert (player["mean"], player["win_rate"]) == (alone["mean"], alone["win_rate"])
        assert player["games"] == 12


def test_two_copies_of_a_bot_that_draws_lots_are_identical_at_a_table_that_is_filled_up():
    flags = "--against", "random", "-o", "hands=1", "--games", "8"
    report = result("match", "commerce", "random", "random", *flags)
    assert report["against"] == ["random#3", "casual", "casual#2"]
    assert figures(report["players"][0]) == figures(report["players"][1])
    assert report["differences"][0]["identical"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("match pick low high --against middle", "Candidates: low, high. Against each: middle."),
        (
            "match pick low --against middle high --seats 3",
            "Candidates: low, high. Against each: middle, random. The default bot, random, fills "
            "the table. Each opponent takes an --against of its own.",
        ),
        ("match pick low", "The default bot, random, fills the table."),
        ("tournament pick low high --seats 3", "The default bot, random, fills the table."),
        ("match pairs low high", None),
    ],
)
def test_a_run_says_who_sits_where_unless_its_command_shows_that(command, said):
    done = gamehost(*command.split(), "--games", 1, "--json")
    assert done.stderr == (f"gamehost: {said}\n" if said else "")


def test_differences_are_paired_deal_by_deal():
    report = result(
        "match", "pick", "low", "high", "middle", "--against", "random", "--games", "200"
    )
    leads = [(d["ahead"], d["behind"], d["mean"], d["real"]) for d in report["differences"]]
    # Two picks a game, and the same roll of twenty sides at every table.
    assert leads == [
        ("high", "low", 4, True),
        ("high", "middle", 2, True),
        ("middle", "low", 2, True),
    ]


def test_a_player_fills_a_team_or_has_a_common_partner():
    teams = result("match", "pairs", "low", "high", "--against", "middle", "--games", "4")
    assert teams["differences"][0]["mean"] == 8
    partnered = result(
        "match", "pairs", "low", "high", *["--against", "middle"] * 3, "--games", "4"
    )
    assert partnered["differences"][0]["mean"] == 4


def test_partners_in_a_cooperative_game_are_compared():
    (lead,) = result("match", "team", "low", "high", "--against", "middle")["differences"]
    assert (lead["ahead"], lead["mean"]) == ("high", 4)


def test_no_process_of_the_opponent_sees_a_deal_twice(tmp_path):
    script = tmp_path / "bot.sh"
    script.write_text(
        f'while read -r line; do case $line in *\'"type":"turn"\'*)\n'
        f'echo "$line" >> {tmp_path}/seen-$$; echo \'{{"move":"1"}}\';; esac; done\n'
    )
    flags = "--games", "6", "-o", "turns=1", "--move-time", "30"
    report = result("match", "pick", "low", "high", "--against", f"sh {script}", *flags)
    assert report["faulted_games"] == 0
    seen = [
        Counter(json.loads(line)["view"]["deal"] for line in path.read_text().splitlines())
        for path in tmp_path.glob("seen-*")
    ]
    assert [list(deals.values()) for deals in seen] == [[1, 1, 1]] * 4


def test_a_kept_run_grows_reports_and_is_reviewed_deal_by_deal(tmp_path):
    match = "match", "poker", "casual", "random", "--against", "random", "-o", "hands=1"
    match += "--seed", "s"
    result(*match, "--games", "4", "--out", tmp_path / "run")
    grown = result(*match, "--games", "10", "--out", tmp_path / "run")
    assert grown == result(*match, "--games", "10") == result("report", tmp_path / "run")
    deals = counted_records(tmp_path / "run")
    assert [len(deal) for deal in deals] == [4] * 5
    assert {path for deal in deals for path in deal} == set(tmp_path.glob("run/records/*"))
    other = gamehost("match", "poker", "casual", "random", "--out", tmp_path / "run")
    assert "--against random#2=random" in other.stderr


def test_it_stops_early_at_the_first_deal_that_may_settle_it(tmp_path):
    match = "match", "pick", "low", "high", "--against", "random", "--stop-early", "-o", "turns=1"
    report = result(*match, "--out", tmp_path / "run")
    assert (report["deals"], report["games"], report["stopped_early"]) == (401, 1604, True)
    assert report["differences"][0]["ci95"][0] > 0
    assert report == result(*match, "--out", tmp_path / "run") == result("report", tmp_path / "run")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pick low --against high --stop-early", "only one"),
        ("solo low --against high", "for 1 player"),
        ("pick low human --against high", "Only bots"),
        ("pick low --against human", "Only bots"),
        ("pick low --against high --against high --seats 2", "for 2 seats"),
        ("pick " + "low " * 65 + "--against high", "1 to 64"),
    ],
    ids=range(6),
)
def test_what_cannot_be_played_is_refused(arguments, cause):
    done = gamehost("match", *arguments.split())
    assert done.returncode == 2 and cause in done.stderr


def test_compare_plays_the_same_games():
    flags = "--against", "random", "-o", "hands=1", "--games", "8", "--seed", "s"
    report = result("match", "commerce", "random", "casual", *flags)
    settings = {"games": 8, "seed": "s", "options": {"hands": 1}}
    compared = host.compare("commerce", ["random", "casual"], against=["random"], **settings)
    assert [p.mean for p in compared.players] == [p["mean"] for p in report["players"]]
    assert list(compared.differences[0].ci95) == report["differences"][0]["ci95"]


def test_compare_gives_each_table_its_own_copy_of_an_opponent_with_a_memory():
    class Counting:
        moves = 0

        def __call__(self, turn):
            self.moves += 1
            return turn.legal[self.moves % 3 == 0]

    compared = host.compare(Throws, ["bold", "bold"], against=[Counting()], games=20, seed=1)
    assert compared.differences[0].identical
