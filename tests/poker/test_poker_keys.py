"""Poker by keys, through a real pty."""

import re

import pytest

from support.pty_console import CTRL_C, ENTER, LEFT, Console
from support.pty_games import moves_in, only_record
from support.sites import add_package

BOTS = """
from gamehost import Reply

def pushy(turn):
    \"""Bets $4 when it can, calls, throws its first two cards, and always has a word to say.\"""
    wanted = ("bet 4", "call", "accept", "draw " + " ".join(turn.view["hand"][:2]))
    return Reply(next(m for m in wanted if m in turn.legal), "Ha! \\x1b[2J[red]")
"""
CUT = "2c Ks"  # the bot deals, so you act first
HANDS = "Ah Ad 7c 4s 9d  2h 3h Kc Kd 8s  As 5c 6c  Jc Qd"


@pytest.fixture
def table(tmp_path):
    env = add_package(tmp_path / "site", "pushy", BOTS, {"poker.pushy": "pushy"})

    def sit(*arguments):
        return Console("play", "poker", "pushy", "--seed", "1", *arguments, env=env)

    return sit


def test_a_whole_game(table, home):
    with table("--rig", f"{CUT} {HANDS}", "-o", "hands=2", "-o", "offer_every=1") as console:
        console.wait("Five-card draw for two")
        screen = console.press(ENTER, "Doc won the deal.")
        assert "2♣" in screen and "K♠" in screen
        screen = console.press(ENTER, "A pair of aces")
        for shown in ("You  $195", "Doc  $195", "Pot $10", "limit $10", "To call $0"):
            assert shown in screen
        assert "K♦" not in screen

        screen = console.press("c", "C call $4")
        assert "To call $4" in screen and "Pot $14" in screen
        console.press("b", "mark to throw")  # a check-raise in two keys
        console.press("3456" + "55", "draw 3")
        screen = console.press(ENTER, "C check")
        assert "Three aces" in screen
        assert re.search(r"Doc .* drew ●●(?!●)", screen)

        console.press("7" + LEFT, "B bet $6")
        screen = console.press("b", "You won the pot of $50.")
        assert "K♦" in screen and "A pair of kings" in screen and "You  $225" in screen
        assert re.search(r"Doc .* drew ●●(?!●)", screen)

        assert "Double the limit, from $10 to $20?" in console.press(ENTER, "Y yes, double it")
        screen = console.press("y", "F fold")
        assert "limit $20" in screen
        console.press("f", "Game over. You won. Scores: You 20, Doc -20.")
        assert console.finish(ENTER) == 0
    played = ["check", "raise 10", "draw 7c 4s 9d", "bet 6", "accept", "fold"]
    assert moves_in(only_record(home), 0) == played


def test_the_opening_screen_is_for_a_first_game_only(table):
    with table() as console:
        console.wait("Five-card draw for two")
        console.press(ENTER, "The cut")
    with table() as console:
        assert console.wait("Five-card draw for two", "The cut") == "The cut"


def test_a_refused_amount_gets_its_reason(table, home):
    with table("-o", "dealer=1") as console:
        console.wait("Five-card draw for two")
        console.press(ENTER, "C check")
        console.press("50b", "The most you can bet is $10.")
        console.press("f", "There is nothing to call")
        console.press("10" + ENTER, "You bet $10.")
    assert moves_in(only_record(home), 0) == ["bet 10"]


def test_one_key_each_for_the_rules_and_the_ranking(table):
    with table("-o", "dealer=1") as console:
        console.wait("Five-card draw for two")
        assert "9♥ 8♥ 7♥ 6♥ 5♥" in console.press(ENTER + "k", "Straight flush")
        console.press(ENTER + "r", "Five-card draw poker")
        console.press("x", "C check")


def test_table_talk_stays_text_and_is_turned_off_for_good(table):
    with table("-o", "dealer=0") as console:
        console.wait("Five-card draw for two")
        assert r"\x1b[2J[red]" in console.press(ENTER, "C call $4")
        console.press("t", "Table talk is off.")
        assert console.finish(CTRL_C) == 130
    with table("-o", "dealer=0") as console:
        console.wait("C call $4")
        assert "Ha!" not in console.text
