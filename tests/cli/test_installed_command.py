"""Every command, as installed, in a process of its own. Most other tests run them in-process."""

import shlex
import shutil

import pytest

from gamehost.cli.commands import COMMANDS
from support.commands import GAMES, ROOT, installed, json_lines

SAMPLES = ROOT / "tests/promises/samples"
# The line, its exit status, and what it must print.
RUNS = [
    ("replay finished.jsonl --verify", 0, "moves of yatz"),
    ("review finished.jsonl --json", 0, '"loss_per_game"'),
    ("stats --json", 0, "[]"),
    ("games", 0, "commerce"),
    ("rules yatz", 0, "small-straight"),
    ("match poker random random --games 2 -o hands=1 --jobs 2 --json", 0, '"games":2'),
    ("tournament poker random casual --games 2 -o hands=1 --jobs 1 --json", 0, '"rating"'),
    ("report kept --csv", 0, "name,mean"),
    ("trace trace.ndjson --input", 0, '"type":"turn"'),
    ("schema", 0, '"$defs"'),
    ("scaffold pig", 0, "gamehost-pig"),
    ("check yatz --seats 1 --games 1", 0, "passes"),
    ("install", 2, "Missing argument"),
    ("uninstall no-such-plugin", 2, "no-such-plugin"),
    ("plugins", 0, "ok"),
]


@pytest.mark.parametrize(("line", "status", "words"), RUNS, ids=[run[0].split()[0] for run in RUNS])
def test_a_command(line, status, words, tmp_path):
    shutil.copy(SAMPLES / "yatz.record.jsonl", tmp_path / "finished.jsonl")
    shutil.copy(SAMPLES / "bots/trace-format-1.ndjson", tmp_path / "trace.ndjson")
    shutil.copytree(SAMPLES / "release/match", tmp_path / "kept")
    done = installed(*shlex.split(line), cwd=tmp_path)
    assert done.returncode == status, done.stderr
    assert words in done.stdout + done.stderr


@pytest.mark.parametrize("game", GAMES)
def test_a_game_on_pipes(game):
    turn = json_lines(installed("serve", game, "--seed", "test").stdout)[-1]
    assert "Saved" in installed("play", game, stdin=turn["legal"][0]).stdout


def test_no_command_is_left_out():
    always_in_a_process = {"host", "mcp"}  # in their own tests
    tried = {line.split()[0] for line, _, _ in RUNS}
    assert tried | {"play", "serve"} | always_in_a_process == set(COMMANDS)
