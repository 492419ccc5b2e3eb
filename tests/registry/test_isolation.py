"""A broken plugin harms nothing but itself."""

import json
import os

import pytest

from gamehost.registry.entry_points import installed_entry_points
from gamehost.registry.load_check import fatal_plugins
from support.client import Client
from support.commands import GAMES, as_lines, installed, json_lines
from support.sites import COUNTDOWN, add_package

# Each plugin's source, and what `plugins` must say of it.
BROKEN = {
    "missing": ("import no_such_module", "No module named 'no_such_module'"),
    "syntax": ("def (:", "SyntaxError"),
    "raises": ("raise RuntimeError('no \\x1b[31mdice')", "RuntimeError: no \\x1b[31mdice"),
    "cancelled": ("import asyncio\nraise asyncio.CancelledError", "CancelledError"),
    "unprintable": ("class Odd(Exception):\n  __str__ = None\nraise Odd", "Odd"),
    "exits": ("import sys\nsys.exit(4)", "SystemExit: 4"),
    "hard-exit": ("import os\nos._exit(5)", "ends the process, with status 5"),
    "hard-exit-2": ("import os\nos._exit(0)", "ends the process, with status 0"),
    "asks": ("input('Your name? ')", "EOFError"),
    "empty": ("", "has no attribute 'Countdown'"),
    "no-game": ("class Countdown: ...", "no subclass of gamehost.Game"),
    "unfinished": (COUNTDOWN.replace("def scores", "def score"), "lacks scores"),
    "init": (COUNTDOWN + "Countdown.__init__ = print", "Lay out the game in setup()"),
    "future": (COUNTDOWN + "Countdown.api_version = 4", "needs plugin API version 4"),
    "api-text": (COUNTDOWN + "Countdown.api_version = '1'", "api_version must be a whole"),
    "sizes": (COUNTDOWN + "Countdown.min_players = 3", "min_players"),
    "bot-list": (COUNTDOWN + "Countdown.bots = ['best']", "bots must be a dict"),
    "version": (COUNTDOWN + "Countdown.rules_version = object()", "rules_version must be"),
    "surrogate": (COUNTDOWN + "Countdown.rules = '\\ud800'", "must be JSON"),
    "default": (
        COUNTDOWN + "class Odd(Options):\n  x: object = object()\nCountdown.Options = Odd",
        "must be JSON",
    ),
}
NOISY = {
    "prints": "print('hello')\nimport os\nos.write(1, b'hello\\n')",
    "rewraps": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('hello')",
    "closes": "import sys\nsys.stdout.close()",
    "farewell": "import atexit, sys\natexit.register(print, 'hello', file=sys.__stdout__)",
}
CHATTY_MOVES = COUNTDOWN.replace("self.last = self.turn", "self.last = self.turn; print('hello')")


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """All of them at once, and a package that repeats the name of a bundled game."""
    site = tmp_path_factory.mktemp("site")
    for name, (source, _) in BROKEN.items():
        add_package(site, f"bad-{name}", source, {name: "Countdown"})
    for name, noise in NOISY.items():
        add_package(site, f"noisy-{name}", f"{noise}\n{CHATTY_MOVES}", {name: "Countdown"})
    return add_package(site, "a-copycat", COUNTDOWN, {"poker": "Countdown"})


@pytest.fixture(scope="module")
def listed(crowd):
    done = installed("plugins", "--json", env=crowd)
    assert done.returncode == 0
    return {plugin["package"]: plugin for plugin in json.loads(done.stdout)}


@pytest.mark.parametrize("name", BROKEN)
def test_plugins_names_the_package_and_the_cause(listed, name):
    error = listed[f"bad-{name}"]["error"]
    assert f"bad-{name}" in error
    assert BROKEN[name][1] in error


