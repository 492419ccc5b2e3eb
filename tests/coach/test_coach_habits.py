"""Habits, the directions of themes, and what a review by the search may say."""

import json
from random import Random

import pytest
from coach_games import prizes, prizes_record, reviewed, save
from kuhn_poker import KUHN, MIXING, SEARCHED

from gamehost import Hint
from gamehost.coach.grading import rate
from gamehost.coach.habits import Tendencies
from gamehost.coach.journal import review_journal
from support.commands import gamehost, json_lines
from support.sites import add_package


def kuhn_run(folder, extra, games):
    env = add_package(folder / "site", "kuhn", KUHN + extra, {"kuhn": "Kuhn"})
    out = folder / "out"
    done = gamehost("match", "kuhn", "solved", "honest", "--games", games, "--out", out, env=env)
    assert done.returncode == 0, done.stderr
    return out, env


def test_a_bot_that_never_bluffs_loses_nothing_and_is_told_so(tmp_path):
    out, env = kuhn_run(tmp_path, MIXING, 200)
    report = reviewed(out, "--player", "honest", env=env)
    moves = json_lines(gamehost("review", out, "--player", "honest", "--moves", env=env).stdout)
    chances = sum(m["view"]["card"] == 0 and m["played"] == "check" for m in moves)
    habit = {"habit": "bluffing", "chances": chances, "yours": 0, "best": pytest.approx(1 / 3)}
    assert (report["habits"], report["loss_per_game"], len(moves)) == ([habit], 0, report["moves"])
    shown = gamehost("review", out, "--player", "honest", env=env).stdout
    assert f"Bluffing too seldom: 0% of {chances} chances, best play 33%" in shown
    assert reviewed(out, "--player", "solved", env=env)["habits"] == []


def test_the_search_does_not_condemn_a_solved_bot(tmp_path):
    out, env = kuhn_run(tmp_path, SEARCHED, 30)
    report = reviewed(out, "--player", "solved", env=env)
    assert report["accuracy"] is None and report["habits"] == []
    assert {move["grade"] for move in report["worst"]} <= {"mistake", "inaccuracy"} and report[
        "worst"
    ]
    shown = gamehost("review", out, "--player", "solved", env=env).stdout
    assert "cannot see bluffs and signals" in " ".join(shown.split()[:30])
    assert "Accuracy" not in shown and "Blunder" not in shown

    gamehost("play", "kuhn", "human", "solved", stdin="bet\n", env=env)
    assert "cannot see bluffs" in gamehost("review", "--browse", env=env).stdout
    (row,) = json.loads(gamehost("stats", "--json", env=env).stdout)
    assert (row["reviewed"], row["accuracy"]) == (1, None)


def bluffs(best, share):
    other = "check" if best == "bet" else "bet"
    name = "missing bluffs" if best == "bet" else "bluffing too often"
    details = {"mix": {"bet": share, "check": 1 - share}, "habits": {"bluffing": ["bet"]}}
    return Hint([(best, 1), (other, 0)], "chips", theme="betting", themes={other: name}, **details)


@pytest.mark.parametrize(
    ("missed", "needless", "themes"),
    [
        (20, 2, {"missing bluffs": 20, "betting": 2}),
        (2, 20, {"bluffing too often": 20, "betting": 2}),
        (20, 20, {"betting": 40}),
    ],
)
def test_a_theme_has_a_direction_only_if_the_player_has(missed, needless, themes):
    tendencies = Tendencies()
    for best, played in [("bet", "check")] * missed + [("check", "bet")] * needless:
        move = rate(bluffs(best, 1 if best == "bet" else 0), 1, played)
        tendencies.add(move.habits, [(move.theme, move.loss)])
    assert {each.theme: each.moves for each in tendencies.themes()} == themes


@pytest.mark.parametrize(("share", "chances"), [(0.02, 10), (0.05, 60), (0.5, 60)])
def test_chance_alone_seldom_makes_a_habit(share, chances):
    chance, told = Random(1), 0
    moves = [rate(bluffs("bet", share), 1, played) for played in ("bet", "check")]
    for _ in range(300):
        tendencies = Tendencies()
        for move in chance.choices(moves, [share, 1 - share], k=chances):
            tendencies.add(move.habits, [])
        told += bool(tendencies.gaps())
    assert told / 300 <= 0.02


def test_a_move_that_the_opponents_habits_justify_loses_but_is_no_error():
    hint = Hint([("check", 5), ("bet", 0)], "chips", "Check.", excused=["bet"], remark="Bo folds.")
    move = rate(hint, 1, "bet")
    assert (move.loss, move.grade(scale=1), move.why) == (5, "good", "Check. Bo folds.")


def stats(env):
    (row,) = json.loads(gamehost("stats", "--json", env=env).stdout)
    return row


def test_a_deleted_journal_is_filled_again_and_only_once(tmp_path, home):
    env = prizes(tmp_path)
    for seed in "abc":
        save(home / "games", seed, prizes_record("gold iron gold", seed=seed))
    reviewed(env=env)
    whole = review_journal().read_bytes()
    review_journal().unlink()
    reviewed(env=env), reviewed(env=env)
    assert stats(env)["reviewed"] == 3 and review_journal().read_bytes() == whole


def test_stats_keeps_to_one_yardstick(tmp_path, home):
    env = prizes(tmp_path)
    old = save(home / "games", "old", prizes_record("tin tin tin"))
    reviewed(old, env=env)
    note = json.loads(review_journal().read_text())
    review_journal().write_text(json.dumps(dict(list(note.items())[:8])) + "\n")  # as released
    assert (stats(env)["reviewed"], stats(env)["accuracy"]) == (1, 0)

    reviewed(save(home / "games", "new", prizes_record("gold gold gold")), env=env)
    assert [stats(env)[name] for name in ("reviewed", "accuracy", "outdated")] == [1, 100, 1]
    assert "1 review by an older yardstick" in gamehost("stats", env=env).stdout
    reviewed("--game", "prizes", env=env)
    assert [stats(env)[name] for name in ("reviewed", "outdated")] == [2, 0]
