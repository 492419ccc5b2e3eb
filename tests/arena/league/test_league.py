"""`gamehost tournament --entries`."""

import os
import re
import shutil
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from support.arena import add_entry, records, result, running, starts, wait_until
from support.commands import PATIENCE, gamehost, installed, json_lines

LIST_COUNTED = """import pathlib, sys
from gamehost.arena.stored_run import counted_records
for deal in counted_records(pathlib.Path(sys.argv[1])): print(*deal, sep="\\n")
"""


@pytest.fixture
def entries(tmp_path):
    return tmp_path / "entries"


@pytest.fixture
def league(tmp_path, entries):
    def command(*more, game="pick", out="out"):
        flags = ("--games", 4, "--move-time", 60, "--seed", "s", "--out", tmp_path / out)
        return ("tournament", game, "--entries", entries, *flags, *more)

    return command


def by_name(report, field):
    return {player["name"]: player[field] for player in report["players"]}


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("records/*")}


def test_entries_are_read_as_students_send_them(entries, league):
    add_entry(entries, "Ann Lee", command=b"\xef\xbb\xbf\r\n\r\n  sh bot.sh \r\n\r\n")
    add_entry(entries, "Zoe\u0308", command="# mine\r\nsh bot.sh".encode("utf-16"))
    folder = add_entry(entries, "a=b", command=b'"sh bot.sh"\r')
    (folder / "command.txt").rename(folder / "Command.TXT.txt")
    for stray in ("__MACOSX/Ann Lee", ".git"):
        (entries / stray).mkdir(parents=True)
    (entries / "notes.txt").write_text("marks")
    report = result(*league("low", out="entries/results"))
    assert list(by_name(report, "games").items()) == [
        (name, 12) for name in ("low", "Ann Lee", "Zo\u00eb", "a=b")
    ]
    assert (report["not_qualified"], report["faulted_games"]) == ([], 0)
    assert result(*league("low", out="entries/results")) == report


def test_those_who_cannot_play_are_left_out_with_a_reason(entries, league):
    add_entry(entries, "good")
    add_entry(entries, "low")
    add_entry(entries, "cheats", move="7")
    add_entry(entries, "crashes", command=b"sh -c 'echo no module numpy >&2; exit 3'")
    add_entry(entries, "missing", command=b"no-such-program bot")
    add_entry(entries, "empty", command=b"\r\n")
    add_entry(entries, "two", command=b"make\n./bot\n")
    add_entry(entries / "nested", "inner")
    (entries / "nested/report.pdf").touch()
    (entries / "bare").mkdir()
    report = result(*league("low", "--jobs", 2))
    words = {
        "bare": "no command.txt",
        "cheats": "'7' is not a move",
        "crashes": "no module numpy",
        "empty": "is empty",
        "low": "same name",
        "missing": "no-such-program",
        "nested": "one folder too deep, in inner",
        "two": "has 2 lines",
    }
    assert [each["name"] for each in report["not_qualified"]] == list(words)
    for each in report["not_qualified"]:
        assert words[each["name"]] in each["reason"]
    assert by_name(report, "games") == {"low": 4, "good": 4}


def test_with_nobody_qualified_the_reasons_are_still_given(entries, league):
    add_entry(entries, "cheats", move="7")
    done = gamehost(*league())
    assert done.returncode == 2
    assert "cheats did not qualify" in done.stderr
    assert "No entrant qualified" in done.stderr


@pytest.mark.parametrize(("game", "new_games"), [("pick", 8), ("solo", 4)])
def test_a_late_entry_plays_only_its_own_tables(tmp_path, entries, league, game, new_games):
    add_entry(entries, "bob", "1")
    add_entry(entries, "cy", "2")
    result(*league(game=game))
    before = stamps(tmp_path / "out")
    add_entry(entries, "ann", "0")
    report = result(*league(game=game))
    after = stamps(tmp_path / "out")
    assert after.items() > before.items()
    assert len(after) == len(before) + new_games == report["games"]
    assert report == result(*league(game=game, out="all at once"))


