"""A hint is worded, marked on the table and taken with one key. And a large window is used."""

import pytest

from gamehost import Hint
from gamehost.registry.catalog import find_game
from gamehost.terminal.model.advice import hint_words
from gamehost.testing import ScreenDriver
from gamehost.widgets.pieces import symbols
from support.commands import gamehost
from support.pty_games import moves_in, only_record

VALUES = [("a", 7.5), ("b", 5.0), ("c", 4.9), ("d", 4.8)]
POKER = {"options": {"dealer": 1}, "rig": "Ah Ad Ac 7s 2d  Kh Kd Kc Ks 3d".split()}  # noqa: SIM905
COMMERCE = "Th 3c 4d  5c 6d 7h  8c 9d Jh  2c Qd Kh"


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({}, "a (total: 7.5). The next best is b (5)."),
        ({"unit": "points"}, "a (total: 7.5). That is 2.5 points better than b."),
        ({"noise": 2.5}, "a (total: 7.5). About as good: b."),
        ({"noise": 3}, "a (total: 7.5). About as good: b and 2 others."),
        ({"noise": 2.5, "reason": "Go high."}, "a. Go high. About as good: b."),
        ({"noise": 2.5, "reason": "B is as good."}, "a. B is as good."),
    ],
)
def test_a_hint_is_put_in_words_with_or_without_a_reason(details, words):
    assert hint_words(Hint(VALUES, "total", **details)) == f"Hint: {words}"


def test_two_moves_that_are_as_good_are_not_read_as_one():
    hint = Hint([("call", 0.2), ("fold", 0.1), ("raise", 0), ("quit", -9)], "profit", noise=1)
    assert hint_words(hint).endswith("About as good: fold or raise.")


def advising(name, move):
    def adviser(turn):
        return Hint([(move, 1.0)], "worth")

    return type("Advised", (find_game(name)[1],), {"adviser": staticmethod(adviser)})


@pytest.mark.parametrize(
    ("name", "details", "before", "move", "mark"),
    [
        ("yatz", {}, "", "reroll 1 3", "1 off       2       3 off"),
        ("yatz", {}, "", "score fours", "▸ 4 Fours"),
        ("poker", POKER, "", "bet 7", "◂ $7 ▸"),
        ("poker", POKER, "c", "draw 7s 2d", "throw   throw"),
        ("commerce", {"rig": COMMERCE.split(), "seats": 3}, "\n", None, "║"),
    ],
)
def test_a_hint_is_marked_and_enter_takes_it(name, details, before, move, mark):
    game = advising(name, move) if move else name
    with ScreenDriver(game, [], **details) as screen:
        screen.type(before)
        if "C call" in screen.text:
            screen.press("c")
        made = len(screen.moves)
        assert mark in screen.press("i")
        hinted = screen.text.partition("Enter take the hint: ")[2].split("  ")[0].splitlines()[0]
        screen.press("enter")
        played = screen.moves[made]
        assert played == move if move else symbols(played.split()[-1]) in hinted


@pytest.mark.parametrize(("move", "row"), [("take-widow", "Widow"), ("keep-hand", "Your hand")])
def test_the_dealers_choice_is_marked_on_the_cards_that_it_keeps(move, row):
    with ScreenDriver(advising("commerce", move), rig=COMMERCE.split(), seats=3) as screen:
        assert "║" not in screen.text
        assert f"{row} ║" in screen.press("i") and screen.text.count("╔") == 3


def test_a_hints_cards_are_spelled_as_on_the_table_though_no_move_names_them():
    def adviser(turn):
        return Hint([("keep-hand", 1.0)], "worth", "As you hold Th, wait for Jc, and not for 7s.")

    game = type("Advised", (find_game("commerce")[1],), {"adviser": staticmethod(adviser)})
    with ScreenDriver(game, rig=COMMERCE.split(), seats=3) as screen:
        assert "As you hold 10♥, wait for J♣, and not for 7s." in screen.press("i")


def test_another_key_puts_the_hint_away_but_leaves_its_marks():
    with ScreenDriver(advising("yatz", "reroll 1 3")) as screen:
        assert "take the hint" not in screen.press("i", "3")
        screen.press("enter")
        assert screen.moves == ["reroll 1"]


def test_ok_takes_a_hint_in_plain_mode(home):
    done = gamehost("play", "yatz", "--rig", "1 1 6 6 6", stdin="ok\nhint\nok\n")
    assert "Type ok to play it." in done.stdout
    assert moves_in(only_record(home)) == ["reroll 1 2"]


@pytest.mark.parametrize("size", [(120, 30), (90, 40)])
@pytest.mark.parametrize(
    ("name", "panel"),
    [("yatz", "The whole card"), ("poker", "Hands, best first"), ("commerce", "Tricon")],
)
def test_a_large_window_keeps_a_page_beside_the_board(name, panel, size):
    with ScreenDriver(name, size=size) as large, ScreenDriver(name) as usual:
        assert panel in large.text and panel not in usual.text


def test_the_poker_opponent_has_a_name():
    with ScreenDriver("poker", ["casual"], **POKER) as screen:
        assert "Doc  $195" in screen.text
