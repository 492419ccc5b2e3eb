"""The default screen, and screens that misbehave."""

import re
import subprocess
import sys

import pytest

from gamehost.registry.catalog import find_game
from gamehost.registry.setups import setup_from_arguments
from gamehost.terminal.screen.headless import render_screens
from gamehost.widgets import Screen
from support.commands import GAMES, ROOT, environment, gamehost
from support.pty_console import ENTER, RIGHT, Console
from support.pty_games import countdown, moves_in, only_record, words
from support.sites import COUNTDOWN, add_package

PEOPLE = ("play", "countdown", "Ann=human", "Bob=human")
FAULTS = {
    "setup": "def setup(self): 1 / 0",
    "draw": "def draw(self, width, height): return 1 / (self.view['left'] - 3) and 'fine'",
    "not a picture": "def draw(self, width, height): return 7",
    "keys": "def keys(self): return ['enter']",
    "slider": "def keys(self): return [Key('x', 'size', 'one', (1, 2))]",
    "exit": "def begin_turn(self): raise SystemExit(4)",
    "colour": "background = 'no such colour'",
}


def screen_with(body):
    return f"\nfrom gamehost.widgets import *\nclass Own(Screen):\n    {body}\n"


def test_a_game_with_no_screen_has_its_moves_to_pick_from(tmp_path, home):
    with Console(*PEOPLE, env=countdown(tmp_path)) as console:
        console.wait("Left: 5")
        assert re.search("▸one +two", console.text)
        console.press(RIGHT + ENTER, "Left: 3")
        console.press(ENTER, "Left: 2")
        console.press(RIGHT + ENTER, "Game over. Ann won.")
        assert console.bells == 1
    assert moves_in(only_record(home)) == ["two", "one", "two"]


def test_moves_that_cannot_be_listed_are_typed_straight_in(tmp_path, home):
    with Console("play", "words", "human", "human", env=words(tmp_path)) as console:
        console.wait("guess <word>")
        console.press("horse" + ENTER, "Tried: horse")
        console.press("guess two words" + ENTER, "Guess one word.")
        console.press("guess [red]x" + ENTER, "Tried: horse, [red]x")
        console.press("crane" + ENTER, "Game over. The team scored 7.")
    assert moves_in(only_record(home)) == ["guess horse", "guess [red]x", "guess crane"]


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_screen_that_fails_does_not_cost_the_game(fault, tmp_path):
    env = countdown(tmp_path, screen_with(FAULTS[fault]), "Own")
    with Console(*PEOPLE, env=env) as console:
        console.wait("Ann to move")
        console.press(RIGHT + ENTER, "Left: 3")
        console.press(ENTER, "Ann to move")
        console.press(RIGHT + ENTER, "Game over. Ann won.")
        assert console.finish(ENTER) == 0
        assert "screen failed" in console.text


@pytest.mark.parametrize("action", ["lambda key: 1 / 0", "Page('Title', 7)"])
def test_a_key_that_fails_does_not_cost_the_game(action, tmp_path):
    body = f"def keys(self): return [Key('x', 'explode', {action})]"
    with Console(*PEOPLE, env=countdown(tmp_path, screen_with(body), "Own")) as console:
        console.wait("X explode")
        console.press("x", "▸one")
        console.press(ENTER, "Left: 4")


def test_the_key_bar_gives_a_key_one_meaning(tmp_path):
    body = (
        "def pause(self, event): return WAIT\n"
        "    def keys(self): return [Key('enter x', 'take one', 'one')]"
    )
    news = "Countdown.setup = lambda g, setup=Countdown.setup: setup(g) or g.announce({'type': ''})"
    with Console(*PEOPLE, env=countdown(tmp_path, screen_with(body) + news, "Own")) as console:
        console.wait("Enter go on  X take one")
        console.press(ENTER, "Enter/X take one")


