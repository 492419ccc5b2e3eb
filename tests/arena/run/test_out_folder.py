"""--out: keeping a run, and going on with it."""

import json
import shutil
import signal
from pathlib import Path

import pytest

from support.arena import records, result, running, timeless, wait_until
from support.commands import PATIENCE, gamehost

SAMPLE = Path(__file__).with_name("folder-format-1")
MATCH = ("match", "pick", "random", "raises", "middle")


def journal_lines(folder):
    journal = folder / "journal.ndjson"
    return journal.read_bytes().count(b"\n") if journal.exists() else 0


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["match", "tournament"])
def test_a_run_killed_again_and_again_ends_as_an_unbroken_one(tmp_path, name):
    out, whole = tmp_path / "out", tmp_path / "whole"
    players = ("random", "random", "waits")
    command = (name, "pick", *players, "--games", 300, "-o", "scale=0.1")
    for jobs in (1, 2, 1):
        enough = journal_lines(out) + 2
        with running(*command, "--out", out, "--jobs", jobs, env={"WAIT_SECONDS": 0.05}) as host:
            wait_until(lambda: journal_lines(out) >= enough)  # noqa: B023
            host.kill()
            stdout, _ = host.communicate(timeout=PATIENCE)
        assert (host.returncode, stdout) == (-signal.SIGKILL, "")
        assert 0 < len(records(out)) < 300
        assert all(lines[-1]["type"] == "result" for lines in records(out).values())
    report = result(*command, "--out", out)
    assert report == result(*command, "--seed", report["seed"], "--out", whole)
    assert records(out) == records(whole)
    assert len(records(out)) == report["games"]


def test_a_journal_cut_anywhere_goes_on(tmp_path):
    command = (*MATCH, "--games", 30, "--out", tmp_path)
    expected = result(*command)
    journal = tmp_path / "journal.ndjson"
    whole = journal.read_bytes()
    for length in (0, 1, whole.index(b"\n"), whole.index(b"\n") + 1, len(whole) - 9):
        journal.write_bytes(whole[:length])
        assert result(*command) == expected
        assert result(*command) == expected


def test_games_may_grow_and_nothing_is_played_twice(bots, tmp_path):
    command = ("tournament", "pick", bots("seeded"), "random", "low", "--move-time", 60)
    first = result(*command, "--games", 4, "--out", tmp_path)
    grown = result(*command, "--games", 10, "--out", tmp_path, "--jobs", 2)
    heard = [message["type"] for transcript in bots.transcripts() for message in transcript]
    assert heard.count("start") == 2 * 10
    assert grown == result(*command, "--games", 10, "--seed", first["seed"])


def test_every_record_verifies(bots, tmp_path):
    players = (bots("talks"), bots("crashes"), "cheats")
    result("match", "pick", *players, "--games", 3, "--out", tmp_path, "--move-time", 60)
    paths = list(tmp_path.rglob("*.jsonl"))
    assert [gamehost("replay", path, "--verify").returncode for path in paths] == [0] * 3


def test_any_other_difference_is_refused_and_named(tmp_path):
    out = tmp_path / "out"
    result(*MATCH, "--out", out)
    before = contents(out)
    for command, name in [
        (("tournament", *MATCH[1:]), "the command"),
        (("match", "team", *MATCH[2:]), "the game"),
        ((*MATCH[:-1], "high"), "players"),
        ((*MATCH[:-1], "m=middle"), "players"),
        ((*MATCH, "-o", "turns=3"), "the option turns was '2' and is now '3'"),
        ((*MATCH, "--memory-limit", "512M"), "--memory-limit was none and is now '512M'"),
        ((*MATCH, "--seed", "other"), "--seed"),
        ((*MATCH, "--games", 99), "--games"),
        ((*MATCH, "--move-time", 2), "--move-time"),
        ((*MATCH, "--startup-time", 2), "--startup-time"),
        ((*MATCH, "--retries", 2), "--retries"),
        ((*MATCH, "--memory-limit", "1G"), "--memory-limit"),
    ]:
        done = gamehost(*command, "--out", out)
        assert (done.returncode, done.stdout) == (2, "")
        assert name in done.stderr
        assert contents(out) == before


