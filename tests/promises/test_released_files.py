"""Run folders, settings and an unfinished game, as version 0.1.0 stored them."""

import json
import os
import shutil
from pathlib import Path

import pytest

from support.commands import gamehost, json_lines
from support.pty_console import ENTER, Console

SAMPLES = Path(__file__).parent / "samples/release"
# Each folder's command, which had `--games 4 --seed pin`, and its number of tables.
RUNS = {
    "match": ("match poker a=random b=random -o hands=2", 1),
    "tournament": ("tournament poker a=random b=random c=random --seats 2 -o hands=2", 3),
}
LONG_AGO = 1_000_000_000


def results(report):
    """What the games decide, whatever the statistics made of them."""
    fields = ("name", "games", "mean", "win_rate", "faults")
    players = [{field: player[field] for field in fields} for player in report["players"]]
    return report["seed"], report["games"], report["decisions"], players


def run(command, *flags):
    done = gamehost(*command.split(), "--json", *flags)
    assert done.returncode == 0, done.stderr
    return results(json.loads(done.stdout))


@pytest.mark.parametrize("name", RUNS)
def test_a_released_folder_reopens_and_grows(name, tmp_path):
    command, tables = RUNS[name]
    folder = shutil.copytree(SAMPLES / name, tmp_path / name)
    old = {path: path.read_bytes() for path in (folder / "records").iterdir()}
    for path in old:
        os.utime(path, (LONG_AGO, LONG_AGO))

    released = json.loads((SAMPLES / f"{name}.report.json").read_text())
    assert run(command, "--out", folder, "--games", 4) == results(released)
    unbroken = run(command, "--seed", "pin", "--games", 8)
    assert run(command, "--out", folder, "--games", 8) == unbroken

    assert (len(old), len(list((folder / "records").iterdir()))) == (4 * tables, 8 * tables)
    for path, data in old.items():  # a game that is played again has its record written again
        assert (path.read_bytes(), path.stat().st_mtime) == (data, LONG_AGO)
    assert gamehost("replay", folder, "--verify").returncode == 0


def test_a_released_unfinished_game_is_resumed(home):
    shutil.copytree(SAMPLES / "home", home)
    (record,) = (home / "games").iterdir()
    before = json_lines(record.read_text())
    assert gamehost("play", "--resume", "--plain", stdin="score fours\n").returncode == 0
    after = json_lines(record.read_text())
    assert after[: len(before)] == before
    moves = [(line["seat"], line["move"]) for line in after[len(before) :] if "move" in line]
    assert moves[0] == (0, "score fours")
    assert moves[1][0] == 1
    assert gamehost("replay", record, "--verify").returncode == 0


def test_released_settings_still_hold(home, released_plugin):
    """They have sound and talk off, and `pile` introduced. Its screen rings at every move."""
    shutil.copytree(SAMPLES / "home", home)
    with Console(
        "play", "pile", "human", "random", "--seed", "pin", env=released_plugin
    ) as console:
        assert console.wait("pile-intro", "turns=1") == "turns=1"
        console.press("1", "pile-wait")
        console.press(ENTER, "turns=2")
        assert console.bells == 0

    gamehost("play", "pile", "--plain", stdin="talk\n", env=released_plugin)
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["sound"], stored["talk"], stored["introduced"]) == (False, True, ["pile"])
