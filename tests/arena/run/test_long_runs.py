"""What can happen to a run of started bots: files that go, other folders, crowds and traces."""

import json
import re
import shlex
import shutil
from collections import OrderedDict
from io import StringIO
from pathlib import Path

import pytest

from gamehost.arena.contest import Contest
from gamehost.arena.pairings import match_plan, tournament_plan
from gamehost.arena.run import writer
from gamehost.arena.run.capacity import is_crowded, table_order
from gamehost.arena.run.progress import RunProgress
from gamehost.bots.limits import BotLimits
from gamehost.core.setup import PlayerSpec
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player
from support.arena import SHELL_BOT, add_entry, records, result
from support.commands import ROOT, gamehost

SOLITAIRE = Path(__file__).with_name("solitaire-format-1")


def test_a_program_that_disappears_is_that_players_crash(tmp_path):
    folder = add_entry(tmp_path, "ann")
    (folder / "bot").write_text("#!/bin/sh\nrm bot\n" + SHELL_BOT)
    (folder / "bot").chmod(0o755)
    players = ("low", "high", "slow=sh bot.sh", "./bot", "--move-time", 60)
    report = result("tournament", "pick", *players, "--games", 4, cwd=folder)
    crashes = [player["faults"]["crash"] for player in report["players"]]
    assert (report["finished"], crashes) == (True, [0, 0, 0, 6])  # all of its second rotations


def test_a_run_goes_on_from_another_working_folder(tmp_path):
    home, out = add_entry(tmp_path, "home"), tmp_path / "out"
    command = ("match", "pick", "sh -c '. ./bot.sh'", "low", "--move-time", 60, "--out", out)
    result(*command, "--games", 2, cwd=home)
    assert result(*command, "--games", 4, cwd=tmp_path)["faulted_games"] == 0

    moved = shutil.move(home, tmp_path / "moved")
    done = gamehost(*command, "--games", 6, cwd=tmp_path)
    assert (done.returncode, len(records(out))) == (2, 4)
    assert "Go on from the folder where the run began" in done.stderr
    report = result(*command, "--games", 6, cwd=moved)
    assert (report["games"], report["faulted_games"]) == (6, 0)


def test_settings_that_have_not_changed_are_not_replaced(tmp_path):
    command = ("match", "pick", "low", "--games", 2, "-o", "scale=2", "--out", tmp_path)
    result(*command)
    with (tmp_path / "settings.json").open():
        before = (tmp_path / "settings.json").stat().st_ino
        result(*command)
        assert (tmp_path / "settings.json").stat().st_ino == before


@pytest.mark.parametrize(
    ("entrants", "cap", "most"), [(30, 32, 110), (30, 128, 60), (100, 128, 290)]
)
def test_a_crowd_of_commands_is_started_seldom(entrants, cap, most):
    players = [PlayerSpec(f"p{n}", "command", "./bot") for n in range(entrants)]
    settings = {"seats": None, "options": (), "seed": "s", "tables": None, "games": 100}
    plan = tournament_plan(*find_game("poker"), players, **settings)
    alive, started, played = OrderedDict(), 0, 0
    batches = RunProgress(plan).remaining(table_order(plan, cap), is_crowded(plan, cap))
    for table, rounds in batches:
        played += len(rounds)
        for process in [(player, rotation) for rotation in (0, 1) for player in plan.tables[table]]:
            started += process not in alive
            alive[process] = alive.pop(process, None)
            if len(alive) > cap:
                alive.popitem(last=False)
    assert played == 50 * len(plan.tables)
    assert started <= most


def test_a_solitaire_folder_of_format_1_opens_and_grows(tmp_path):
    out = shutil.copytree(SOLITAIRE, tmp_path / "out")
    command = ("tournament", "solo", "random", "cheats", "high")
    for games in (3, 5, 5):
        report = result(*command, "--games", games, "--out", out)
        assert report == result(*command, "--games", games, "--seed", "sample")
    result(*command, "--games", 3, "--seed", "sample", "--out", tmp_path / "new")
    assert records(tmp_path / "new") == records(SOLITAIRE)


@pytest.mark.parametrize("flags", [(), ("--jobs", 2, "--out", "out")])
def test_a_game_that_fails_leaves_a_command_that_repeats_it(tmp_path, flags):
    done = gamehost("match", "brittle", "low", "random", *flags, cwd=tmp_path)
    (failure,) = re.findall("KeyError: 'the last move was .'", done.stderr)
    (command,) = re.findall("To repeat the failure: gamehost (.*)", done.stderr)
    assert (done.returncode, "out/failures" in command) == (1, bool(flags))
    again = gamehost(*shlex.split(command.removesuffix("--debug")), cwd=tmp_path)
    assert (again.returncode, failure in again.stderr) == (1, True)


def test_a_fault_comes_with_the_command_that_feeds_its_trace_to_the_bot(tmp_path):
    add_entry(tmp_path, "ann", move="7")
    command = ("match", "pick", "low", "sh bot.sh", "--games", 2, "--move-time", 60, "--trace")
    assert "--trace needs --out" in gamehost(*command).stderr
    done = gamehost(*command, "--out", tmp_path / "out", cwd=tmp_path / "ann")
    names = sorted(path.name for path in (tmp_path / "out/traces").iterdir())
    assert names == ["000001-1-seat1.ndjson", "000001-2-seat0.ndjson"]
    (feed,) = re.findall("same input alone: gamehost (.*)", done.stdout)
    assert '{"move":"7"}' in gamehost(*shlex.split(feed), cwd=tmp_path / "ann").stdout


def test_past_the_cap_only_first_faults_are_traced(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "MAX_KEPT_TRACE_BYTES", 0)
    players = [f"sh {ROOT}/examples/bots/bot.sh", "sh -c 'read line'"]
    named = [parse_player(text, *find_game("poker")) for text in players]
    plan = match_plan(*find_game("poker"), named, options={"hands": 2}, seed="s", games=6)
    stdout, warnings = StringIO(), []
    with Contest(BotLimits(), 1, None, tmp_path, True, "json", stdout, warnings.append) as contest:
        contest.play(plan, len(plan.players))
    assert json.loads(stdout.getvalue())["faulted_games"] > 1
    assert {path.name[:8] for path in (tmp_path / "traces").iterdir()} == {"000001-1"}
    assert "The traces have reached" in warnings[-1]
