"""The commands, flags and output fields of the releases. A release may add more of each."""

import csv
import json
import shlex
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from support.commands import gamehost

SAMPLES = Path(__file__).parent / "samples/release"
OUTPUTS = json.loads((SAMPLES / "outputs.json").read_text(encoding="utf-8"))
LATER_OUTPUTS = json.loads((SAMPLES.parent / "coach/outputs.json").read_text(encoding="utf-8"))
MAY_BE_NULL = {".differences[].games_needed"}
KEYED_BY_DATA = {".skipped"}  # which checks are skipped is a result, not a field

TABLE = "--seed pin --seats 2 -o hands=1 --option hands=1"
TERMS = "--move-time 5.5 --startup-time 20.5 --retries 1 --wrap env"
COMMAND_LINES = [
    "--version",
    "-h",
    f"play poker Ann=human random {TABLE} {TERMS} --rig 'Ah Ad' --record new.jsonl --plain",
    "play --resume yatz --plain",
    "play --resume unfinished.jsonl",
    "replay",
    "replay finished.jsonl --seat 1 --reveal --plain",
    "replay finished.jsonl --verify",
    "replay finished.jsonl --review",
    "serve --strict",
    f"serve poker client random {TABLE} {TERMS} --rig 'Ah Ad' --record new --games 2",
    f"match poker random b=casual {TABLE} {TERMS} --games 2 --jobs 1 --out run",
    f"tournament poker random {TABLE} {TERMS} --games 2 --jobs 1 --out run"
    " --roster roster.txt --tables 2",
    "rules poker",
    "schema",
    "schema poker",
    "scaffold pebbles",
    "check pile --seats 2 --games 1 --seed pin --move-time 60.5",
    # These would be slow, need a cluster or change the environment. Flags are parsed before help.
    "check poker -o hands=1 --option hands=1 --help",
    "match poker random random --scheduler tcp://127.0.0.1:8786 --help",
    "tournament poker random random --scheduler tcp://127.0.0.1:8786 -h",
    "install -e --editable ./plugin --help",
    "uninstall plugin --help",
]


def first_word(line):
    return line.split()[0]


@pytest.fixture
def folder(tmp_path, home):
    """A working folder with the files that the command lines name, and a home with games."""
    shutil.copytree(SAMPLES / "home", home)
    shutil.copy(next((home / "games").iterdir()), tmp_path / "unfinished.jsonl")
    shutil.copy(SAMPLES / "finished.jsonl", tmp_path / "finished.jsonl")
    shutil.copy(SAMPLES / "finished.jsonl", home / "games")
    (tmp_path / "roster.txt").write_text("b=random\nc=random\n")
    return tmp_path


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_released_command_line_is_accepted(line, folder, released_plugin):
    done = gamehost(*shlex.split(line), cwd=folder, env=released_plugin)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("line", (SAMPLES / "flags.txt").read_text().splitlines(), ids=first_word)
def test_a_released_flag_is_still_parsed(line):
    """In the sample, `=` follows a flag that takes a value."""
    command, *flags = line.split()
    words = [word for flag in flags for word in flag.replace("=", " 1").split()]
    assert gamehost(command, *words, "--help").returncode == 0


def test_help_does_not_hide_an_unknown_flag():
    assert gamehost("install", "--no-such-flag", "--help").returncode == 2


def types_by_path(document):
    found = defaultdict(set)

    def visit(value, path):
        found[path].add(type(value))
        if isinstance(value, dict):
            for name, item in value.items():
                visit(item, f"{path}[]" if path in KEYED_BY_DATA else f"{path}.{name}")
        elif isinstance(value, list):
            for item in value:
                visit(item, f"{path}[]")

    visit(document, "")
    return found


def changed_fields(old, new):
    """The paths that are gone or hold another JSON type. A list of plain values may be empty."""
    now = types_by_path(new)
    for path, types in types_by_path(old).items():
        allowed = types | ({int} if float in types else set())
        allowed |= {type(None)} if path in MAY_BE_NULL else set()
        if not now[path] <= allowed or not (now[path] or path.endswith("[]")):
            yield path


def read_csv(text):
    def typed(cell):
        try:
            return float(cell)
        except ValueError:
            return cell or None

    rows = csv.DictReader(text.splitlines())
    return [{name: typed(cell) for name, cell in row.items()} for row in rows]


@pytest.mark.parametrize("line", OUTPUTS)
def test_released_output_keeps_its_fields_and_types(line, folder, released_plugin):
    done = gamehost(*line.split(), env=released_plugin)
    assert done.returncode == OUTPUTS[line]["status"], done.stderr
    read = read_csv if "--csv" in line else json.loads
    old, new = read(OUTPUTS[line]["stdout"]), read(done.stdout)
    if line in ("games --json", "plugins --json"):  # more may be installed
        new = [entry for entry in new if entry["name"] in {kept["name"] for kept in old}]
        assert len(new) == len(old)
    assert list(changed_fields(old, new)) == []


@pytest.mark.parametrize("line", LATER_OUTPUTS)
def test_reviews_reports_and_early_stops_keep_their_fields_and_types(line, tmp_path, home):
    shutil.copytree(SAMPLES.parent / "coach/home", home)
    shutil.copytree(SAMPLES / "tournament", tmp_path / "kept")
    read = read_csv if "--csv" in line else json.loads
    new = read(gamehost(*line.split(), cwd=tmp_path).stdout)
    assert list(changed_fields(read(LATER_OUTPUTS[line]), new)) == []


def test_a_lost_or_retyped_field_is_noticed():
    old = {"games": 2, "players": [{"name": "a", "mean": 0.5}]}
    assert not list(changed_fields(old, {**old, "added": 1}))
    new = {"games": 2.5, "players": [{"mean": "0.5"}]}
    assert list(changed_fields(old, new)) == [".games", ".players[].name", ".players[].mean"]
