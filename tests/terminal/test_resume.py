"""`play --resume`."""

import sys

import pytest

from support.commands import gamehost
from support.pty_games import moves_in, only_record, records

TURNS = [f"score {slot}\n" for slot in range(1, 14)]
BOT = """
import json, pathlib, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        with pathlib.Path(__file__).with_suffix(".heard").open("a") as heard:
            heard.write(json.dumps(message["events"]) + "\\n")
        print(json.dumps({"move": message["legal"][0]}), flush=True)
"""
RESAVED = {
    "cut mid-line": lambda data: data + b'{"type":"move","se',
    "no last newline": lambda data: data.rstrip(),
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "utf-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
}


def play(turns, *arguments):
    return gamehost("play", *arguments, stdin="".join(turns))


@pytest.mark.parametrize("how", RESAVED)
def test_a_resumed_record_ends_up_as_if_never_left(how, home, tmp_path):
    whole = tmp_path / "whole.jsonl"
    play(TURNS, "yatz", "--seed", "1", "--record", whole)
    only_record(home).unlink()
    play(TURNS[:5], "yatz", "--seed", "1")
    path = only_record(home)
    path.write_bytes(RESAVED[how](path.read_bytes()))
    done = play(TURNS[5:], "--resume")
    assert (done.returncode, done.stderr) == (0, "")
    assert only_record(home).read_bytes() == whole.read_bytes()


def test_the_latest_unfinished_game_is_the_one(home):
    play(TURNS[:1], "yatz")
    play([], "commerce")
    play(TURNS, "yatz")
    (home / "games" / "junk.jsonl").write_text("junk")
    assert play([], "--resume").stdout.startswith("Commerce")
    assert play([], "Yatz", "--resume").stdout.startswith("Yatz")
    assert "no unfinished game of poker" in play([], "poker", "--resume").stderr


def test_with_nothing_to_resume_it_fails(home):
    assert play([], "--resume").returncode == 1
    play(TURNS, "yatz")
    before = only_record(home).read_bytes()
    done = play([], "--resume", only_record(home))
    assert done.returncode == 1 and "is over" in done.stderr
    assert only_record(home).read_bytes() == before


def test_a_file_and_its_twin_at_home_go_on_together(home, tmp_path):
    path = tmp_path / "my game.jsonl"
    play(TURNS[:2], "yatz", "--record", path)
    play(TURNS[2:], "--resume", path)
    assert len(moves_in(path)) == 13 and only_record(home).read_bytes() == path.read_bytes()


def test_a_game_from_serve_is_taken_over_and_copied_home(home, tmp_path):
    path = tmp_path / "served.jsonl"
    gamehost("serve", "yatz", "--record", path, stdin='{"move":"score 1"}\n')
    assert "Game over" in play(TURNS[1:], "--resume", path).stdout
    assert only_record(home).read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format":1', b'"format":2', "record format 2"),
        (b'"rules_version":1', b'"rules_version":9', "rules version 9"),
        (b"score ones", b"score nine", "line 2 does not replay"),
    ],
)
def test_a_refused_record_is_left_as_it_is(old, new, cause, home):
    play(TURNS[:2], "yatz")
    path = only_record(home)
    path.write_bytes(before := path.read_bytes().replace(old, new) + b'{"cut')
    done = play(TURNS[2:], "--resume", path)
    assert done.returncode == 1 and cause in done.stderr
    assert records(home) == [path] and path.read_bytes() == before


def test_a_command_in_a_record_runs_only_if_it_is_named_again(home, tmp_path):
    bot, heard = tmp_path / "bot.py", tmp_path / "bot.heard"
    bot.write_text(BOT)
    command = f"{sys.executable} {bot}"
    assert "PLAYER" in play(TURNS[:2], "yatz", f"Rob={command}").stdout
    heard.unlink()

    for arguments in ([], [only_record(home)]):
        done = play(TURNS[2:], "--resume", *arguments)
        assert done.returncode == 2 and "never run" in done.stderr and not heard.exists()
    assert play([], "--resume", only_record(home), "human").returncode == 2

    assert "Rob scored" in play(TURNS[2:3], "--resume", only_record(home), command).stdout
    assert heard.read_text().count('"score"') == 5  # it is told the game so far
    assert "Game over" in play(TURNS[3:], "--resume", command).stdout
    assert gamehost("replay", only_record(home), "--verify").returncode == 0


def test_a_game_that_a_bad_rig_ended_is_not_offered():
    play(TURNS[:1], "yatz")
    assert play(TURNS[:1], "yatz", "--rig", "1 2 3 4 5 9").returncode == 2
    assert "Game over" in play(TURNS[1:], "--resume").stdout


def test_resuming_says_that_a_faulted_seat_stays_passive(home):
    quitter = f"{sys.executable} -c pass"
    play(TURNS[:1], "yatz", "human", f"bot={quitter}")
    done = play(TURNS[1:], "--resume", only_record(home), quitter)
    assert "bot had a fault (crash), so its seat stays passive" in done.stderr
    assert "bot had a fault: crash." in done.stdout


def test_the_way_to_go_on_names_a_record_that_was_asked_for(tmp_path):
    done = play(TURNS[:1], "yatz", "--record", tmp_path / "mine.jsonl")
    assert f"gamehost play --resume {tmp_path / 'mine.jsonl'}" in done.stdout
