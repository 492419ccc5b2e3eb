"""`gamehost match` and `gamehost.compare`."""

import csv
import gc
import io
import json
import re
from collections import Counter, defaultdict
from statistics import mean, stdev

import pexpect
import pytest

import gamehost as api
from gamehost.arena.report.sentences import verdict
from gamehost.arena.stats.standings import Difference
from gamehost.core.game_loop import GameLoop
from support.arena import records, result
from support.commands import GAMEHOST, PATIENCE, environment, gamehost

NASTY = ["=cmd|x", "[bold]b[red]", "e\x1b[2J", "+1", "@a", "-2"]


def test_the_figures_follow_from_the_records(tmp_path):
    players = ["random", "middle", "high"]
    report = result("match", "pick", *players, "--games", 58, "--seed", 3, "--out", tmp_path)
    scores, wins, moves = defaultdict(Counter), Counter(), 0
    for header, *played, end in records(tmp_path).values():
        moves += len(played)
        for name, score, rank in zip(header["players"], end["scores"], end["ranks"], strict=True):
            scores[name][header["seed"]] += score / 3
            wins[name] += (rank == 1) / end["ranks"].count(1)
    assert any(total % 1 for total in wins.values()), "the sample should hold a shared win"
    assert (report["games"], report["deals"], report["decisions"]) == (60, 20, moves)
    assert [player["name"] for player in report["players"]] == players
    for player in report["players"]:
        deals = list(scores[player["name"]].values())
        margin = 2.093024 * stdev(deals) / 20**0.5
        assert player["mean"] == pytest.approx(mean(deals))
        assert player["ci95"] == pytest.approx([mean(deals) - margin, mean(deals) + margin])
        assert player["win_rate"] == pytest.approx(wins[player["name"]] / 60)
    for difference in report["differences"]:
        ahead, behind = scores[difference["ahead"]], scores[difference["behind"]]
        leads = [ahead[seed] - behind[seed] for seed in ahead]
        margin = 2.093024 * stdev(leads) / 20**0.5
        if margin > 1e-9:
            assert difference["ci95"] == pytest.approx([mean(leads) - margin, mean(leads) + margin])


def test_each_deal_is_rotated_and_neighbours_change(tmp_path):
    result("match", "pick", *["low"] * 4, "--games", 200, "--seed", "s", "--out", tmp_path)
    deals = defaultdict(list)
    for header, *_ in records(tmp_path).values():
        deals[header["seed"]].append(header["players"])
    assert (len(deals), next(iter(deals))) == (50, "s")
    for order, *others in deals.values():
        assert others == [order[turn:] + order[:turn] for turn in (1, 2, 3)]
    circles = {tuple(order) for orders in deals.values() for order in orders if order[0] == "low"}
    assert len(circles) == 6


def test_bot_seeds_differ_between_seats_and_games(bots):
    result("match", "pick", bots("good"), bots("good"), "--games", 6, "--move-time", 60)
    heard = [message for transcript in bots.transcripts() for message in transcript]
    assert len({message["bot_seed"] for message in heard if "bot_seed" in message}) == 12


@pytest.mark.slow
@pytest.mark.parametrize("command", ["match", "tournament"])
def test_results_do_not_depend_on_jobs_even_with_fractional_scores(bots, command):
    players = (bots("seeded"), "random", "cheats")
    arguments = (command, "pick", *players, "--games", 300, "--seed", 1, "-o", "scale=0.1")
    assert result(*arguments, "--move-time", 60) == result(
        *arguments, "--move-time", 60, "--jobs", 3
    )


def test_compare_gives_the_figures_of_match():
    players = ["casual", "random", "random"]
    report = result("match", "commerce", *players, "--games", 800, "--seed", 5, "-o", "hands=1")
    compared = api.compare("commerce", players, games=800, seed=5, options={"hands": 1})
    assert (compared.games, compared.seed) == (801, "5")
    assert [
        [each.name, each.mean, list(each.ci95), each.win_rate] for each in compared.players
    ] == [
        [each["name"], each["mean"], each["ci95"], each["win_rate"]] for each in report["players"]
    ]


def test_compare_takes_functions_and_raises_their_errors():
    def passive(turn):
        return turn.legal[0]

    (player,) = api.compare("yatz", [passive], games=1).players
    assert (player.name, player.ci95) == ("passive", None)
    with pytest.raises(ZeroDivisionError):
        api.compare("yatz", [lambda turn: 1 / 0])
    with pytest.raises(ValueError, match="games must be"):
        api.compare("yatz", [passive], games=0)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            ("pick", "low", "high"),
            r"high is ahead of low by 4\.0 a game .* The difference is real",
        ),
        (("pick", "low", "low"), "low and low#2 scored the same on every deal"),
        (("pick", "low", "high", "--games", 2), "One deal cannot tell high from low"),
        (("pick", "low", "high", "--games", 4), r"could be luck\. About \d+ games would tell"),
        (
            ("pick", "random", "random", "--games", 1000),
            r"could be luck\. About [\d,]+ games would tell",
        ),
        (("team", "low", "high"), "The seats play together"),
    ],
)
def test_the_verdict(arguments, words):
    assert re.search(words, gamehost("match", *arguments, "--seed", 1).stdout)


