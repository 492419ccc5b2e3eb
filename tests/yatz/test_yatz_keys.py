"""Yatz by keys, through a real pty."""

import re

import pytest

from gamehost_yatz.scoring import SLOTS
from support.pty_console import DOWN, ENTER, ESCAPE, RIGHT, UP, Console
from support.pty_games import moves_in, only_record

# A turn for each slot in order: 63 above, and 17, 21, 25, 30, 40, 50 and 20 below.
TURNS = "11123 22213 33312 44412 55512 66612 33326 44445 22333 12346 23456 66666 23456"
RIG = " ".join(TURNS.replace(" ", ""))


def score(console, number):
    console.press(f"{ENTER}{number}", "Enter score")
    return console.press(ENTER, "go to scoring")


def test_a_whole_game(home):
    with Console("play", "yatz", "--rig", RIG) as console:
        console.wait("go to scoring")
        for number in range(1, 13):
            score(console, number)
        screen = console.press(ENTER + ENTER, "Game over. You scored 301.")
        for label, points in [("Upper total", 63), ("Bonus", 35), ("Lower total", 203)]:
            assert re.search(rf"{label} +{points}\b", screen)
        assert re.search(r"Grand total +301", screen)
        assert console.bells == 0
        assert console.finish(ENTER) == 0
        assert b"You scored 301." in console.raw.rpartition(b"?1049l")[2]
    assert moves_in(only_record(home)) == [f"score {slot}" for slot in SLOTS]


@pytest.mark.slow
def test_no_key_of_a_turn_is_lost_however_fast(home):
    with Console("play", "yatz", "--seed", "1") as console:
        console.wait("go to scoring")
        for number in range(1, 14):
            console.press(f"12345{ENTER}135355{ENTER}{number}", "Enter score")
            console.press(ENTER, "Game over" if number == 13 else "go to scoring")
    turns = [["reroll 1 2 3 4 5", "reroll 1 5", f"score {slot}"] for slot in SLOTS]
    assert moves_in(only_record(home)) == [move for turn in turns for move in turn]


def test_dice_come_off_the_table_and_the_card_shows_their_worth(home):
    with Console("play", "yatz", "--rig", "1 5 5 2 6  5 3") as console:
        console.wait("go to scoring")
        assert console.text.count("●") == 19
        assert "4 off" in console.press("1454" + "54", "reroll 2 dice")
        screen = console.press(ENTER, "roll 2 of 3")
        assert re.search(r"Fives +\+15", screen) and re.search(r"Three of a kind +\+24", screen)
        assert re.search(r"Full house +\+0", screen)
    assert moves_in(only_record(home)) == ["reroll 1 4"]


def test_arrows_walk_the_open_slots_and_wrap_round():
    with Console("play", "yatz", "--rig", RIG) as console:
        console.wait("go to scoring")
        score(console, 1)
        console.press(ENTER + "2", "Enter score")
        for key, slot in [(UP, "13"), (DOWN, "2"), (DOWN, "3"), (RIGHT, "9"), (RIGHT, "3")]:
            console.press(key, f"▸{slot:>2} ")
        console.press("1" + ENTER, "The ones slot is already filled, with 3.")
        console.press(ESCAPE, "go to scoring")


def test_below_par_earns_an_uh_oh():
    with Console("play", "yatz", "--rig", "6 6 1 2 3  5 5 5 5 1") as console:
        console.wait("go to scoring")
        screen = score(console, 6)
        assert "Uh-oh! Only 12 in sixes." in screen
        assert "6 below par" in screen and console.bells == 1
        console.press(ENTER + "5" + ENTER, "1 below par")
        assert console.bells == 1


def test_three_keys_show_every_players_card():
    with Console("play", "yatz", "Ann=human", "Bot=casual", "--rig", RIG) as console:
        console.wait("go to scoring")
        score(console, 1)
        for key in "s+?":
            screen = console.press(key, "The whole card")
            assert re.search(r"Ann +Bot", screen) and re.search(r"1 Ones +3 ", screen)
            console.press(ENTER, "go to scoring")


@pytest.mark.slow
def test_the_only_move_needs_no_key():
    with Console("play", "yatz", "--rig", RIG) as console:
        console.wait("go to scoring")
        for number in range(1, 13):
            score(console, number)
        console.press(f"1{ENTER}1{ENTER}", "Game over")
