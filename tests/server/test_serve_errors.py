"""Bad input over real pipes: each error is named, and play goes on."""

import json
import re
import signal
import subprocess

import psutil
import pytest

from support.client import Client, validate, validator
from support.commands import GAMEHOST, PATIENCE, as_lines, gamehost, json_lines
from support.sites import COUNTDOWN, add_package

MIB = 1 << 20


def new(**fields):
    return {"op": "new", "game": "poker", **fields}


def nested(depth):
    return b'{"move":"nope","x":' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


def padded(size):
    return b'{"move":"nope","x":"'.ljust(size - 2, b"[") + b'"}'


REFUSALS = [
    (b"check", "bad_json", "malformed"),
    (b'{"move":"check"} {}', "bad_json", "trailing"),
    (b'{"move":"\xff"}', "bad_json", "UTF-8"),
    (b'{"move":"check","x":"\xff"}', "bad_json", "UTF-8"),
    (b'{"move":"\\ud800"}', "illegal_move", ""),
    (b'{"move":"check","id":NaN}', "bad_json", ""),
    (nested(33), "bad_json", "32"),
    (nested(200_000), "bad_json", "32"),
    (nested(32), "illegal_move", ""),
    (padded(MIB), "illegal_move", ""),
    (padded(MIB) + b"\r", "illegal_move", ""),
    (padded(MIB + 1), "too_long", "1,048,576"),
    (padded(3 * MIB), "too_long", "1,048,576"),
    ([], "bad_request", "object"),
    ({}, "bad_request", "move"),
    ({"move": 5}, "bad_request", "move"),
    ({"move": "check", "id": "1"}, "bad_request", "id"),
    ({"move": "check", "id": True}, "bad_request", "id"),
    ({"move": "check", "say": 5}, "bad_request", "say"),
    ({"op": "hnit"}, "bad_request", "'hint'"),
    ({"op": ["quit"]}, "bad_request", "op"),
    ({"op": "quit", "now": True}, "bad_request", "now"),
    ({"op": "new"}, "bad_request", "game"),
    (new(players=["casual", "casual"]), "bad_request", "client"),
    (new(players=[]), "bad_request", "client"),
    (new(players=["client"] * 3), "bad_request", "at most 2"),
    (new(players=["client", "human"]), "bad_request", "human"),
    (new(players=["client", "sh bot.sh"]), "bad_request", "never a command"),
    (new(players=["client", "casaul"]), "bad_request", "'casual'"),
    (new(options={"antee": 1}), "bad_request", "'ante'"),
    (new(options={"ante": 0}), "bad_request", "from 1"),
    (new(seed=1.5), "bad_request", "seed"),
    (new(rig="Ah Ad"), "bad_request", "rig"),
    (new(game="pokre"), "unknown_game", "'poker'"),
    ({"op": "rules", "game": "x" * 5000}, "unknown_game", "commerce"),
    ({"move": "bet 50", "say": "unheard"}, "illegal_move", "The most you can bet is $10."),
    ({"move": "bet " + "9" * 5000}, "illegal_move", "1,000"),
    ({"move": "check", "id": 2}, "stale_id", "turn 1"),
]


def test_each_refusal_is_named_and_leaves_the_game_as_it_was():
    arguments = ("poker", "casual", "--seed", 1, "-o", "dealer=1", "-o", "hands=2")
    with Client(*arguments) as client, Client(*arguments) as undisturbed:
        same_turn = client.prompt | {"events": []}
        for request, code, words in REFUSALS:
            error, prompt = client.send(request)
            assert (error["code"], prompt) == (code, same_turn), str(request)[:80]
            assert words in error["message"] and len(error["message"]) < 400
        assert client.move("check", id=1) == undisturbed.move("check")
        assert client.play_on() == undisturbed.play_on()
        assert client.close() == 0


