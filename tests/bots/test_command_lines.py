"""Commands as people type them: each works, or the message says what to type."""

import os
import re
import shlex
import sys

import pytest
from started import PYTHON, Played, write_bot

from gamehost.bots import diagnosis
from gamehost.bots.command_line import BotCommand, split_command
from gamehost.bots.limits import BotLimits
from gamehost.core.errors import UsageError
from gamehost.core.setup import PlayerSpec
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player
from support.commands import gamehost

REPORT = "print(os.getcwd(), os.environ.get('DEBUG'), *sys.argv[1:], sep='|', file=sys.stderr)"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    for path in ("bot.py", "x/bot.py", "my bots/bot.py", "Ann's bots/bot.py", "me/own.py"):
        write_bot(tmp_path / path, before=REPORT)
        (tmp_path / path).write_text(f"#!{sys.executable} -S{(tmp_path / path).read_text()}")
        (tmp_path / path).chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    monkeypatch.delenv("DEBUG", raising=False)


@pytest.mark.parametrize("wrap", [None, "env"])
@pytest.mark.parametrize(
    ("player", "report"),
    [
        ("{python} ~/own.py", "{here}|None"),
        ("~/own.py '~' ~/a --weights=~/b a~", "{here}|None|~|{here}/me/a|--weights={here}/me/b|a~"),
        ("DEBUG=1 {python} bot.py", "{here}|1"),
        ("v2=DEBUG=true ./bot.py", "{here}|true"),
        ("OTHER=2 DEBUG='a b' ./bot.py", "{here}|a b"),
        ("PYTHONPATH=./lib ./bot.py", "{here}|None"),
        ("cd x && ./bot.py", "{here}/x|None"),
        ("cd x; cd ../my bots&&DEBUG=1 ./bot.py", "{here}/my bots|1"),
        ("./my bots/bot.py", "{here}|None"),
        ("./Ann's bots/bot.py", "{here}|None"),
        ("{python} my bots/bot.py my bots", "{here}|None|my|bots"),
        ("./bot.py '&&' ; $HOME", "{here}|None|&&|;|$HOME"),
    ],
)
def test_these_start(tmp_path, player, report, wrap):
    played = Played(player.format(python=PYTHON), wrap=wrap)
    assert played.faults == []
    assert played.stderr.decode() == report.format(here=tmp_path) + "\n"


@pytest.mark.parametrize(
    ("text", "name", "source"),
    [
        ("A=sh bot.sh", "A", "sh bot.sh"),
        ("NADIR=sh ./bot.sh", "NADIR", "sh ./bot.sh"),
        ("A=./bot ./weights", "A", "./bot ./weights"),
        ("A=only-in-the-sandbox --fast", "A", "only-in-the-sandbox --fast"),
        ("A=env DEBUG=1 ./bot", "A", "env DEBUG=1 ./bot"),
        ("A=DEBUG=1 sh bot.sh", "A", "DEBUG=1 sh bot.sh"),
        ("DEBUG=1 bot.py:choose", "DEBUG=1 bot.py:choose", "DEBUG=1 bot.py:choose"),
        ("A=bot.py:choose", "A", "bot.py:choose"),
    ],
)
def test_a_label_is_told_from_a_variable(text, name, source):
    spec = parse_player(text, *find_game("yatz"))
    assert (spec.name, spec.kind, spec.source) == (name, "command", source)


@pytest.mark.parametrize(
    "player", ["x/", "./my bots/", "debug=1 ./bot.py", "test -d x && ./bot.py"]
)
def test_what_the_message_says_to_type_works(player):
    try:
        (message,) = Played(player).faults
    except UsageError as error:
        message = str(error)
    advice = re.search(r'(?:as in|use) "(.*?)"|use: (.*)', message)
    assert Played(advice[1] or advice[2]).faults == []


@pytest.mark.parametrize(
    "text", ["bot.py", "plain.py", "$ ./bot.py", "(venv) ann@pc:~$ ./bot.py", r"python3 .\bot.py"]
)
def test_what_the_message_says_to_put_in_command_txt_works(tmp_path, text):
    (tmp_path / "plain.py").write_text((tmp_path / "bot.py").read_text())
    try:
        (message,) = Played(PlayerSpec("ann", "command", text, True)).faults
    except UsageError as error:
        message = str(error)
    advice = re.search(r"""(?:as in|write) ["'](.*?)["']""", message)
    assert Played(advice[1]).faults == []
    assert "#!" not in message and "variable" not in message


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("--ro-bind x /x ./bot.py", "begins with a program, not with '--ro-bind'"),
        ("cd x && A=1 -i ./bot.py", "begins with a program, not with '-i'"),
        ("cd nowhere && ./bot.py", "there is no folder 'nowhere'"),
        ("cd x &&", "names no program"),
        ("missing.py:choose", "there is no file 'missing.py'"),
        ("./crlf", "Windows line ending"),
        ("bot.py", '"python bot.py". A function is bot.py:choose'),
        ("./" + "x" * 5000, "File name too long"),
    ],
)
def test_these_are_refused(tmp_path, player, words):
    (tmp_path / "crlf").write_bytes(b"#!/bin/sh\r\n")
    (tmp_path / "crlf").chmod(0o755)
    with pytest.raises(UsageError, match=re.escape(words)):
        Played(player)


def test_a_bot_starts_in_its_folder_which_the_wrapper_can_name(tmp_path):
    """The host's own sandbox.sh runs, and the bot's variables do not reach it."""
    (tmp_path / "sandbox.sh").write_text('echo "$1 ${DEBUG-unset}" >&2; shift; exec "$@"')
    (tmp_path / "x/sandbox.sh").write_text("echo impostor >&2")
    played = Played("DEBUG=1 ./bot.py", folder="x", wrap="sh sandbox.sh {folder}")
    assert played.stderr.decode() == f"{tmp_path}/x unset\n{tmp_path}/x|1\n"


def test_an_accented_file_is_found_in_an_ascii_locale(tmp_path):
    (tmp_path / "roster").write_text(f"z={write_bot(tmp_path / 'zoë.py')}\nrandom", "utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0}
    arguments = ("--roster", "roster", "--games", 2, "--move-time", 60, "--json")
    assert '"faulted_games":0' in gamehost("tournament", "yatz", *arguments, env=locale).stdout


def test_windows_keeps_backslashes_and_is_not_told_of_a_shebang(monkeypatch):
    command = BotCommand("./bot.py")
    with monkeypatch.context() as windows:
        windows.setattr(os, "sep", "\\")
        windows.setattr(os, "name", "nt")
        words = split_command(r'python "C:\my bots\bot.py" .\x')
        message = diagnosis.cannot_start(command, BotLimits(), "", OSError(8, "Not a program"))
    assert words == ["python", r"C:\my bots\bot.py", r".\x"]
    assert "python bot.py" in message and "#!" not in message


def test_words_are_cut_as_a_shell_cuts_them():
    words = ["a b", "it's", '"', "~", "$x", "#"]
    assert split_command(shlex.join(words)) == words