def test_a_changed_entry_plays_again_on_new_deals(tmp_path, entries, league):
    out = tmp_path / "out"
    for name in ("ann", "bob", "cy"):
        add_entry(entries, name, "0")
    result(*league())
    old = records(out)
    (entries / "ann/move").write_text("2\n")
    report = result(*league())
    listed = installed("-c", LIST_COUNTED, out, command=sys.executable).stdout.splitlines()
    counted = [json_lines(Path(path).read_text()) for path in listed]
    assert (len(counted), report["games"], len(records(out))) == (12, 12, 20)
    scores = []
    for header, *moves, end in counted:
        if "ann" in header["players"]:
            seat = header["players"].index("ann")
            assert {line["move"] for line in moves if line["seat"] == seat} == {"2"}
            assert header["seed"] not in [lines[0]["seed"] for lines in old.values()]
            scores.append(end["scores"][seat])
    assert by_name(report, "mean")["ann"] == sum(scores) / 8

    (entries / "ann/move").write_text("7\n")
    report = result(*league())
    assert (report["games"], report["not_qualified"][0]["name"]) == (4, "ann")
    shutil.rmtree(entries / "ann")
    assert result(*league()) == report | {"not_qualified": []}


def test_what_a_bot_writes_is_no_change(tmp_path, entries, league):
    ann = add_entry(entries, "ann")
    (ann / "starts.txt").write_text("from-the-author's-machine\n")
    add_entry(entries, "bob")
    report = result(*league())
    before = stamps(tmp_path / "out")
    (ann / "__pycache__").mkdir()
    for name in ("__pycache__/bot.pyc", "debug.log", ".DS_Store"):
        (ann / name).write_text("new")
    (ann / "bot.sh").touch()
    assert result(*league()) == report
    assert stamps(tmp_path / "out") == before


def test_a_file_that_the_bot_saves_again_counts_when_it_is_replaced(entries, league):
    saves = b"sh -c 'echo $$ >> weights.json; echo $$ >> made.py; exec sh bot.sh'"
    ann = add_entry(entries, "ann", command=saves)
    (ann / "weights.json").write_text("first\n")
    for _ in range(3):
        assert "has changed" not in gamehost(*league()).stderr
    (ann / "weights.json").write_text("second\n")
    assert "ann has changed" in gamehost(*league()).stderr


def test_after_a_kill_writes_are_no_change_but_later_files_are(tmp_path, entries, league):
    ann, bob, cy = (add_entry(entries, name) for name in ("ann", "bob", "cy"))
    command = league("--games", 10**9)
    for changed in ([], ["ann", "cy"]):
        before = stamps(tmp_path / "out")
        with running(*command) as host:
            wait_until(lambda: stamps(tmp_path / "out").keys() - before)  # noqa: B023
            host.kill()
            _, stderr = host.communicate(timeout=PATIENCE)
        assert re.findall(r"(\w+) has changed", stderr) == changed
        with (ann / "bot.sh").open("a") as file:
            file.write("# better\n")
        (cy / "move").write_text("2\n")
        os.utime(cy / "move", (0, time.time() + 60))  # as if it came a minute after the kill
    assert starts(bob) > 1


def test_an_entry_whose_program_has_gone_stops_nobody_else(tmp_path, entries, league):
    program = tmp_path / "shared-sh"
    program.symlink_to(shutil.which("sh"))
    add_entry(entries, "ann", command=f"{program} bot.sh".encode())
    report = result(*league("low", "high"))
    program.unlink()
    without = result(*league("low", "high"))
    assert (without["games"], without["not_qualified"][0]["name"]) == (4, "ann")
    program.symlink_to(shutil.which("sh"))
    before = stamps(tmp_path / "out")
    assert result(*league("low", "high")) == report
    assert stamps(tmp_path / "out") == before


def test_with_some_tables_a_late_entry_gets_its_share(tmp_path, entries, league):
    add_entry(entries, "bob")
    command = league(*["low"] * 5, "--tables", 6)
    result(*command)
    before = stamps(tmp_path / "out")
    add_entry(entries, "ann")
    report = result(*command)
    assert stamps(tmp_path / "out").items() > before.items()
    assert (report["tables"], by_name(report, "games")["ann"]) == (8, 8)
    assert Counter(by_name(report, "games").values()) == {8: 5, 12: 2}
    assert result(*command) == report
    assert "--tables was '6' and is now '7'" in gamehost(*command, "--tables", 7).stderr


def test_a_wrapper_can_name_the_entrants_folder(entries, league):
    folder = add_entry(entries, "ann lee")
    wrap = """sh -c 'echo "$0" > wrapped.txt; exec "$@"' {folder}"""
    assert result(*league("--wrap", wrap))["not_qualified"] == []
    assert (folder / "wrapped.txt").read_text() == f"{folder}\n"
    done = gamehost(*league("--wrap", wrap), cwd=entries)
    assert (done.returncode, "only from where it began" in done.stderr) == (2, True)
