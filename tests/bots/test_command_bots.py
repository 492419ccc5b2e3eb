"""Bots that the host starts, each a real process."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from msgspec.structs import replace

from gamehost.bots.pipes import PolledPipes, ThreadedPipes
from gamehost.bots.pool import BotLimits, BotPool
from gamehost.registry.setups import setup_from_arguments
from gamehost.worker import start_apart
from support.arena import records, result, running
from support.client import Client, validate
from support.commands import GAMEHOST, PATIENCE, gamehost, installed

NO_FAULTS = {"timeout": 0, "crash": 0, "illegal": 0}
PATIENT = ("--move-time", 60)
HASTY = ("--move-time", 1, "--startup-time", 0)


@pytest.mark.parametrize(
    ("habit", "kind", "words"),
    [
        ("silent", "timeout", "no move in 1 s"),
        ("deaf", "timeout", "no move in 1 s"),
        ("unflushed", "timeout", "flush after each line"),
        ("blank-lines", "timeout", "no move"),
        ("stubborn-silent", "timeout", "no move"),
        ("twice", "illegal", "Answer each `turn` once"),
        ("stale", "illegal", "This is turn 1, not '2'"),
        ("logs", "illegal", r"'thinking \x1b[31m[bold]hard'"),
        ("logs", "illegal", "log to stderr"),
        ("endless-line", "illegal", "at most 1,048,576 bytes"),
        ("bad-utf8", "illegal", r'{"move":"\xff"}'),
        ("illegal", "illegal", """'{"move": "7"}'. '7' is not a move now"""),
        ("op", "illegal", "may only send moves"),
        ("crashes", "crash", "status 1.\nThe last of its stderr:\n  | first words\n  | last \\x1b"),
        ("deep-stack", "crash", "| TypeError: oops\n  |     at frame0\n"),
        ("stubborn-crashes", "crash", "status 1"),
        ("killed", "crash", "signal 9"),
        ("closes-stdout", "crash", "closed its stdout"),
    ],
)
def test_a_fault_costs_only_its_own_game(bots, tmp_path, habit, kind, words):
    clock = HASTY if kind == "timeout" else PATIENT
    padding = "padding=300000" if habit == "deaf" else "padding=0"  # more than a pipe holds
    out = tmp_path / "out"
    command = ("match", "pick", bots(habit), "low", "--games", 2, "-o", padding, "--out", out)
    done = gamehost(*command, *clock)
    assert done.returncode == 0
    assert not bots.alive()
    for said in (done.stdout, done.stderr):
        assert f"bot has a fault ({kind}) in seat 0 at move" in said
        assert words in said
        assert "\x1b" not in said
    assert "Faults touched 2 of 2 games" in done.stdout
    report = result(*command, *clock)
    bot, low = report["players"]
    assert (bot["faults"], bot["win_rate"]) == (NO_FAULTS | {kind: 2}, 0)
    assert (low["faults"], low["win_rate"]) == (NO_FAULTS, 1)
    for seat, lines in enumerate(records(out).values()):
        assert lines[-1]["faults"][seat] == kind
        assert [line for line in lines[1:] if line.get("seat") == seat][-1]["move"] == "0"


def test_a_fault_is_told_before_its_deal_is_over(bots):
    with running("match", "pick", "raises", bots("silent"), "--move-time", 600) as host:
        assert "raises has a fault (crash)" in host.stderr.readline()
        host.terminate()
        host.wait(PATIENCE)


@pytest.mark.slow
def test_an_unfinished_line_is_named(bots):
    clock = ("--move-time", 5, "--startup-time", 0)
    done = gamehost("match", "solo", bots("no-newline"), "--games", 1, *clock)
    assert "end each reply with a newline" in done.stdout


@pytest.mark.parametrize("habit", ["good", "windows", "floods-stderr", "stubborn", "talks"])
def test_these_are_no_faults(bots, habit):
    report = result("match", "pick", bots(habit), "high", "--games", 4, "--seed", 1, *PATIENT)
    expected = result("match", "pick", "bot=high", "high", "--games", 4, "--seed", 1)
    assert report == expected
    assert not bots.alive()


def test_a_late_reply_is_never_played(bots, tmp_path):
    out = tmp_path / "out"
    report = result("match", "solo", bots("late"), "--games", 3, "--move-time", 2, "--out", out)
    assert report["players"][0]["faults"] == NO_FAULTS | {"timeout": 1}
    moves = [[line["move"] for line in lines if "move" in line] for lines in records(out).values()]
    assert moves == [["2", "0"], ["2", "2"], ["2", "2"]]


def test_a_bot_is_started_afresh_after_a_fault(bots):
    report = result("match", "solo", bots("crashes-once"), "--games", 5, *PATIENT)
    assert report["faulted_games"] == 1
    assert len(bots.pids()) == 2


def test_a_bot_that_exits_between_games_loses_the_next(bots):
    done = gamehost("match", "solo", bots("one-game"), "--games", 4, *PATIENT)
    assert "Faults touched 2 of 4 games" in done.stdout
    assert "It exited between games. Keep reading until the end of input" in done.stdout


def test_what_a_bot_hears(bots):
    result("match", "solo", bots("good"), "--games", 2, "--move-time", 50, "--startup-time", 200)
    (heard,) = bots.transcripts()
    validate(heard)
    assert [message["type"] for message in heard] == [
        "hello",
        *["start", "turn", "turn", "end"] * 2,
    ]
    turns = [message for message in heard if message["type"] == "turn"]
    assert [turn["id"] for turn in turns] == [1, 2, 3, 4]
    assert 200_000 < turns[0]["time_ms"] <= 250_000
    assert all(20_000 < turn["time_ms"] <= 50_000 for turn in turns[1:])


def test_retries_are_for_each_move(bots):
    command = ("match", "solo", bots("third-try"), "--games", 1, *PATIENT)
    assert result(*command, "--retries", 2)["faulted_games"] == 0
    (heard,) = bots.transcripts()
    assert [message.get("code") or message.get("id") for message in heard[2:-1]] == [
        *[1, "bad_json", 1, "illegal_move", 1],
        *[2, "bad_json", 2, "illegal_move", 2],
    ]
    assert [len(message["events"]) for message in heard if message.get("id") == 2] == [1, 0, 0]
    assert result(*command, "--retries", 1)["players"][0]["faults"]["illegal"] == 1


def test_retries_share_one_clock(bots):
    report = result("match", "solo", bots("slowly-wrong"), "--games", 1, "--retries", 999, *HASTY)
    assert report["players"][0]["faults"] == NO_FAULTS | {"timeout": 1}


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("command", ["match", "tournament"])
def test_no_process_sees_a_deal_twice_and_few_are_started(bots, command, jobs):
    players = [bots("good", "same")] * 3
    result(command, "pick", *players, "--games", 36, "--jobs", jobs, *PATIENT)
    games = 0
    for heard in bots.transcripts():
        deals = [message["view"]["deal"] for message in heard if message["type"] == "end"]
        assert len(deals) == len(set(deals))
        games += len(deals)
    assert games == (36 * 3 if command == "match" else 3 * 36 * 2)
    assert len(bots.pids()) <= jobs * 3 * (3 if command == "match" else 2)


def test_past_the_limit_the_longest_idle_process_is_ended(bots):
    setup = setup_from_arguments("yatz", [bots("good")], None, seats=1, options=[], seed="")
    with BotPool(BotLimits(), most_processes=2) as pool:
        first, second, again, _ = [
            pool.players(replace(setup, rotation=rotation))[0] for rotation in (0, 1, 0, 2)
        ]
        assert again is first
        assert (first.process.exit_status, second.process.exit_status) == (None, 0)
    assert (len(bots.pids()), bots.alive()) == (3, [])


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("./missing", "No such file"),
        ("no-such-program now", "No such file"),
        ("./plain", "Make it executable"),
        ("./headless", "#! line"),
        ("python 'unclosed", "no closing quotation"),
    ],
)
def test_a_command_that_cannot_start_is_refused_first(tmp_path, command, words, jobs):
    (tmp_path / "plain").write_text("#!/bin/sh\n")
    (tmp_path / "headless").write_text("echo\n")
    (tmp_path / "headless").chmod(0o755)
    arguments = ("low", "high", command, "--out", "out", "--jobs", jobs)
    done = gamehost("tournament", "pick", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert not (tmp_path / "out").exists()


def test_wrap_goes_before_the_command(bots, tmp_path):
    wrap = shlex.join(["sh", "-c", 'echo "wrapped $1" >&2; exec "$@"', "sh"])
    result("match", "solo", bots("good"), "--games", 1, "--wrap", wrap, "--out", tmp_path / "out")
    log = (tmp_path / "out/stderr/1-bot.log").read_text()
    assert log == f"wrapped {sys.executable}\nend of input\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_stderr_is_kept_up_to_a_cap(bots, tmp_path, jobs):
    players = (bots("floods-stderr", "noisy"), bots("good", "..quiet"))
    result("match", "pick", *players, "--games", 4, "--jobs", jobs, "--out", tmp_path, *PATIENT)
    noisy = (tmp_path / "stderr/1-noisy.log").read_bytes()
    assert len(noisy) == 1 << 20
    assert noisy.endswith(b"keeps no more of this bot's stderr]\n")
    assert (tmp_path / "stderr/2-quiet.log").read_text().count("end of input\n") >= 2


def test_serve_keeps_one_process_runs_no_clock_and_passes_on_talk(bots):
    with Client("pick", "client", bots("talks"), "--games", 2) as client:
        client.play_on()
        assert client.close() == 0
    (heard,) = bots.transcripts()
    assert [message["type"] for message in heard].count("end") == 2
    assert not any("time_ms" in message for message in heard)
    assert {"type": "say", "seat": 1, "text": "=1+1 [red]\x1b[2J"} in client.messages[-1]["events"]


def test_serve_copies_a_log_to_a_file_as_text_but_never_to_a_pipe(bots, tmp_path):
    script = '{"move":"0"}\n' * 2
    with (tmp_path / "log").open("w") as log:
        command = [GAMEHOST, "serve", "pick", "client", bots("colours-stderr")]
        subprocess.run(command, input=script.encode(), stdout=subprocess.PIPE, stderr=log)
    assert (tmp_path / "log").read_text() == "\\x1b[31mred\n" * 2 + "end of input\n"
    assert installed(*command[1:], stdin=script).stderr == ""


def test_a_dropped_game_gets_no_end(bots):
    with Client("pick", "client", bots("good"), "--games", 3) as client:
        client.move("0")
        client.send({"op": "new", "game": "pick"})
        assert client.play_on()["faults"] == [None, None]
        client.close()
    (heard,) = bots.transcripts()
    assert " ".join(message["type"] for message in heard) == "hello start turn start turn turn end"


@pytest.mark.parametrize(
    ("bot", "kind", "words"),
    [
        ("raises", "crash", "ZeroDivisionError"),
        ("quits", "crash", "SystemExit"),
        ("cheats", "illegal", "'9' is not a move"),
        ("mute", "illegal", "not NoneType"),
    ],
)
def test_built_in_bots_have_faults_too(bot, kind, words):
    done = gamehost("match", "pick", bot, "low", "--games", 4, "--json")
    assert json.loads(done.stdout)["players"][0]["faults"] == NO_FAULTS | {kind: 4}
    assert done.stderr.count(words) == 1


@pytest.mark.parametrize("kind", [ThreadedPipes, *([PolledPipes] if os.name == "posix" else [])])
def test_pipes_never_block(kind):
    """The program reads all before it writes, and both ways it is more than a pipe holds."""
    echo = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"
    with start_apart([sys.executable, "-c", echo], bufsize=0) as process:
        pipes = kind(process.stdin, process.stdout)
        sent = os.urandom(1 << 20)
        pipes.send(sent)
        assert pipes.receive(0.05) is None
        pipes.end_input()
        chunks = iter(lambda: pipes.receive(PATIENCE), b"")
        assert b"".join(filter(None, chunks)) == sent
        pipes.send(b"too late")
        assert pipes.receive(0) == b""
        pipes.close()
