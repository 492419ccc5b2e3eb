"""`gamehost trace --feed`: how the bot is started, and how its replies are judged."""

import re
import shlex
from pathlib import Path

import pytest
from started import Played, write_bot

from gamehost.bots.feeding import feed_command
from gamehost.bots.limits import BotLimits
from gamehost.bots.reply_judge import ReplyJudge
from gamehost.bots.trace import read_trace
from support.arena import add_entry
from support.commands import gamehost, json_lines

FAILS_ON_TURN_3 = 'write({"move": "pass"}) if turn["id"] == 3 else move(turn)'


@pytest.fixture(scope="module")
def faulted(tmp_path_factory):
    """A command, and its trace of Yatz that ends in an illegal move."""
    folder = tmp_path_factory.mktemp("faulted")
    bot = write_bot(folder / "bot.py", FAILS_ON_TURN_3)
    (folder / "trace").write_bytes(Played(bot, trace=True).traces[0])
    return bot, folder / "trace"


def test_an_illegal_move_that_is_repeated_fails_and_each_reply_has_its_time(faulted):
    bot, trace = faulted
    done = gamehost("trace", trace, "--feed", bot)
    assert (done.returncode, json_lines(done.stdout)[-1]) == (1, {"move": "pass"})
    assert len(re.findall(r"[\d.]+ ms", done.stderr)) == 3
    assert """The bot failed. It wrote '{"move": "pass"}'.""" in done.stderr


def test_a_function_is_fed_a_commands_trace(faulted, tmp_path):
    source = "def choose(turn): return turn.random.choice(turn.imagine().legal)"
    (tmp_path / "f.py").write_text(source)
    done = gamehost("trace", faulted[1], "--feed", "f.py:choose", "--folder", tmp_path)
    assert (done.returncode, len(json_lines(done.stdout))) == (0, 3)
    assert "the trace has 'pass'" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--feed", "casual"], 2, "is a built-in bot"),
        (["--feed", "sh -c :"], 1, "no move for turn 1"),
        (["--wrap", "env"], 2, "for the bot of --feed"),
        (["--feed", "sh -c :", "--wrap", ""], 2, "no sandbox"),
    ],
)
def test_it_says_why_not(faulted, arguments, status, words):
    done = gamehost("trace", faulted[1], *arguments)
    assert (done.returncode, words in done.stderr) == (status, True)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (['{"move":"SCORE  Chance"}'], ""),
        (['{"move":"banana"}'], "banana"),
        (["thinking"], "Write only moves"),
        (['{"move":"score chance","id":2}'], "This is turn 1"),
        (['{"move":"score chance"}'] * 4, "No turn was waiting"),
    ],
)
def test_replies_that_the_trace_has_not_seen(faulted, lines, words):
    judge = ReplyJudge(read_trace(faulted[1]))
    for line in lines:
        judge.hear(line.encode())
    assert words in judge.failure and bool(words) == bool(judge.failure)


def test_the_printed_command_keeps_the_wrapper_and_the_folder_that_it_names(tmp_path):
    ann = add_entry(tmp_path, "ann lee", move="7")
    wrap = """sh -c 'echo "in $0" >&2; exec "$@"'\n {folder}"""
    flags = ("--games", 1, "--move-time", 60, "--trace", "--wrap", wrap, "--memory-limit", "1.5G")
    done = gamehost("match", "pick", "low", "sh bot.sh", *flags, "--out", tmp_path / "out", cwd=ann)
    (feed,) = re.findall("same input alone: gamehost (.*)", done.stdout)
    assert "--memory-limit 1.5G" in feed
    again = gamehost(*shlex.split(feed), cwd=tmp_path)
    assert (again.returncode, again.stdout) == (1, '{"move":"7"}\n')
    assert f"in {ann}\n" in again.stderr


def test_the_printed_wrapper_is_never_a_file_of_the_entrants(tmp_path):
    (tmp_path / "box.sh").touch()
    limits = BotLimits(wrap="./box.sh {folder}")
    command = feed_command(Path("t"), "./bot", limits, str(tmp_path / "ann"), str(tmp_path))
    assert shlex.split(command)[-2:] == ["--wrap", f"{tmp_path}/box.sh {{folder}}"]
