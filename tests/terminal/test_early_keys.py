"""A key never answers a choice that came up after it was pressed."""

from time import sleep

import pytest

from gamehost.testing import ScreenDriver
from support.pty_console import ENTER, Console
from support.pty_games import moves_in, only_record
from support.sites import add_package

BOT = """
def bettor(turn):
    return "bet 10" if "bet 10" in turn.legal else turn.legal[0]
"""


@pytest.mark.parametrize(("gap", "ahead"), [(0, "c"), (0.03, "c"), (0, ":call\r"), (0, "i\r")])
def test_a_key_typed_ahead_calls_no_bet(gap, ahead, home, tmp_path):
    env = add_package(tmp_path / "site", "bettor", BOT, {"poker.bettor": "bettor"})
    with Console("play", "poker", "bettor", "-o", "dealer=1", env=env) as console:
        console.wait("Five-card draw for two")
        console.press(ENTER, "C check")
        console.send("c")
        sleep(gap)
        console.send(ahead)
        console.wait("C call $10")
        console.press("r", "Five-card draw poker")  # so all the keys before it have been taken
        assert moves_in(only_record(home)) == ["check", "bet 10"]
        console.press(ENTER, "C call $10")
        console.press("c", "You called $10.")


def test_keys_typed_ahead_finish_a_yatz_turn_and_do_not_begin_the_next(home):
    with Console("play", "yatz", "--seed", "1") as console:
        console.wait("go to scoring")
        console.press(f"1{ENTER}{ENTER}1{ENTER}2{ENTER}", "was not played")
    assert moves_in(only_record(home)) == ["reroll 1", "score ones"]


def test_a_script_keeps_every_key():
    with ScreenDriver("yatz") as screen:
        screen.type("\n1\n\n2\n")
        assert screen.moves == ["score ones", "score twos"]


@pytest.mark.parametrize("ahead", ["call\r", "hint\rok\r"])
def test_a_line_typed_ahead_in_plain_mode_calls_no_bet(ahead, home, tmp_path):
    env = add_package(tmp_path / "site", "bettor", BOT, {"poker.bettor": "bettor"})
    with Console("play", "poker", "bettor", "-o", "dealer=1", "--plain", env=env) as console:
        console.wait("Your move:")
        console.send(f"check\r{ahead}")
        console.wait("was not played")
        assert moves_in(only_record(home)) == ["check", "bet 10"]
        console.send("call\r")
        console.wait("You called $10.")


def test_lines_typed_ahead_finish_a_yatz_turn_and_may_leave(home):
    with Console("play", "yatz", "--plain") as console:
        console.wait("Your move:")
        assert console.finish("reroll 1\rscore ones\rscore twos\rquit\r") == 0
    assert moves_in(only_record(home)) == ["reroll 1", "score ones"]