@pytest.mark.parametrize("request_", [{"move": "check"}, {"op": "hint"}, {"op": "rules"}])
def test_no_game(request_):
    with Client() as client:
        error, prompt = client.send(request_)
        assert (error["code"], prompt["type"]) == ("no_game", "ready")
        assert client.send(new(game="yatz"))[-1]["type"] == "turn"


def test_no_hint(tmp_path):
    env = add_package(tmp_path, "down", COUNTDOWN, {"countdown": "Countdown"})
    with Client("countdown", env=env) as client:
        error, turn = client.send({"op": "hint"})
        assert (error["code"], turn["id"]) == ("no_hint", 1)
        assert client.play_on()["reason"] == "finished"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("def play(self, move): 1 / 0", "ZeroDivisionError"),
        ("def play(self, move): raise SystemExit(0)", "SystemExit"),
        ("def play(self, move): self.turn = 7", "seat 7"),
        ("def play(self, move): self.left = 0", "no legal move"),
        ("def play(self, move): self.announce({'type': object()})", "not JSON"),
        ("def interpret(self, text): raise KeyError(text)", "KeyError"),
    ],
)
def test_plugin_error_drops_the_game_and_no_more(tmp_path, fault, cause):
    source = f"{COUNTDOWN}\n    {fault}\n"
    env = add_package(tmp_path, "down", source, {"countdown": "Countdown"})
    with Client(env=env) as client:
        client.send(new(game="countdown"))
        error, prompt = client.move("three" if "interpret" in fault else "one")
        assert (error["code"], prompt["type"]) == ("plugin_error", "ready")
        assert cause in error["message"]
        client.send(new(game="yatz"))
        assert client.play_on()["reason"] == "finished"
        assert client.close() == 0


def test_bad_rig_is_judged_when_drawn_and_leaves_no_game_on():
    with Client() as client:
        client.send(new(game="yatz", rig=[1, 2, 3, 4, 5, 9]))
        error, prompt = client.move("reroll 1")
        assert (error["code"], prompt["type"]) == ("bad_rig", "ready")
        client.send(new(game="yatz"))
        error, prompt = client.send(new(rig=["Ah", "Ah"]))
        assert (error["code"], prompt["type"]) == ("bad_rig", "ready")
        assert client.send(new(game="yatz"))[-1]["type"] == "turn"


def test_a_dropped_game_gets_no_end_and_makes_the_status_1(tmp_path):
    done = gamehost("serve", "commerce", "--rig", "Ah Ah", "--record", tmp_path / "game")
    assert [m.get("code") for m in json_lines(done.stdout)] == [None, "bad_rig"]
    assert (done.returncode, (tmp_path / "game").exists()) == (1, False)

    with Client("commerce", "--record", tmp_path / "game.jsonl") as client:
        assert [m["type"] for m in client.send(new(game="yatz"))] == ["start", "turn"]
        client.play_on()
        assert client.close() == 1
    assert sorted(path.name for path in tmp_path.glob("game*")) == ["game-2.jsonl", "game.jsonl"]


@pytest.mark.parametrize(
    ("requests", "status", "last"),
    [
        ([{"move": "score 14"}, {"move": "score 13"}], 3, "error"),
        ([{"move": "score 13"}], 3, "turn"),
        ([{"op": "quit"}], 0, "turn"),
        ([{"move": f"score {slot}"} for slot in range(1, 14)], 0, "end"),
    ],
)
def test_strict(requests, status, last):
    done = gamehost("serve", "yatz", "--strict", "--seed", 1, stdin=as_lines(*requests))
    validate(json_lines(done.stdout))
    assert (done.returncode, json_lines(done.stdout)[-1]["type"]) == (status, last)
    assert bool(done.stderr) == bool(status)


