"""Luck-adjusted figures, low scores that win, places, and the words for them."""

import csv
import io
import re
from pathlib import Path

import pytest

import gamehost as host
from gamehost.arena.stats.ranking import ranking
from gamehost.arena.stats.standings import Standing
from support import dice_games
from support.arena import result
from support.commands import gamehost
from support.dice_games import Misjudged, Penalties, Throws
from support.sites import add_package


@pytest.fixture
def dice(tmp_path, monkeypatch):
    names = {name.lower(): name for name in ("Throws", "Penalties", "Wager")}
    source = Path(dice_games.__file__).read_text()
    site = add_package(tmp_path / "dice", "dice-games", source, names)
    monkeypatch.setenv("PYTHONPATH", str(site["PYTHONPATH"]))


def width(interval):
    return interval[1] - interval[0]


@pytest.mark.parametrize("game", [Throws, Penalties])
def test_without_its_luck_a_few_games_give_the_expected_score(game):
    raw = host.compare(game, ["bold", "safe"], games=40, seed=1)
    adjusted = host.compare(game, ["bold", "safe"], games=40, seed=1, luck_adjusted=True)
    for before, after, expected in zip(raw.players, adjusted.players, (10.5, 9.5), strict=True):
        assert after.ci95[0] < expected < after.ci95[1]
        assert width(after.ci95) < width(before.ci95) / 3
        assert (after.raw_mean, after.win_rate) == (before.mean, before.win_rate)
    (lead,) = adjusted.differences
    assert lead.ahead == ("safe" if game is Penalties else "bold")
    assert lead.real and lead.ci95[0] < 1 < lead.ci95[1]


def test_a_poor_estimate_widens_the_interval_but_keeps_the_truth_in_it():
    (bold,) = host.compare(Misjudged, ["bold"], games=150, seed=1, luck_adjusted=True).players
    assert bold.ci95[0] < 10.5 < bold.ci95[1]


def test_only_means_change_and_a_kept_run_gives_them_again(dice, tmp_path):
    run = "tournament", "throws", "bold", "safe", "random", "--games", "8", "--seed", "s"
    raw = result(*run, "--out", tmp_path / "raw")
    adjusted = result(*run, "--luck-adjusted", "--out", tmp_path / "adjusted")
    assert adjusted == result("report", tmp_path / "adjusted")
    assert adjusted.pop("luck_adjusted") is True
    for before, after in zip(raw["players"], adjusted["players"], strict=True):
        assert after.pop("raw_mean") == before.pop("mean") != after.pop("mean")
        assert before.pop("ci95") != after.pop("ci95")
    assert adjusted == raw
    for record in (tmp_path / "raw/records").iterdir():
        assert record.read_bytes() == (tmp_path / "adjusted/records" / record.name).read_bytes()
    assert "--luck-adjusted" in gamehost(*run, "--out", tmp_path / "adjusted").stderr


def test_copies_of_a_bot_have_the_same_luck_against_an_opponent(dice):
    flags = "--against", "random", "--games", "6", "--luck-adjusted"
    assert result("match", "throws", "random", "random", *flags)["differences"][0]["identical"]


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_game_with_no_estimate_is_refused(command, tmp_path):
    done = gamehost(command, "pick", "low", "high", "--luck-adjusted", "--out", tmp_path / "run")
    assert done.returncode == 2 and "no estimate()" in done.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("players", [("bold", "safe"), ("safe", "bold")])
def test_the_lower_score_is_ahead_by_a_positive_amount_when_stopping_early(dice, players):
    report = result("match", "penalties", *players, "--stop-early", "--seed", "s")
    means = {player["name"]: player["mean"] for player in report["players"]}
    (lead,) = report["differences"]
    assert report["low_wins"] is True and report["stopped_early"]
    assert (lead["ahead"], lead["real"]) == ("safe", True)
    assert lead["mean"] == pytest.approx(means["bold"] - means["safe"])
    assert 0 < lead["ci95"][0] < 1 < lead["ci95"][1]
    assert "low_wins" not in result("match", "throws", *players, "--games", "2")


@pytest.mark.parametrize("seats", [1, 2])
@pytest.mark.parametrize("by", ["rating", "mean"])
def test_the_lower_score_ranks_first(dice, seats, by):
    flags = "--seats", str(seats), "--games", "300", "--rank-by", by, "--seed", "s"
    bold, safe = result("tournament", "penalties", "bold", "safe", *flags)["players"]
    assert (safe["place"], bold["place"]) == (1, 2)
    assert safe["rating"] > bold["rating"] and 0 < safe["mean"] < bold["mean"]