@pytest.mark.parametrize(
    "arguments", [("team", "low", "high"), ("solo", "high"), ("yatz", "casual")]
)
def test_without_rivals_nobody_is_said_to_win(arguments):
    text = gamehost("match", *arguments, "--games", 20).stdout
    assert "95% interval" in text
    assert not re.search("Wins|ahead|level|difference", text)


def test_the_first_two_players_are_compared_wherever_they_finish():
    report = result("match", "pick", "low", "high", "middle", "--games", 3)
    pairs = [(each["ahead"], each["behind"]) for each in report["differences"]]
    assert pairs == [("high", "low"), ("high", "middle"), ("middle", "low")]


def test_a_small_lead_is_not_shown_as_zero():
    difference = Difference("a", "b", 0.025, (-1.2, 1.25), real=False, games_needed=9)
    assert "by 0.03 a game (95% interval -1.2 to 1.2)" in verdict(difference)


def test_a_real_difference_has_no_bound_that_reads_as_zero():
    difference = Difference("a", "b", 9.4, (0.038, 18.9), real=True, games_needed=None)
    assert "(95% interval 0.04 to 18.9). The difference is real" in verdict(difference)


def test_empty_seats_are_filled():
    report = result("match", "commerce", "casual", "--games", 1)
    assert (report["games"], len(report["players"]), report["players"][0]["ci95"]) == (4, 4, None)


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_game_is_freed_as_it_ends(tmp_path, is_kept):
    def loops():
        return sum(type(each) is GameLoop for each in gc.get_objects())

    gc.disable()
    try:
        before = loops()
        result("match", "pick", "low", "high", "--games", 4, *["--out", tmp_path] * is_kept)
        assert loops() == before
    finally:
        gc.enable()


def test_an_endless_game_is_scored_at_the_move_limit():
    done = gamehost("match", "solo", "high", "-o", "turns=999999", "--games", 1)
    assert "1 game reached the move limit" in done.stdout
    assert re.search(r"high +200,0\d\d", done.stdout)


def test_csv_has_the_figures_of_json():
    arguments = ("match", "pick", "random", "raises", "--seed", 1)
    rows = list(csv.DictReader(io.StringIO(gamehost(*arguments, "--csv").stdout)))
    for row, player in zip(rows, result(*arguments)["players"], strict=True):
        figures = [float(row[name]) for name in ("mean", "ci95_low", "ci95_high", "win_rate")]
        assert figures == [player["mean"], *player["ci95"], player["win_rate"]]
        assert (row["name"], int(row["crash"])) == (player["name"], player["faults"]["crash"])


def test_csv_is_utf8_in_any_locale():
    done = gamehost("match", "solo", "Zoë=low", "--csv", env={"PYTHONIOENCODING": "ascii"})
    assert "\nZoë," in done.stdout


def test_names_stay_text():
    players = ["--", *(f"{name}=cheats" for name in NASTY)]
    arguments = ("tournament", "pick", "--games", 2, "--seed", "=x\x1b")
    rows = list(csv.DictReader(io.StringIO(gamehost(*arguments, "--csv", *players).stdout)))
    assert [row["name"] for row in rows] == ["'=cmd|x", NASTY[1], r"e\x1b[2J", "'+1", "'@a", "'-2"]
    assert rows[0]["seed"] == r"'=x\x1b"
    done = gamehost(*arguments, *players, env={"PYTHONIOENCODING": "ascii"})
    assert "\x1b" not in done.stdout + done.stderr
    for name in NASTY:
        assert done.stdout.count(name.replace("\x1b", r"\x1b")) >= 3  # both tables, and its fault


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_plugin_that_prints_spoils_no_output(jobs):
    arguments = ("match", "pick", "loud", "low", "--games", 8, "--jobs", jobs)
    done = gamehost(*arguments, "--json")
    assert json.loads(done.stdout)["games"] == 8
    assert done.stderr.count("from C") == done.stderr.count("from Python") == 16
    assert len(gamehost(*arguments, "--csv").stdout.splitlines()) == 3


def test_a_terminal_gets_a_progress_bar():
    arguments = ["match", "pick", "high", "low", "--games", "1000000000"]
    with pexpect.spawn(
        GAMEHOST, arguments, env=environment(TERM="xterm"), timeout=PATIENCE
    ) as host:
        host.expect(r"[1-9][\d,]* of 1,000,000,000 games")
        host.sendintr()
        host.expect("high is ahead of low")
        host.expect(pexpect.EOF)
    assert host.exitstatus == 130
    assert gamehost("match", "pick", "high", "low").stderr == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("pick",), "PLAYER"),
        (("pick", "human", "low"), "Only bots can play here"),
        (("pick", "hihg"), "Did you mean 'high'"),
        (("pick", "Ann", "low"), "Ann=human"),
        (("pick", "Mary Jo=human", "low"), "name is one word"),
        (("pick", "bot.py", "low"), '"python bot.py"'),
        (("pick", "python", "bot.py"), '"python bot.py"'),
        (("solo", "low", "high"), "solo is for 1 player"),
        (("pick", "low", "--games", 0), "--games"),
        (("pick", "low", "--jobs", 0), "--jobs"),
        (("pick", "low", "--move-time", 0), "--move-time"),
        (("pick", "low", "--json", "--csv"), "not both"),
        (("pick", "low", "--out", __file__), "Cannot use --out"),
    ],
)
def test_mistakes_are_named(arguments, words):
    done = gamehost("match", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