@pytest.mark.parametrize(
    ("bad", "code"),
    [(b'{"move":"fly"}', "illegal_move"), (b"[", "bad_json"), (b"x" * (2 << 20), "too_long")],
    ids=range(3),
)
def test_strict_names_the_input_line_as_an_editor_counts(bad, code):
    script = b'{"move":"reroll 1"}\r\n\r\n{"op":"rules"}\n' + bad + b"\n"
    done = gamehost("serve", "yatz", "--strict", stdin=script)
    assert done.stderr.startswith(f"gamehost: Input line 4: {code}: ")


def test_a_game_that_fails_leaves_the_command_that_repeats_the_failure(tmp_path):
    source = COUNTDOWN.replace("self.last = self.turn", "self.last = 1 // (self.left - 3)")
    env = add_package(tmp_path, "fragile", source, {"fragile": "Countdown"})
    moves = as_lines({"move": "one"}, {"move": "one"})
    done = gamehost("serve", "fragile", "client", "client", stdin=moves, env=env)
    record = re.search(r"gamehost replay (\S+)", done.stderr)[1]
    assert "ZeroDivisionError" in gamehost("replay", record, "--verify", env=env).stderr


def test_crlf_a_bom_blank_lines_and_no_last_newline_read_like_a_clean_file():
    clean = as_lines({"move": "reroll 1"}, {"move": "score chance"})
    saved = "\ufeff" + clean.replace("\n", "\r\n\r\n \t\n").rstrip()
    first, second = (gamehost("serve", "yatz", "--seed", 1, stdin=text) for text in (clean, saved))
    assert second.stdout == first.stdout
    assert json_lines(second.stdout)[-1]["id"] == 3


@pytest.mark.slow
def test_a_line_of_a_gigabyte_costs_no_more_memory_than_one_of_two_megabytes():
    def peak_after(megabytes):
        for _ in range(megabytes):
            client.process.stdin.write(b"x" * MIB)
            peaks.append(host.memory_info().rss)
        error, _ = client.send(b"")
        assert error["code"] == "too_long"
        return max(peaks)

    with Client("yatz") as client:
        host, peaks = psutil.Process(client.process.pid), []
        small = peak_after(2)
        assert peak_after(1024) < small + 4 * MIB
        assert client.move("score chance")[0]["id"] == 2


@pytest.mark.parametrize(("ending", "status"), [("input", 0), ("reader", 0), ("ctrl-c", 130)])
def test_every_ending_is_quiet_and_leaves_the_record_whole(tmp_path, ending, status):
    record = tmp_path / "game.jsonl"
    with Client("yatz", "--record", record) as client:
        client.move("score chance")
        process = client.process
        if ending == "ctrl-c":
            process.send_signal(signal.SIGINT)
        elif ending == "reader":
            process.stdout.close()
            process.stdin.write(b'{"op":"rules"}\n')
            process.stdin.flush()
        else:
            process.stdin.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (status, b"")
    assert json.loads(record.read_text().splitlines()[-1])["move"] == "score chance"
    assert gamehost("replay", record, "--verify").returncode == 0


@pytest.mark.parametrize("arguments", [["games"], ["rules", "poker"], ["schema"], ["--help"]])
def test_a_reader_that_has_gone_causes_no_complaint(arguments):
    with subprocess.Popen(
        [GAMEHOST, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("line", "is_good"),
    [
        ({"move": "score 1", "id": 1, "say": "hi"}, True),
        ({"move": "score 1", "note": [1]}, True),
        ({"op": "hint"}, True),
        ({"op": "move", "move": "score 1"}, False),
        ({"op": "hint", "move": "score 1"}, False),
        ({"move": 1}, False),
    ],
)
def test_the_schema_and_the_host_agree_on_requests(line, is_good):
    requests = validator().evolve(
        schema=validator().schema | {"anyOf": [{"$ref": "#/$defs/client"}]}
    )
    assert requests.is_valid(line) == is_good
    assert ("bad_request" not in gamehost("serve", "yatz", stdin=as_lines(line)).stdout) == is_good
