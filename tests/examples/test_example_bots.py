import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support.commands import GAMES, PATIENCE, ROOT, environment, gamehost, json_lines

BOTS = {
    "python": shlex.join([sys.executable, "examples/bots/bot.py"]),
    "javascript": "node examples/bots/bot.js",
    "shell": "sh examples/bots/bot.sh",
}
NEEDS_NODE = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
LANGUAGES = ["python", pytest.param("javascript", marks=NEEDS_NODE), "shell"]


def run(*arguments):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=environment(),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def run_example(*arguments):
    done = run(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_bot_finishes_each_game_without_an_error(language, game):
    output = run_example("examples/connect.py", BOTS[language], game, "casual")
    assert re.fullmatch(r"seat 0: scores \[.+\], ranks \[.+\]\n", output)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_bot_repeats_its_games_with_the_seed(language):
    arguments = ("examples/connect.py", BOTS[language], "yatz", "--games", "3", "--seed", "1")
    first = run_example(*arguments)
    assert first.count("\n") == 3
    assert run_example(*arguments) == first


@pytest.mark.parametrize(
    ("bot", "words"), [("true", "input ended"), ("sed -u s/.*/nonsense/", "bad_json")]
)
def test_connecting_a_broken_bot_fails_with_the_cause(bot, words):
    done = run("examples/connect.py", bot, "yatz")
    assert done.returncode == 3
    assert words in done.stderr and "Traceback" not in done.stderr


def test_the_test_script_passes():
    assert "The aces won $15" in run_example("examples/drive_serve.py")


def test_the_file_of_moves_plays_a_whole_game():
    moves = (ROOT / "examples/moves.jsonl").read_bytes()
    rig = "6 6 6 1 2  6 6  1 2 3 4 5"
    done = gamehost("serve", "yatz", "--strict", "--seed", 1, "--rig", rig, stdin=moves)
    assert done.returncode == 0
    card = json_lines(done.stdout)[-1]["view"]["scorecards"][0]
    assert (card["yatz"], card["large-straight"]) == (50, 40)
    assert None not in card.values()
