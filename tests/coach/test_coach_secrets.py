"""Luck in a review, and reviews and daily games that must give nothing away."""

import json
import shlex
import shutil
from datetime import date

import pytest
from coach_games import prizes, prizes_class, prizes_record, reviewed, save

from gamehost.coach.daily import Daily
from gamehost.coach.drills import Drill
from support.commands import gamehost
from support.pty_games import moves_in, only_record

# One throw of a die is added to the prizes, so its luck is the throw less 3.5.
DICE = """
plain_setup, plain_scores = Prizes.setup, Prizes.scores
Prizes.api_version = 3
Prizes.setup = lambda game: (plain_setup(game), setattr(game, "die", game.luck.roll(1)[0]))
Prizes.scores = Prizes.estimate = lambda game: [score + game.die for score in plain_scores(game)]
"""
LOW_WINS = """
Prizes.api_version, Prizes.low_wins = 3, True
Prizes.bots = {"expert": lambda turn: "tin"}
Prizes.default_bot = "expert"

def Lowest(turn):
    return Hint([(prize, -turn.view["total"] - cost) for prize, cost in WORTH.items()], "t", par=0)

Prizes.adviser = Lowest
Prizes.view = lambda game, seat: {"total": game.scores()[seat]}
"""


def test_luck_is_that_of_the_chance_events_and_waits_for_the_end(tmp_path, home):
    env = prizes(tmp_path, DICE)
    gamehost("play", "prizes", "--rig", 6, stdin="tin\n", env=env)
    assert reviewed(env=env)["luck_per_game"] is None
    shown = gamehost("review", "--browse", stdin="mistakes\n", env=env).stdout
    assert "Blunder" in shown and "luck" not in shown and "play," not in shown.rpartition("Type")[2]

    gamehost("play", "--resume", stdin="tin\ntin\n", env=env)
    report = reviewed(env=env)
    assert report["luck_per_game"] == pytest.approx(2.5, abs=0.9) and not report["luck_is_exact"]
    shown = gamehost("review", "--browse", stdin="mistakes\n", env=env).stdout
    assert "Your luck: +" in shown and "play," in shown.rpartition("Type")[2]


def test_an_unfinished_game_is_offered_for_review_in_the_menu(tmp_path, home):
    save(home / "games", "a", prizes_record("iron"))
    shown = gamehost("play", stdin="past\n1\n2\n", env=prizes(tmp_path)).stdout
    assert "Lost in play: 4 coins" in shown


def test_an_unfinished_shared_table_has_no_review(tmp_path):
    guest = b'"kind":"human","source":"guest"'
    whole = prizes_record("tin " * 6, ("Ann", "Bo")).replace(
        b'"kind":"human","source":"human"', guest
    )
    env, begun = prizes(tmp_path), b"".join(whole.splitlines(keepends=True)[:3])
    assert reviewed(save(tmp_path, "whole", whole), "--player", "Ann", env=env)["moves"] == 3
    done = gamehost("review", save(tmp_path, "begun", begun), "--player", "Ann", env=env)
    assert done.returncode == 1 and "no review until it is finished" in done.stderr


def test_the_command_to_go_on_with_a_daily_game_works_on_a_later_day(tmp_path, home):
    env, old = prizes(tmp_path), Daily("prizes", prizes_class(), date(2020, 1, 1))
    old.begin()
    shown = gamehost("play", "--resume", stdin="iron\n", env=env).stdout
    _, *command = shlex.split(shown.rpartition("To go on:")[2])
    assert "daily 2020-01-01: 26" in gamehost(*command, stdin="gold\ngold\n", env=env).stdout
    assert only_record(home) == old.path


@pytest.mark.parametrize("place", ["elsewhere", "home"])
def test_a_copy_of_an_unfinished_daily_game_has_no_hints_and_no_review(tmp_path, home, place):
    env = prizes(tmp_path)
    gamehost("play", "prizes", "--daily", stdin="iron\n", env=env)
    real = only_record(home)
    copy = shutil.copy(real, (tmp_path if place == "elsewhere" else real.parent) / "copy.jsonl")
    for command in (["review", copy], ["review", real, "--browse"], ["replay", copy, "--review"]):
        assert "no review until it is finished" in gamehost(*command, env=env).stderr
    done = gamehost("play", "--resume", copy, stdin="hint\ntin\n", env=env)
    assert "Hints are off" in done.stdout and moves_in(real) == ["iron", "tin"]
    assert f"goes on in {real}" in done.stderr


def test_where_the_lowest_score_wins(tmp_path):
    env = prizes(tmp_path, LOW_WINS)
    shown = gamehost("play", "prizes", "--daily", stdin="iron\ntin\ntin\n", env=env).stdout
    assert ": 6 (6 behind the expert)" in shown
    gamehost("play", "prizes", stdin="gold\ngold\ntin\n", env=env)
    (row,) = json.loads(gamehost("stats", "--json", env=env).stdout)
    assert (row["best"], row["mean"]) == (6, 13)
    report = reviewed(env=env)
    assert (report["loss_per_game"], report["luck_per_game"]) == (13, 0)


def test_a_programs_game_is_reviewed_but_is_not_taken_for_the_persons(tmp_path, home):
    env, mine = prizes(tmp_path), prizes_record("tin tin tin")
    save(home / "games", "agent", mine.replace(b'"human"', b'"client"'))
    assert reviewed(env=env)["loss_per_game"] == 30 and not (home / "reviews").exists()
    assert Drill("prizes", prizes_class()).unreviewed() == []
    save(home / "games", "mine", prizes_record("gold gold gold"))
    assert reviewed(env=env)["loss_per_game"] == 0