def test_a_screen_that_cannot_be_imported_is_named_in_plain_mode(tmp_path):
    env = countdown(tmp_path, screen="'no_such_module:Own'")
    done = gamehost(*PEOPLE, stdin="two\none\ntwo\n", env=env)
    assert "no_such_module" in done.stderr and "Ann won" in done.stdout


def test_nothing_that_a_plugin_prints_or_draws_steers_the_terminal(tmp_path):
    body = (
        "def draw(self, width, height):\n"
        "        import os; print('NOISE'); os.write(1, b'NOISE'); os.write(2, b'\\x1b]0;NOISE')\n"
        "        return '[bold]board \\x1b]0;title'"
    )
    env = countdown(tmp_path, screen_with(body), "Own")
    with Console("play", "countdown", "[red]\x1b]0;A=human", env=env) as console:
        console.wait(r"[bold]board \x1b]0;title")
        assert b"NOISE" not in console.raw and "[red" in console.text
        assert console.finish(":quit\r") == 0
        assert b"NOISE" in console.raw and b"\x1b]" not in console.raw


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_bundled_screens_fit_every_position_at_the_largest_table(name):
    seats = find_game(name)[1].max_players
    options = {"poker": ["hands=3", "offer_every=1"], "commerce": ["hands=1"]}.get(name)
    players = ["human", *[f"LongestName{seat}=random" for seat in range(1, seats)]]
    setup = setup_from_arguments(name, players, "human", seats=None, options=options, seed="3")
    table, moves = setup.table(), []
    while table.turn is not None:
        moves.append(table.play(table.legal[-1 if len(moves) % 4 == 1 else 0]))
    shown = render_screens(setup, moves, 0, every=1 + len(moves) // 30)
    assert "shows the rest" not in shown and "╭" in shown and "+---" in shown


def test_headless_drawing_lets_a_screens_exception_out():
    class Broken(Screen):
        def summary(self):
            raise KeyError("plain only")

    class Game(find_game("yatz")[1]):
        screen = Broken

    setup = setup_from_arguments("yatz", [], "human", seats=None, options=None, seed="1")
    with pytest.raises(KeyError, match="plain only"):
        render_screens(type(setup)("yatz", Game, setup.players, setup.options, "1"), [], 0)


@pytest.mark.slow
def test_the_screen_in_the_docs_plays(tmp_path, home):
    page = (ROOT / "docs" / "screens.md").read_text(encoding="utf-8")
    source = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    env = add_package(tmp_path, "pig", source, {"pig": "Pig"})
    assert gamehost("check", "pig", env=env).returncode == 0
    example = [sys.executable, "-m", "doctest", ROOT / "docs" / "screens.md"]
    assert subprocess.run(example, env=environment(**env), check=False).returncode == 0
    with Console("play", "pig", "random", "--rig", "6 6 6 2", env=env) as console:
        console.wait("Space roll")
        for stake in (6, 12, 18):
            console.press(" ", f"At stake: {stake}")
        assert console.text.count("●") == 6
        console.press(" ", "At stake: 20")
        console.press("b", "You banked 20.")
        console.wait("Game over. You won.")
    assert moves_in(only_record(home)) == ["roll"] * 4 + ["bank"]
    plain = gamehost("play", "pig", "random", "--rig", "6", stdin="roll\n", env=env)
    assert "You rolled a 6." in plain.stdout and "Stake: 6" in plain.stdout


def test_a_title_and_nested_lists_in_plain_words(tmp_path):
    source = f"""{COUNTDOWN}
    title = "Count 'em Down"

    def legal(self):
        self.announce({{"type": "reveal", "dice": [[1, 2], [3]]}})
        return ["take 1 a", "take 2 a", "take 1 b", "take 2 b"]
"""
    env = add_package(tmp_path, "down", source, {"countdown": "Countdown"})
    said = gamehost("play", "countdown", env=env).stdout
    assert said.startswith("Count 'em Down. Players")
    assert "Reveal: 1 2, 3." in said
    assert "Moves: take 1 a, take 2 a, take 1 b, take 2 b." in said
