"""What bots and their writers rely on beyond version 0.1.0. Never rewrite the sample trace."""

import shlex
import shutil
import sys
from pathlib import Path

from support.client import Client
from support.commands import gamehost, json_lines
from support.sites import COUNTDOWN, add_package

TRACE = Path(__file__).parent / "samples/bots/trace-format-1.ndjson"
PARTNERS = """
class Partners(Countdown):
    api_version = 2
    min_players = max_players = 4

    def teams(self):
        return [[0, 2], [1, 3]]

    def adviser(turn):
        return Hint([("one", 1)], "points", reason="Take one.", theme="counting")

class Plain(Countdown):
    def adviser(turn):
        return Hint([("one", 1)], "points")
"""
ASKER = """
import json, sys
rules = None
for line in sys.stdin:
    message = json.loads(line)
    rules = message["text"] if message["type"] == "rules" else rules
    if message["type"] == "turn":
        reply = {"move": "score 1", "say": rules, "note": [1]} if rules else {"op": "rules"}
        print(json.dumps(reply), flush=True)
"""


def test_teams_reason_and_theme_are_there_only_if_the_game_has_them(tmp_path):
    games = {"partners": "Partners", "plain": "Plain"}
    env = add_package(tmp_path, "sides", COUNTDOWN + PARTNERS, games)
    with Client("partners", env=env) as client:
        assert client.opening[1]["teams"] == [[0, 2], [1, 3]]
        hint, _ = client.send({"op": "hint"})
        assert (hint["reason"], hint["theme"]) == ("Take one.", "counting")
        start, _ = client.send({"op": "new", "game": "plain"})
        hint, _ = client.send({"op": "hint"})
        assert not {"teams", "reason", "theme"} & {*start, *hint}


def test_a_started_bot_asks_for_the_rules_and_adds_a_note():
    bot = shlex.join([sys.executable, "-c", ASKER])
    with Client("yatz", f"bot={bot}", "client", "--memory-limit", "512M") as client:
        (said,) = [event["text"] for event in client.prompt["events"] if event["type"] == "say"]
        assert client.send({"op": "rules"})[0]["text"].startswith(said)


def test_a_trace_of_format_1_is_shown_and_fed_to_a_function(tmp_path):
    stored = json_lines(TRACE.read_text())
    assert "My score becomes" in gamehost("trace", TRACE).stdout
    sent = [entry["line"] for entry in stored if entry["type"] == "sent"]
    assert gamehost("trace", TRACE, "--input").stdout.splitlines() == sent
    shutil.copy(TRACE.with_name("greedy.py"), tmp_path)
    replies = json_lines(
        gamehost("trace", TRACE, "--feed", "greedy.py:choose", cwd=tmp_path).stdout
    )
    moves = [entry["move"] for entry in stored if entry["type"] == "answer"]
    assert [reply["move"] for reply in replies] == moves
