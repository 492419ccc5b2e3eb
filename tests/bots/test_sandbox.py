"""--sandbox, against folders and files that the tests make."""

import re
import shutil
import socket

import pytest
from started import Played

from gamehost.core.errors import UsageError
from support.arena import add_entry, result
from support.commands import ROOT, gamehost, installed
from support.sandboxes import needs


@pytest.fixture
def ann(tmp_path):
    needs("bwrap")
    return shutil.copytree(ROOT / "examples/bots", tmp_path / "ann")


def stderr_of(command, folder, **limits):
    played = Played(command, folder=folder, sandbox=True, memory_limit=512 << 20, **limits)
    assert played.faults == []
    return played.stderr.decode()


@pytest.mark.parametrize(
    "command",
    ["./bot.sh", "./bot.py", "python bot.py", "node bot.js", "greedy.py:choose", "sh {}/bot.sh"],
)
def test_each_language_starts_unchanged(ann, command):
    needs(*{"node"}.intersection(command.split()))
    assert stderr_of(command.format(ann), ann) == ""


def test_it_hides_the_environment_processes_and_other_files(ann, tmp_path, monkeypatch):
    monkeypatch.setenv("MADE_UP_VARIABLE", "made-up-value")
    (tmp_path / "plan").write_text("the rival's plan")
    (ann / "link").symlink_to(tmp_path / "plan")
    look = f"cat /proc/[0-9]*/environ /proc/self/status ../plan link {tmp_path}/plan"
    write = "touch new /new /usr/new /dev/new /tmp/new; echo processes /proc/[0-9]*"
    seen = stderr_of(f"sh -c '({look}; {write}) >&2; exec ./bot.sh'", ann)
    assert "HOME=/tmp" in seen
    assert "made-up-value" not in seen and "the rival's plan" not in seen
    assert re.findall(r"Cap(?:Eff|Prm):\s+(\w+)", seen) == ["0" * 16] * 2
    assert seen.count("Read-only file system") == 4
    assert len(re.search("processes (.*)", seen)[1].split()) == 3


def test_it_has_no_network(ann):
    with socket.create_server(("127.0.0.1", 0)) as server:
        call = f"import socket; socket.create_connection({server.getsockname()})"
        (ann / "call.py").write_text(call)
        seen = stderr_of("sh -c 'python3 call.py; exec ./bot.sh'", ann)
    assert "ConnectionRefusedError" in seen


def test_the_run_and_the_home_are_hidden_in_the_bots_own_folder(ann):
    (ann / "deep/home").mkdir(parents=True)
    (ann / "deep/home/settings.json").touch()
    (ann / "deep/weights").touch()
    (ann / "look.sh").write_text("read hello; read start; find deep >&2; exit 3")
    command = ("match", "yatz", "sh look.sh", "--games", 2, "--sandbox", "--out", "deep/out")
    gamehost(*command, cwd=ann, env={"GAMEHOST_HOME": ann / "deep/home"})
    (log,) = ann.glob("deep/out/stderr/*")
    assert log.read_text().split() == ["deep", "deep/weights"] * 2
    done = gamehost(*command[:-1], ".", cwd=ann)
    assert (done.returncode, "a folder of its own" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("sh ../other.sh", "'../other.sh' is outside them"),
        ("cd .. && sh other.sh", "is outside them"),
        ("no-such-program bot", "Check its name"),
        ("./greedy.py", "Make it executable"),
    ],
)
def test_what_cannot_start_in_it_is_refused(ann, tmp_path, command, words):
    (tmp_path / "other.sh").touch()
    (ann / "greedy.py").chmod(0o644)
    with pytest.raises(UsageError, match=words):
        Played(command, folder=ann, sandbox=True)


@pytest.mark.parametrize(
    ("stand_in", "words"), [("", "needs bubblewrap"), ("echo no room >&2; exit 1", "here: no room")]
)
def test_without_a_working_bubblewrap_nothing_is_played(tmp_path, stand_in, words):
    if stand_in:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{stand_in}\n")
        (tmp_path / "bwrap").chmod(0o755)
    command = ("match", "solo", "low", "--sandbox", "--out", tmp_path / "out")
    done = installed(*command, env={"PATH": tmp_path})
    assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)
    assert not (tmp_path / "out").exists()


def test_a_league_goes_on_in_another_sandbox_but_not_in_none(tmp_path):
    needs("bwrap")
    entries = tmp_path / "entries"
    add_entry(entries, "ann")
    add_entry(entries, "option", command=b"-i sh bot.sh")
    (tmp_path / "private").write_text("the-teacher's-words")
    link = add_entry(entries, "link") / "command.txt"
    link.unlink()
    link.symlink_to(tmp_path / "private")
    league = ("tournament", "pick", "low", "--entries", entries, "--out", tmp_path / "out")
    assert gamehost(*league, "--games", 2).stderr.count("Add --sandbox") == 1
    assert "--sandbox" not in gamehost(*league, "--games", 4, "--wrap", "env").stderr
    report = result(*league, "--games", 6, "--sandbox")
    assert (report["games"], report["faulted_games"]) == (6, 0)
    link, option = (each["reason"] for each in report["not_qualified"])
    assert link == "command.txt is a link that leads out of the entry."
    assert "not with '-i'" in option
    assert "the sandbox was '--sandbox'" in gamehost(*league, "--games", 6).stderr
