"""Commerce by keys, through a real pty."""

import re

import pytest

from gamehost_commerce.hands import hand_name, strength
from gamehost_commerce.screen_parts import verdict
from support.pty_console import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, Console
from support.pty_games import moves_in, only_record

# You, Ace, Pip, then the widow. Both bots hold a tricon, so they knock at once.
RIG = "Ah Kh 2c  7c 7d 7h  5c 5d 5h  Qh 3s 4d"
TABLE = ("play", "commerce", "casual", "casual", "--rig", RIG, "--seed", "1")


def boxed(console):
    """What is inside the double border."""
    return re.search("║(.*?)║", console.text)[1].strip()


def test_a_whole_game(home):
    with Console(*TABLE, "-o", "hands=2", "-o", "dealer=0") as console:
        console.wait("take the widow")
        assert console.text.index("Q♥") < console.text.index("A♥")  # the widow lies on top
        assert "Two-card point of 21" in console.text
        screen = console.press(DOWN, "the showdown")
        for shown in ("Ace knocked.", "Pip knocked.", "7♣", "5♦", "A♥", "★ Ace  1 won"):
            assert shown in screen
        assert "Ace won with the higher tricon" in screen
        console.press(ENTER, "Hand 2 of 2")
        console.wait("Your move")
        assert "1 won" in console.text
        console.press(LEFT + ENTER, "Game over. ")
        assert console.finish(ENTER) == 0
        assert console.is_restored
    assert moves_in(only_record(home), 0) == ["keep-hand", "knock"]


def test_the_box_picks_a_card_and_then_the_widows(home):
    with Console(*TABLE, "-o", "dealer=2") as console:
        console.wait("Your move")
        assert boxed(console) == "A♥"
        console.press(LEFT, "Enter knock")
        assert boxed(console) == "Knock"
        console.press(RIGHT + RIGHT + ENTER, "take this card")
        assert boxed(console) == "3♠"
        console.press(ESCAPE, "leave this card")
        assert boxed(console) == "K♥"
        console.press(RIGHT + ENTER + RIGHT, "That makes: sequence, Q-K-A")
        screen = console.press(ENTER, "the showdown")
        assert "You took Q♥, left 2♣." in screen
        assert "a tricon beats" not in screen  # the runner-up has a tricon too
    assert moves_in(only_record(home), 0) == ["swap 2c Qh"]


def test_the_dealer_takes_the_widow_with_up(home):
    with Console(*TABLE) as console:
        console.wait("take the widow")
        console.press(UP, "You took the widow")
    assert moves_in(only_record(home), 0) == ["take-widow"]


def test_labelled_bots_keep_their_names():
    with Console("play", "commerce", "Pip=casual", "casual", "Zed=casual", "casual") as console:
        console.wait("take the widow")
        assert re.search(r"You +Pip +Ace +Zed +Tex", console.text)


@pytest.mark.slow
def test_nothing_scrolls_out_of_the_log_unread(home):
    """After a knock, random players trade on for many more lines than fit."""
    arguments = ("random", "random", "--seed", "10", "-o", "hands=1")
    with Console("play", "commerce", *arguments, columns=40) as console:
        console.wait("take the widow")
        read = set(console.press(DOWN, "Enter leave this").splitlines())
        console.press("k", "Game over")
        while "read on" in console.key_bar:
            read |= set(console.text.splitlines())
            console.press(ENTER, "")
        read |= set(console.text.splitlines())
    swaps = [move for move in moves_in(only_record(home)) if move.startswith("swap")]
    assert len(swaps) > 8
    letters = str.maketrans("♣♦♥♠", "cdhs")
    seen = " ".join(read).translate(letters).replace("10", "T")
    for _, gave, took in map(str.split, swaps):
        assert f"took {took}, left {gave}." in seen


@pytest.mark.parametrize(
    ("hands", "best", "winner", "why"),
    [
        (
            "Ah Kh 2c, As Ks 2d, 3c 4d 9h",
            [0, 1],
            1,
            "B won, level with A: a tie goes to the dealer.",
        ),
        (
            "Ah Kh 2c, 3c 4d 9h, As Ks 2d",
            [0, 2],
            2,
            "C won, level with A: a tie goes to the first after the dealer.",
        ),
        (
            "2h 3h 5h, As Ks 2d, 3c 4d 9s",
            [0],
            0,
            "A won: a three-card point beats a two-card point.",
        ),
        (
            "Ah Kh 2c, Qs Ks 2d, 3c 4d 9s",
            [0],
            0,
            "A won with the higher two-card point: 21 beats 20.",
        ),
    ],
)
def test_the_showdown_says_why(hands, best, winner, why):
    held = [hand.split() for hand in hands.split(",")]
    names = [hand_name(strength(hand)) for hand in held]
    event = {"hands": held, "names": names, "best": best, "winner": winner, "cause": "knocks"}
    assert verdict(event, "ABC", dealer=1) == why
