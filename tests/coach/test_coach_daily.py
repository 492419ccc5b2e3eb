"""`play --daily`."""

import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from coach_games import prizes, prizes_class, prizes_record

from gamehost.coach.daily import Daily
from gamehost.registry.catalog import find_game
from support.commands import gamehost
from support.pty_console import Console
from support.pty_games import moves_in, only_record
from support.sites import add_package

DAY = date(2027, 3, 1)


def daily(env, moves="", *arguments):
    return gamehost("play", *(arguments or ("prizes", "--daily")), stdin=moves, env=env).stdout


def test_the_first_try_counts_through_a_kill_and_has_no_hints(tmp_path, home):
    env = prizes(tmp_path) | {"TZ": "Pacific/Kiritimati"}
    days = {datetime.now(UTC).date()}
    with Console("play", "prizes", "--daily", "--plain", env=env) as console:
        console.wait("Your move")
        console.send("iron\r")
        console.wait("Round: 2")
        console.process.kill()
    days.add(datetime.now(UTC).date())
    assert only_record(home).name in {f"daily-{day}-prizes.jsonl" for day in days}
    assert "Hints are off" in daily(env, "hint\nsilver\n", "--resume")
    shown = daily(env, "gold\n", "--resume")
    assert "Your score: 25\nOn the same luck, the expert scored 30.\nStreak: 1 day" in shown
    share = re.search(r"\ngamehost Prizes daily \d{4}-\d\d-\d\d: (.*)\n", shown)
    assert share[1] == "25 (5 behind the expert), accuracy 40, streak 1"

    again = daily(env, "practice\ngold\ngold\ngold\nleave\n")
    assert "You scored 30" in again and again.count("Your score: 25") == 2
    assert "prizes daily" in gamehost("play", stdin="past\n", env=env).stdout
    assert moves_in(only_record(home)) == ["iron", "silver", "gold"]
    assert json.loads(gamehost("stats", "--json", env=env).stdout)[0]["trend"] == [25]


def test_a_streak_is_of_finished_days_in_a_row():
    game = prizes_class()
    for days_ago, moves in {0: "tin " * 3, 1: "tin " * 3, 2: "tin", 3: "tin " * 3}.items():
        earlier = Daily("prizes", game, DAY - timedelta(days_ago))
        earlier.begin()
        earlier.path.write_bytes(prizes_record(moves))
    streaks = [Daily("prizes", game, DAY - timedelta(ago)).streak() for ago in range(4)]
    assert streaks == [2, 1, 0, 1]


@pytest.mark.parametrize("game", ["commerce", "poker", "yatz"])
def test_it_is_short_and_differs_by_the_day_alone(game):
    def opening(day):
        table = Daily(*find_game(game), day).setup().table()
        return table.view(0)

    assert opening(DAY) == opening(DAY) != opening(DAY + timedelta(1))
    assert getattr(Daily(*find_game(game), DAY).setup().options, "hands", 1) <= 10


def test_the_expert_has_the_same_dice():
    today = Daily(*find_game("yatz"), DAY)
    assert today.expert_loop(today.setup()).table.view(0) == today.setup().table().view(0)


ENDLESS = """
from gamehost import *

class Tally(Game):
    min_players = max_players = 1
    def setup(self): self.count = 0
    def legal(self): return ["add"]
    def play(self, move): self.count += 1
    def view(self, seat): return {"count": self.count}
    def scores(self): return [self.count]
    def endless(self): return True
"""


def test_an_endless_game_with_no_hints_has_a_daily_game_too(tmp_path, home):
    env = add_package(tmp_path, "tally", ENDLESS, {"tally": "Tally"})
    shown = daily(env, "add\n" * 250, "tally", "--daily")
    assert ": 200 (level with the random bot), streak 1" in shown
    assert gamehost("replay", only_record(home), "--verify", env=env).returncode == 0
