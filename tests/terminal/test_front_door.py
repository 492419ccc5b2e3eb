"""The menu."""

import json
import re

import pytest

from gamehost.core.game import summary
from gamehost.registry.catalog import find_game
from gamehost.terminal.model.game_form import GameForm
from gamehost.terminal.model.settings import Choices
from support.commands import GAMES, gamehost
from support.pty_console import CTRL_C, DOWN, END, ENTER, ESCAPE, LEFT, RIGHT, Console
from support.pty_games import only_record, score_every_slot


def test_the_menu_sets_up_a_game_and_offers_to_go_on(home):
    with Console("play") as console:
        console.wait("Pull up a chair")
        assert all(game.capitalize() in console.text for game in GAMES)
        assert "Go on" not in console.text
        console.press(ENTER, "Opponents")
        assert re.search(r"Hands in the game +8 ", console.text) and "none" not in console.text
        assert "swaps" not in console.text.lower()
        assert re.search(r"Hands in the game +6 ", console.press(LEFT, "◂ 2 ▸"))
        console.press(DOWN + DOWN + "r" + DOWN + RIGHT, "◂ 7 ▸")
        console.press("0", "until you leave")
        console.press(DOWN + DOWN + "y" + DOWN + "4" + ENTER, "must be a seat from 0 to 2")
        console.press("\x7f0" + ENTER, "↑ take the widow")
        assert console.finish(DOWN + CTRL_C) == 130
        assert "Scores: You 0" in console.text
    header = json.loads(only_record(home).read_text().splitlines()[0])
    assert header["players"] == ["human", "random", "random#2"]
    assert header["options"]["hands"] == 0
    with Console("play") as console:
        console.wait("commerce with Ace, Pip")
        console.press(ENTER, "You kept the hand.")


def test_choices_and_names_are_remembered_for_a_person_but_not_for_a_pipe(home):
    with Console("play") as console:
        console.wait("Pull up a chair")
        assert re.search("hands in a game +10", console.press("2", "Level"))
        console.press(RIGHT + DOWN + "Bo b" + ENTER, "A name is one word, not 'Bo b'.")
        assert "Level" not in console.text
        console.press("\x7f\x7fb" + DOWN * 2 + "Ann" + DOWN + "y", "cut for it")
        console.press(DOWN + "50" + ENTER, "Five-card draw for two")
    header = json.loads(only_record(home).read_text().splitlines()[0])
    assert (header["players"], header["options"]["bankroll"]) == (["Ann", "Bob"], 50)
    only_record(home).unlink()
    with Console("play") as console:
        console.wait("▸ Poker")
        form = console.press(ENTER, "Your name")
        assert all(re.search(line, form) for line in ["name +Ann", "1 +Bob", "at the start +50"])
    piped = gamehost("play", stdin="poker\n\n\n").stdout
    assert "Enter for 200:" in piped and "Ann" not in piped


def test_long_labels_are_lined_up_where_there_is_room():
    with Console("play") as console:
        console.wait("Pull up a chair")
        console.press("f", "With a friend")
        console.press(ENTER, "Guests")
        rows = console.press(ENTER, "Where is your friend?").splitlines()
    starts = [row.index(word) for row in rows for word in ("Only", "Whoever") if word in row]
    assert len(starts) == 2 and starts[0] == starts[1]


def test_each_games_description_is_whole_at_80_columns():
    with Console("play") as console:
        console.wait("Pull up a chair")
        shown = " ".join(console.text.split())
        assert all(summary(find_game(game)[1]) in shown for game in GAMES)


def test_a_dismissed_game_keeps_its_record_and_returns_once_it_is_played_on(home):
    gamehost("play", "yatz", stdin="score chance\n")
    record = only_record(home).read_bytes()
    with Console("play") as console:
        console.wait("X dismiss")
        assert "Go on" not in console.press("x", "▸ Commerce")
    assert only_record(home).read_bytes() == record
    assert "Go on" not in gamehost("play", stdin="").stdout
    gamehost("play", "--resume", stdin="score ones\n")
    assert gamehost("play", stdin="dismiss\n").stdout.count("Go on: yatz, at move 3") == 1


@pytest.mark.slow
def test_the_menu_calls_the_bots_what_the_table_called_them(home):
    table = gamehost("play", "commerce", "--seed=1", stdin="keep-hand\nknock\n").stdout
    bots = table.partition("Players: You, ")[2].partition(".")[0]
    menu = gamehost("play", stdin="past\n").stdout
    assert f"Go on: commerce with {bots}, at move" in menu
    assert "commerce, unfinished (3 " in menu and "#" not in menu


def test_remembered_answers_that_no_longer_make_a_game_are_dropped():
    last = Choices(answers={"poker": {"Level": "uninstalled", "ante": "7", "gone": "1"}})
    form = GameForm("poker", find_game("poker")[1], last)
    assert (form.players(), form.options()) == (["human", "expert"], ["hands=10"])


def test_past_games_are_listed_with_their_results_and_replayed(home):
    assert "No game has been played yet." in gamehost("play", stdin="past\n").stdout
    rig = ("--rig", "Ah Ad Ac As 2d  Kh Kd Kc Ks 3d", "-ohands=1", "-odealer=1")
    gamehost("play", "poker", "Ann=human", "Bob=human", *rig, stdin="bet 5\nfold\n")
    gamehost("play", "yatz", stdin="score chance\n")
    with Console("play") as console:
        console.wait("Past games")
        assert "yatz, unfinished" in console.press("p", "poker, won with 5 (Bob)")
        console.press(END + ENTER, "Step through it")
        console.press("1", "move 0 of 2")
        console.press(ESCAPE, "Past games")


@pytest.mark.slow
def test_a_finished_game_is_reviewed_with_one_key_and_again_from_the_menu():
    with Console("play", "yatz", "--seed", "1") as console:
        console.wait("go to scoring")
        score_every_slot(console)
        console.press("v", "ccuracy")
        console.press(ESCAPE, "N new game")
    assert "ccuracy" in gamehost("play", stdin="past\n1\nreview\n").stdout


def test_the_daily_game_drills_and_stats_are_on_the_menu(home):
    said = gamehost("play", stdin="daily\nyatz\nscore chance\n").stdout
    assert "daily 2" in said and "Your move:" in said
    assert "yatz: begun" in gamehost("play", stdin="daily\n").stdout
    assert "Hints are off" in gamehost("play", "--resume", stdin="hint\n").stdout
    assert "Dice:" in gamehost("play", stdin="drill\nyatz\n").stdout
    assert gamehost("play", stdin="stats\n").stdout.count("Which game?") == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--daily", "--daily needs a GAME"),
        ("yatz casual --daily", "takes no PLAYER"),
        ("yatz --drill --seats 0", "takes no --seats"),
        ("yatz --daily --drill", "takes no --drill"),
    ],
)
def test_daily_and_drill_take_a_game_and_nothing_else(arguments, cause):
    done = gamehost("play", *arguments.split())
    assert done.returncode == 2 and cause in done.stderr


def test_a_friend_on_another_computer_is_a_named_guest():
    form = GameForm("commerce", find_game("commerce")[1], Choices(names=["Ann", "Bob"]), True)
    assert form.players() == ["Ann=human", "Bob=guest", "casual", "casual"]
