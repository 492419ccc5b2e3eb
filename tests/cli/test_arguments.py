"""Players, seats and flags, as the command line reads them."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from support.commands import GAMEHOST, GAMES, gamehost, json_lines


@pytest.mark.parametrize(
    ("arguments", "players"),
    [
        ("yatz", ["client"]),
        ("yatz casual", ["client", "casual"]),
        ("yatz --seats 3", ["client", "casual", "casual#2"]),
        ("commerce", ["client", "casual", "casual#2", "casual#3"]),
        ("commerce random", ["client", "random", "casual", "casual#2"]),
        ("commerce random random", ["client", "random", "random#2"]),
        ("commerce random --seats 3", ["client", "random", "casual"]),
        ("POKER Casual Client", ["casual", "client"]),
        ("poker Ann=client =1+1=random", ["Ann", "=1+1"]),
        ("yatz a=client a=random a#2=random", ["a", "a#3", "a#2"]),
    ],
)
def test_who_sits_where(arguments, players):
    assert json_lines(gamehost("serve", *arguments.split()).stdout)[1]["players"] == players


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("serve pokr", "Did you mean 'poker'?"),
        ("serve poker casaul", "Did you mean 'casual'?"),
        ("serve poker -o limt=3", "Did you mean 'limit'?"),
        ("serve poker -o limit=101", "from 1 up to 100"),
        ("serve poker casual casual", "No seat is left"),
        ("serve poker client casual casual", "for 2 players, not 3"),
        ("serve poker human", "Use 'client'"),
        ("serve commerce --seats 6", "3 to 5 players, not 6"),
        ("serve yatz client client --seats 1", "2 players are named"),
        ("serve yatz --games 0", "--games"),
        ("serve yatz --move-time nan", "--move-time"),
        ("serve yatz --seed \udcff", "not valid text"),
        ("serve yatz \udcff=client", "not valid text"),
        ("serve -o hands=1", "need a GAME"),
        ("serve yatz --\x1b[2J", "No such option"),
        ("rules \x1b[2J", "no game"),
        ("schema yaht", "Did you mean 'yatz'?"),
        ("rules", "GAME"),
        ("sevre", "'serve'"),
    ],
)
def test_wrong_arguments_exit_2_with_the_cause(arguments, cause):
    done = gamehost(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and "\x1b" not in done.stderr


@pytest.mark.parametrize("games", [1, 2])
def test_record_never_overwrites_a_file(tmp_path, games):
    (tmp_path / "mine").write_text("precious")
    for path in (tmp_path / "mine", tmp_path / "mine/below"):
        done = gamehost("serve", "yatz", "--games", games, "--record", path)
        assert (done.returncode, done.stdout) == (2, "")
    assert (tmp_path / "mine").read_text() == "precious"


def test_version():
    assert gamehost("--version").stdout == f"gamehost {version('gamehost')}\n"


def test_listings_name_the_bundled_games():
    games = {game["name"]: game for game in json_lines(gamehost("games", "--json").stdout)[0]}
    sizes = [(games[name]["min_players"], games[name]["max_players"]) for name in GAMES]
    assert sizes == [(3, 5), (2, 2), (1, 6)]
    assert all(games[name]["bots"][:3] == ["random", "casual", "expert"] for name in GAMES)
    assert [games[name]["default_bot"] for name in GAMES] == ["casual", "expert", "casual"]
    plugins = json_lines(gamehost("plugins", "--json").stdout)[0]
    assert [(p["name"], p["error"]) for p in plugins[:3]] == [(name, None) for name in GAMES]
    for command in ("games", "plugins"):
        assert all(name in gamehost(command).stdout for name in GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_serve_imports_no_screen_no_numpy_and_no_other_game(game):
    done = subprocess.run(
        [sys.executable, "-v", "-m", "gamehost", "serve", game, "casual"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    imported = {line.split("'")[1] for line in done.stderr.splitlines() if line[:8] == "import '"}
    others = {f"gamehost_{name}" for name in GAMES if name != game}
    assert f"gamehost_{game}" in imported
    assert not imported & {"numpy", "rich", "prompt_toolkit", "gamehost.terminal", *others}
    assert not imported & {"asyncssh", "cloudpickle", "jinja2", "threadpoolctl"}


def test_a_closed_stderr_costs_nothing():
    done = subprocess.run(
        [GAMEHOST, "match", "yatz", "random", "--games", "2", "--json"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: os.close(2),
    )
    assert (done.returncode, json_lines(done.stdout)[0]["games"]) == (0, 2)


def test_an_empty_wrap_is_refused():
    done = gamehost("serve", "yatz", "--wrap", "")
    assert (done.returncode, "no sandbox" in done.stderr) == (2, True)


def test_help_lists_the_commands_by_user():
    _, *groups = gamehost("--help").stdout.split("\nFor ")
    listed = {group.partition(":")[0]: group.split() for group in groups}
    assert list(listed) == ["players", "bot writers", "game authors"]
    assert "play" in listed["players"] and "match" in listed["bot writers"]
    assert "scaffold" in listed["game authors"]