def test_other_tables_are_refused(tmp_path):
    command = ("tournament", *MATCH[1:], "--games", 2, "--out", tmp_path)
    result(*command, "--tables", 2)
    assert "--tables was '2' and is now '3'" in gamehost(*command).stderr


def test_two_runs_cannot_share_a_folder(bots, tmp_path):
    command = ("match", "solo", bots("silent"), "--move-time", 600, "--out", tmp_path)
    with running(*command) as host:
        wait_until((tmp_path / "records").exists)
        assert "Another gamehost is using" in gamehost(*command).stderr
        host.terminate()
        host.wait(PATIENCE)


def test_a_damaged_line_is_named_and_can_be_deleted(tmp_path):
    command = (*MATCH, "--out", tmp_path)
    expected = result(*command)
    journal = tmp_path / "journal.ndjson"
    first, second, *rest = journal.read_bytes().splitlines(keepends=True)
    for damaged in (b"junk\n", second.replace(b'"table":0', b'"table":5')):
        journal.write_bytes(b"".join([first, damaged, *rest]))
        done = gamehost(*command)
        assert done.returncode == 1
        assert "line 2 is damaged" in done.stderr
    journal.write_bytes(b"".join([first, first, *rest]))
    assert result(*command) == expected


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("settings.json", '{"folder_format":4}', "folder format 4"),
        ("settings.json", '{"theme":"dark"}', "is not gamehost's"),
        ("records", "mine", "no settings.json"),
    ],
)
def test_a_strange_folder_is_left_alone(tmp_path, name, text, words):
    out = tmp_path / "out"
    out.mkdir()
    (out / name).write_text(text)
    done = gamehost(*MATCH, "--out", out)
    assert done.returncode == 2
    assert words in done.stderr
    assert contents(out) == {out / name: text.encode()}


def test_a_folder_of_format_1_still_opens_and_grows(tmp_path):
    out = shutil.copytree(SAMPLE, tmp_path / "out")
    command = ("tournament", "pick", "random", "cheats", "low", "high", "--seats", 3, "--tables", 2)
    stored = [json.loads(line) for line in (out / "journal.ndjson").read_text().splitlines()]
    again = timeless(gamehost(*command, "--games", 3, "--out", out, "--json").stdout)
    assert journal_lines(out) == len(stored)
    assert again == result(*command, "--games", 3, "--seed", "sample")
    grown = result(*command, "--games", 9, "--out", out)
    assert grown == result(*command, "--games", 9, "--seed", "sample")


def test_the_report_says_what_an_earlier_run_played(tmp_path):
    assert "earlier run" not in gamehost(*MATCH, "--games", 6, "--out", tmp_path).stdout
    assert "folder played 6 games" in gamehost(*MATCH, "--games", 9, "--out", tmp_path).stdout


def test_a_whole_folder_is_verified_and_a_bad_record_named(tmp_path):
    assert "holds no record" in gamehost("replay", tmp_path, "--verify").stderr
    result(*MATCH, "--games", 6, "--out", tmp_path)
    done = gamehost("replay", tmp_path, "--verify")
    assert (done.returncode, done.stdout) == (0, f"{tmp_path}: 6 good of 6.\n")
    spoilt = tmp_path / "records/000001-2.jsonl"
    spoilt.write_text(spoilt.read_text().replace('"move":"1"', '"move":"2"'))
    done = gamehost("replay", tmp_path, "--verify")
    assert (done.returncode, done.stdout) == (1, f"{tmp_path}: 5 good of 6.\n")
    assert str(spoilt) in done.stderr
