"""Finding the right saved game, and the index that spares reading them all."""

import json
import os
import resource
import subprocess

import pytest

from gamehost.coach.stats import summaries
from gamehost.records import index
from gamehost.records.saved_games import last_played, latest_unfinished
from support.commands import GAMEHOST, ROOT, gamehost

FINISHED = (ROOT / "tests/promises/samples/yatz.record.jsonl").read_bytes()
FINISHED = FINISHED.replace(b'"client"', b'"human"')
HEADER, FIRST_MOVE, *_ = FINISHED.splitlines(keepends=True)
UNFINISHED = HEADER + FIRST_MOVE


@pytest.fixture
def save(home):
    """Each game that it saves is newer than the one before."""
    folder = home / "games"
    folder.mkdir(parents=True)

    def save(name, data):
        path = folder / f"{name}.jsonl"
        path.write_bytes(data)
        os.utime(path, (0, len(list(folder.iterdir()))))
        return path

    return save


@pytest.mark.parametrize(
    ("newest", "why"),
    [
        (HEADER + b"{nonsense\n" + FIRST_MOVE, "line 2 is damaged"),
        (b"no record at all\n", "no game in it"),
        (UNFINISHED.replace(b'"rules_version":1', b'"rules_version":9'), "rules version 9"),
        (UNFINISHED.replace(b'"game":"yatz"', b'"game":"gone"'), "is not installed"),
        (HEADER + b'{"type":"move","seat":0,"move":"fly"}\n', "does not replay"),
    ],
    ids=["damaged", "no header", "rules", "uninstalled", "illegal"],
)
def test_resuming_says_which_newer_game_it_skips_and_why(save, newest, why):
    older, told = save("older", UNFINISHED), []
    save("newest", newest)
    assert latest_unfinished(None, told.append).path == older
    [notice] = told
    assert "newest.jsonl" in notice and why in notice


def test_only_the_first_few_skipped_games_are_named(save):
    told = []
    for number in range(8):
        save(number, UNFINISHED.replace(b'"rules_version":1', b'"rules_version":9'))
    assert latest_unfinished(None, told.append) is None
    assert told[3:] == ["So are 5 more."]


def test_a_game_that_was_left_at_once_does_not_hide_the_last_real_one(save):
    empty = save("empty", HEADER)
    assert last_played() == empty
    real = save("real", FINISHED)
    gamehost("play", "poker", "casual", "-o", "dealer=0")  # the bot moves, and the person leaves
    assert last_played() == real
    assert "yatz, good to its result" in gamehost("replay", "--verify").stdout


def test_a_small_record_opens_in_little_memory(save):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (250_000 << 10,) * 2)

    command = [GAMEHOST, "replay", save("game", FINISHED), "--verify"]
    assert subprocess.run(command, preexec_fn=limit_memory, capture_output=True).returncode == 0


def games_counted():
    return sum(summary.games for summary in summaries(lambda problem: None))


def test_a_game_that_has_been_seen_is_not_read_again(save, monkeypatch):
    save("game", FINISHED)
    counted = games_counted()
    monkeypatch.setattr(index, "read_record", lambda path: pytest.fail("it was read"))
    assert games_counted() == counted > 0
    assert latest_unfinished() is None


def test_the_records_stay_the_truth(save, home):
    first, second = save("first", FINISHED), save("second", UNFINISHED)
    one = games_counted()
    second.write_bytes(FINISHED)
    assert games_counted() == 2 * one
    first.unlink()
    assert games_counted() == one
    stored = home / "index.json"
    for spoilt in (stored.read_bytes()[:-9], json.dumps({"format": 99, "entries": []}).encode()):
        stored.write_bytes(spoilt)
        assert games_counted() == one