def test_a_repeated_name_stays_with_the_bundled_game(crowd, listed):
    assert listed["a-copycat"]["error"] == "The name poker is taken by the package gamehost."
    assert installed("rules", "poker", env=crowd).stdout == installed("rules", "poker").stdout


def test_help_is_as_it_was(crowd):
    done = installed("--help", env=crowd)
    assert (done.returncode, done.stdout, done.stderr) == (0, installed("--help").stdout, "")


def test_games_lists_what_works(crowd):
    games = json.loads(installed("games", "--json", env=crowd).stdout)
    assert [game["name"] for game in games] == sorted([*GAMES, *NOISY])
    assert "hello" not in installed("games", env=crowd).stdout


def test_one_session_outlives_them_all(crowd):
    names = [*BROKEN, *NOISY, "yatz"]
    requests = [{"op": "games"}, *({"op": "new", "game": name} for name in names)]
    done = installed("serve", stdin=as_lines(*requests), env=crowd)
    messages = json_lines(done.stdout)
    assert [m["code"] for m in messages if m["type"] == "error"] == ["unknown_game"] * len(BROKEN)
    assert [m["game"] for m in messages if m["type"] == "start"] == [*NOISY, "yatz"]
    assert done.returncode == 0


@pytest.mark.parametrize("name", NOISY)
def test_noise_reaches_neither_the_protocol_nor_the_hosts_own_stderr(crowd, name):
    done = installed("serve", name, "--strict", stdin='{"move":"one"}\n{"move":"six"}\n', env=crowd)
    assert [m["type"] for m in json_lines(done.stdout)][-1] == "error"
    assert "hello" in done.stderr
    assert "gamehost: Input line 2: illegal_move" in done.stderr


@pytest.mark.parametrize("command", ["serve", "play", "check", "rules"])
def test_asking_for_a_broken_game_gives_the_cause(crowd, command):
    done = installed(command, "future", env=crowd)
    assert (done.returncode, done.stdout) == (1, "")
    assert "bad-future" in done.stderr
    assert "Upgrade gamehost" in done.stderr


def test_a_game_that_exits_in_a_move_is_dropped_and_the_next_is_played(tmp_path):
    source = COUNTDOWN.replace("self.last = self.turn", "raise SystemExit")
    with Client(env=add_package(tmp_path, "quitter", source, {"quits": "Countdown"})) as client:
        client.send({"op": "new", "game": "quits"})
        assert client.move("one")[0]["code"] == "plugin_error"
        client.send({"op": "new", "game": "yatz"})
        assert client.play_on()["reason"] == "finished"


def test_a_plugin_that_never_loads_is_given_up_on(tmp_path, monkeypatch):
    add_package(tmp_path, "stuck", "import time\ntime.sleep(999)", {"stuck": "Countdown"})
    monkeypatch.syspath_prepend(tmp_path)
    stuck = [entry for entry in installed_entry_points() if entry.name == "stuck"]
    assert list(fatal_plugins(stuck, seconds=1)) == [("stuck", "it had not loaded after 1 second")]


@pytest.mark.parametrize("command", [["serve"], ["play"], ["match", "--games=2"]])
def test_playing_one_game_imports_no_other(tmp_path, command):
    trace = tmp_path / "imported"
    source = f"print(__name__, file=open({os.fspath(trace)!r}, 'a'))\n{COUNTDOWN}"
    for number in range(50):
        env = add_package(tmp_path / "site", f"p{number}", source, {f"g{number}": "Countdown"})
    add_package(tmp_path / "site", "family", source, {"g*": ""})
    add_package(tmp_path / "site", "extra-bot", source, {"g7.extra": "Countdown"})
    players = ["random"] * (2 if command[0] == "match" else 1)
    done = installed(*command, "g7", *players, env={**env, "PYTHONPROFILEIMPORTTIME": 1})
    assert done.returncode == 0
    assert set(trace.read_text().split()) == {"p7"}
    assert not [game for game in GAMES if f"gamehost_{game}" in done.stderr]
