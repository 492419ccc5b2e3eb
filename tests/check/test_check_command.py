import json
import sys

import pytest

from gamehost import GamehostError
from gamehost.testing import check
from support.commands import GAMES, gamehost
from support.environments import succeed
from support.sites import COUNTDOWN, add_package


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_bundled_games_pass(game):
    done = gamehost("check", game, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["failures"], report["notes"]) == (0, [], [])
    assert report["seats"] == {"commerce": [3, 4, 5], "poker": [2], "yatz": [*range(1, 7)]}[game]
    assert ("secrets" in report["passed"]) == (game != "yatz")
    assert {"types", "hash-order", "bots"} <= set(report["passed"])


@pytest.mark.slow
def test_flags_choose_the_games():
    flags = ["--seats", 3, "--games", 2, "-o", "hands=1", "--seed", "x", "--json"]
    report = json.loads(gamehost("check", "commerce", *flags).stdout)
    assert (report["seats"], report["games"], report["options"]) == ([3], 2, {"hands": 1})


def test_a_failure_exits_1_with_its_seed_and_moves(tmp_path):
    fault = "self.last = self.turn\n        assert self.left != 3, '\\x1b[2Jthree'"
    source = COUNTDOWN.replace("self.last = self.turn", fault)
    env = add_package(tmp_path, "faulty", source, {"countdown": "Countdown"})
    done = gamehost("check", "countdown", env=env)
    [failure] = json.loads(gamehost("check", "countdown", "--json", env=env).stdout)["failures"]
    assert done.returncode == 1
    assert failure["moves"] in (["two"], ["one", "one"])
    assert f'gamehost.new("countdown", seats=2, seed="{failure["seed"]}")' in done.stdout
    assert f"for move in {failure['moves']}:" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_game_that_hangs_as_it_loads_is_reported(tmp_path):
    env = add_package(tmp_path, "stuck", "import time\ntime.sleep(999)", {"stuck": "Game"})
    done = gamehost("check", "stuck", "--move-time", 2, env=env)
    assert done.returncode == 1
    assert "stuck.py, line 2" in " ".join(done.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pokr"], "Did you mean 'poker'?"),
        (["poker", "--seats", 3], "for 2 players"),
        (["poker", "--seats", 0], "for 2 players"),
        (["poker", "-o", "limit=0"], "The option limit takes"),
        (["poker", "--games", 0], "--games"),
        (["poker", "--move-time", "nan"], "above 0"),
    ],
)
def test_a_mistake_in_the_arguments_exits_2(arguments, words):
    done = gamehost("check", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_what_is_no_game_is_refused():
    with pytest.raises(GamehostError, match="no subclass"):
        check(int)


@pytest.mark.slow
@pytest.mark.parametrize("run", [["game.py"], ["-c", "import game"]])
def test_a_module_may_check_its_own_game_as_it_loads(tmp_path, run):
    checking = "from gamehost.testing import check\nprint(check(Countdown, games=2).games)"
    (tmp_path / "game.py").write_text(COUNTDOWN + checking)
    assert succeed(sys.executable, *run, cwd=tmp_path) == "2\n"
