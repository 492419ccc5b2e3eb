"""What `stats` adds to the results: opponents, stored reviews, and trends."""

import json
import os
import random
from math import sqrt

import pytest
from coach_games import prizes, prizes_record, reviewed, save

from gamehost.coach.journal import review_journal, review_notes
from gamehost.coach.stats import summaries
from gamehost.coach.trend import direction
from support.commands import gamehost, installed


def save_in_order(home, *records):
    for number, record in enumerate(records):
        os.utime(save(home / "games", str(number), record), (number, number))


def against(rival, mine, theirs):
    return prizes_record(" ".join(f"{move} {theirs}" for move in mine.split()), ("human", rival))


def test_results_are_separated_by_opponent(home):
    best, middling = "gold gold gold", "gold iron silver"
    save_in_order(
        home,
        against("expert", best, "gold"),
        against("smith", middling, "iron"),
        against("expert", middling, "gold"),
        prizes_record(best),
    )
    (summary,) = summaries(pytest.fail)
    assert (summary.games, summary.contests, summary.wins, summary.draws) == (4, 3, 1, 1)
    rows = [(each.opponent, each.games, each.wins, each.mean) for each in summary.opponents]
    assert rows == [("expert", 2, 0, 27.5), ("smith", 1, 1, 25)]


def test_accuracy_is_of_the_reviewed_games_and_runs_no_adviser(tmp_path, home):
    env = prizes(tmp_path)
    first = prizes_record("gold iron gold")
    save_in_order(home, first, prizes_record("tin tin tin"))
    report = reviewed(save(tmp_path, "copy", first), env=env)
    env["ADVISER_FAILS"] = 1
    (row,) = json.loads(gamehost("stats", "--json", env=env).stdout)
    assert (row["games"], row["reviewed"]) == (2, 1)
    assert row["accuracy"] == pytest.approx(100 * (1 - sqrt(4 / 11.25))) == report["accuracy"]
    assert row["themes"] == [{"theme": "metals", "loss_per_game": 4}]
    assert "Accuracy 40, from 1 of 2 games reviewed" in gamehost("stats", env=env).stdout

    assert reviewed(home / "games" / "0.jsonl", env=env)["loss_per_game"] == 4  # it was stored
    os.utime(tmp_path / "site" / "prizes.py", (2e9, 2e9))
    assert "out of order" in installed("review", home / "games" / "0.jsonl", env=env).stderr


def test_a_review_that_a_kill_cut_short_spoils_no_other(tmp_path, home):
    env = prizes(tmp_path)
    save_in_order(home, prizes_record("gold iron gold"), prizes_record("tin tin tin"))
    reviewed(home / "games" / "0.jsonl", env=env)
    whole = review_journal().read_bytes()
    review_journal().write_bytes(whole + whole[:30])
    assert reviewed(env=env)["games"] == len(review_notes()) == 2


def test_a_skipped_games_traceback_keeps_its_last_line(tmp_path, home):
    save_in_order(home, prizes_record("gold gold gold"))
    env = prizes(tmp_path, "\nPrizes.play = lambda game, move: 1 / 0")
    assert "by zero\nIt is skipped.\n" in gamehost("stats", "--debug", env=env).stderr


def test_few_games_make_no_trend():
    assert direction([1, 2]) is direction(range(7)) is direction([5] * 40) is None
    assert (direction(range(8)), direction(range(8, 0, -1))) == ("rising", "falling")


def test_luck_alone_seldom_makes_a_trend_and_real_progress_does():
    chance = random.Random(1)

    def share_with_trend(gain):
        runs = ([chance.gauss(gain * game / 30, 1) for game in range(40)] for _ in range(200))
        return sum(direction(run) is not None for run in runs) / 200

    assert share_with_trend(0) < 0.025 and share_with_trend(3) > 0.9


@pytest.mark.slow
def test_looking_after_every_game_seldom_finds_a_trend_in_luck():
    chance = random.Random(2)
    players = ([chance.gauss(0, 1) for _ in range(100)] for _ in range(500))
    told = sum(any(direction(scores[:games]) for games in range(1, 101)) for scores in players)
    assert told / 500 <= 0.05


def test_an_easier_opponent_is_no_improvement(home):
    hard = [against("expert", "tin tin tin", "gold")] * 10
    save_in_order(home, *hard, *[against("smith", "gold gold gold", "iron")] * 10)
    (summary,) = summaries(pytest.fail)
    assert direction([0] * 10 + [30] * 10) == "rising" and summary.direction is None
