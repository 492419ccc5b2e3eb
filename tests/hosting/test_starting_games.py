"""What is refused or said as a game starts, and the commands that it leaves behind."""

import json
import shlex

import pytest

from gamehost.core.game import Game
from gamehost.core.outcome import judge
from gamehost.hosting.series import wins_after
from gamehost.records import paths
from support.commands import gamehost, json_lines
from support.pty_console import Console
from support.pty_games import records

BOT = "def bot(turn):\n    raise KeyError('boom')\n"


@pytest.mark.parametrize(("command", "person"), [("play", "human"), ("serve", "client")])
def test_a_misspelt_function_is_refused_before_the_game(tmp_path, home, command, person):
    (tmp_path / "mine.py").write_text(BOT)
    done = gamehost(command, "poker", person, "mine.py:bott", "-o", "dealer=1", cwd=tmp_path)
    assert (done.returncode, done.stdout, records(home)) == (2, "", [])
    assert "Cannot load mine.py:bott" in done.stderr


def test_a_terminal_shows_a_bots_last_words_once(tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    with Console(
        "serve", "poker", "client", f"{tmp_path}/mine.py:bot", "-o", "dealer=0"
    ) as console:
        console.wait('"type":"turn"')
        assert console.raw.count(b"KeyError: 'boom'") == 1 and b"has a fault (crash)" in console.raw


@pytest.mark.parametrize("name", ["bob's&ann.jsonl", "-a $b.jsonl"])
def test_a_shell_can_take_the_resume_command(tmp_path, name):
    left = gamehost("play", "yatz", f"--record={name}", stdin="score chance\n", cwd=tmp_path)
    command = shlex.split(left.stdout.rpartition("To go on: gamehost")[2])
    assert gamehost(*command, stdin="score ones\n", cwd=tmp_path).returncode == 0
    assert (tmp_path / name).read_text().count('"move":"score') == 2


def test_the_resume_command_confines_a_bot_again(tmp_path):
    left = gamehost("play", "poker", "human", "cat -u", "-o", "dealer=1", "--wrap", "timeout 60")
    assert "gamehost play --resume --wrap 'timeout 60' " in left.stdout


def test_words_are_quoted_for_windows(monkeypatch):
    words = [r"C:\games\a.jsonl", "bob's&ann", 'say "hi"', "a b\\"]
    with monkeypatch.context() as patch:
        patch.setattr(paths.os, "name", "nt")
        quoted = list(map(paths.shell_word, words))
    assert quoted == [words[0], '"bob\'s&ann"', r'"say \"hi\""', r'"a b\\"']


def test_a_review_says_once_what_old_records_assume(tmp_path):
    table = ["poker", "-o", "hands=1", "-o", "dealer=1", "--games=2", "--record", tmp_path / "old"]
    gamehost("serve", *table, stdin='{"move":"check"}\n{"move":"fold"}\n{"move":"stand"}\n' * 8)
    for path in (tmp_path / "old").iterdir():
        header, *lines = json_lines(path.read_text())
        del header["options"]["offer_every"]
        path.write_text("".join(json.dumps(line) + "\n" for line in [header, *lines]))
    done = gamehost("review", tmp_path / "old", "--player=client")
    assert done.stderr.count("is older than the option offer_every") == 1


def test_a_series_counts_outright_wins():
    wins = []
    for scores in ([3, 1, 0], [2, 2, 0], [0, 1, 5], [9, 1, 1]):
        wins = wins_after(wins, judge(scores, [None] * 3, "finished"), Game)
    assert wins == [2, 0, 1]
    assert wins_after([], judge([7], [None], "finished"), Game) == []