def player(mean, rating, margin=1.0):
    spans = [(centre - margin, centre + margin) for centre in (mean, rating)]
    return Standing("", mean, spans[0], 0.5, {}, 10, rating, spans[1])


def test_places_follow_the_measure_and_ties_share_one():
    idle = Standing("", None, None, None, {}, 0, 1500)
    field = [idle, player(9, 1400), player(-2, 1600), player(-2, 1500), player(-3, 1500)]
    by_mean = [(1, 1, False), (2, 2, True), (3, 2, True), (4, 4, False), (0, 5, False)]
    assert ranking(field, "mean", False) == by_mean
    by_rating = [(2, 1, False), (3, 2, True), (4, 2, False), (1, 4, False), (0, 5, False)]
    assert ranking(field, "rating", False) == by_rating


def test_a_report_is_ranked_as_its_run_was_unless_told_otherwise(tmp_path):
    run = (
        "tournament",
        "solo",
        "a=low",
        "b=low",
        "high",
        "--games",
        "400",
        "--out",
        tmp_path / "run",
    )
    text = gamehost(*run, "--rank-by", "MEAN").stdout
    assert re.findall(r"^(\d \w+)", text, re.MULTILINE)[:3] == ["1 high", "2 a", "2 b"]
    assert re.search(r"Player +1 +2a +2b\n.*\n1 high .*\n2a a .*\n2b b ", text)
    assert "Ranked by mean score.\na and b are too close to tell apart.\n" in text
    assert "Ranked by mean" in gamehost("report", tmp_path / "run").stdout
    assert "Ranked by rating" in gamehost("report", tmp_path / "run", "--rank-by", "rating").stdout
    rows = csv.DictReader(io.StringIO(gamehost(*run, "--csv").stdout))
    assert [row["place"] for row in rows] == ["2", "2", "1"]


def test_a_match_has_no_ratings_to_rank_by(tmp_path):
    gamehost("match", "pick", "low", "high", "--games", "2", "--out", tmp_path / "run")
    assert "no ratings" in gamehost("report", tmp_path / "run", "--rank-by", "rating").stderr


def test_where_one_wins_what_the_other_loses_the_verdict_agrees_with_the_table(dice):
    match = "match", "wager", "bold", "safe", "--games", "400", "--seed", "s"
    report, text = result(*match), gamehost(*match).stdout
    mean = report["players"][0]["mean"]
    assert report["differences"][0]["mean"] == 2 * mean
    assert f"bold wins {mean:.2f} a game from safe" in text
    assert "Per round" in text and f" {mean / 2:.3f} " in text  # a game has two
    within = gamehost("match", "wager", "safe", "safe", "--within", "3").stdout
    assert "less than 3 a game" in within and "neither wins 1.5 a game from the other" in within


def test_a_hand_of_poker_is_a_round_and_one_seat_s_turn_at_yatz_is_not():
    match = "match", "poker", "casual", "random", "-o", "hands=4", "--games", "10", "--seed", "s"
    mean, text = result(*match)["players"][0]["mean"], gamehost(*match).stdout
    assert "Per hand" in text and f" {mean / 4:.2f} " in text
    assert "Per " not in gamehost("match", "yatz", "random", "random", "--games", "2").stdout


def test_the_site_and_feedback_put_the_lower_score_first_and_say_how_it_was_got(dice, tmp_path):
    out, site, sent = tmp_path / "out", tmp_path / "site", tmp_path / "sent"
    flags = "--against", "safe", "--luck-adjusted", "--games", "4", "--seed", "s", "--out", out
    result("match", "penalties", "worse=bold", "better=safe", *flags)  # 3.5 a throw against 3
    assert gamehost("report", out, "--html", site, "--feedback", sent).returncode == 0
    index = (site / "index.html").read_text()
    assert index.index("player-better.html") < index.index("player-worse.html")
    assert "the lowest wins" in next(site.glob("game-*.html")).read_text()
    for place, name in enumerate(["better", "worse"], 1):
        letter = (sent / name / "feedback.md").read_text()
        assert f"| Place | {place} of 2 |" in letter
        assert f"<dd>{place} of 2</dd>" in (site / f"player-{name}.html").read_text()
        for words in ("The lowest score wins.", "luck taken out", "same deals against safe."):
            assert words in letter and words in index
