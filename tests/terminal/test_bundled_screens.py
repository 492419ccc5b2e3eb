"""What the three games' screens show a new player, a finger and a watcher."""

import re

import pytest

from gamehost.registry.setups import setup_from_arguments
from gamehost.terminal.model.scenes import Scenes
from gamehost.terminal.screen.board import board_rows
from gamehost.terminal.toolkit.canvas import text_of
from gamehost.terminal.toolkit.keyboard import TAP
from gamehost.testing import ScreenDriver
from gamehost_poker.hands import in_order
from support.commands import gamehost
from support.pty_console import DOWN, ENTER, Console

NOTHING = ["Ah", "Kd", "2c", "7c", "7d", "7h", "5c", "5d", "5h", "Qh", "3s", "4d"]
COMMERCE = {"seats": 3, "rig": NOTHING, "options": {"dealer": 2}}


def tap(screen, *names):
    screen._give([TAP + name for name in names])
    return screen.text


def stops(game, moves, rig, options=None):
    """The board and the new lines of the log at each stop of a replay with all cards up."""
    players = ["Ann=random", "Bob=random"]
    setup = setup_from_arguments(game, players, "human", seats=2, options=options, seed=1, rig=rig)
    scenes = Scenes(setup, moves, 0, reveal=True, strict=True)
    while not scenes.is_at_end:
        scenes.wind_to(scenes.stop + 1)
        told = [entry.plain for entry in scenes.feed.log[scenes.feed.read :]]
        yield text_of(board_rows(scenes.feed.screen, 52, 21)), told


def test_each_yatz_move_is_told_and_shown_on_its_own_card():
    reroll, score, roll = stops("yatz", ["reroll 1 2", "score sixes"], "1 2 6 6 3  4 5  2 2 2 2 1")
    assert reroll[1] == ["Ann kept 6 6 3, got 4 5."] and reroll[0].count("kept") == 3
    assert "Ann's roll" in score[0] and re.search(r"Sixes +12", score[0]) and "Uh-oh" in score[0]
    assert roll[1] == ["Bob rolled 2 2 2 2 1."]
    assert "Bob's roll" in roll[0] and "Uh-oh" not in roll[0]


def test_a_fold_is_shown_on_its_own_cards():
    rig = "Ah Ad Ac As 2d  Kh Kd Kc Ks 3d"
    _, (board, told), (after, _) = stops("poker", ["bet 5", "fold"], rig, ["dealer=1"])
    assert told[0] == "Bob folded." and "Four aces" in board and "Four kings" in board
    assert "Hand 1" in board and "Hand 2" in after


@pytest.mark.parametrize("shown", ["4c 4d As Kh 2c", "3c 3d 3h Kd Ks", "5d 4c 3c 2h As"])
def test_pokers_hand_is_sorted_by_what_it_makes(shown):
    assert in_order(sorted(shown.split(), key=lambda card: card[::-1])) == shown.split()


def test_poker_by_taps_marks_cards_where_they_are_shown():
    rig = ["2c", "Kh", "9d", "Kd", "5s"]
    with ScreenDriver("poker", ["human", "casual"], rig=rig, options={"dealer": 1}) as screen:
        assert "bet $4" in tap(screen, "4", "99")
        while "mark to throw" not in screen.press("c"):
            pass
        tap(screen, "1", "3", "5", "1")
        screen.press("enter")
        assert "draw 2c 9d" in screen.moves


def test_yatz_by_taps_scores_only_on_the_second():
    with ScreenDriver("yatz") as screen:
        assert "reroll 2" in tap(screen, "ones", "1", "4")
        tap(screen, "ones", "chance")
        assert screen.moves == []
        tap(screen, "chance")
        assert screen.moves == ["score chance"]


def test_commerce_by_taps():
    with ScreenDriver("commerce", **COMMERCE) as screen:
        assert "First pick" in tap(screen, "widow 0")
        tap(screen, "hand 0", "hand 2", "widow 1")
        assert any(move.startswith("swap 2c") for move in screen.moves)


@pytest.mark.parametrize("keys", [["k"], ["left", "enter"]])
def test_commerce_asks_before_a_knock_with_nothing(keys):
    with ScreenDriver("commerce", **COMMERCE) as screen:
        before = screen.moves
        assert "Knock anyway?" in screen.press(*keys, *keys[-1:])
        assert "leave this card" in screen.press("n") and screen.moves == before
        assert "Tricon" in screen.press("w")
        screen.press("w", *keys, "y")
        assert screen.moves[len(before)] == "knock"


@pytest.mark.parametrize("columns", [80, 40])
def test_a_hint_leaves_the_newest_line_of_the_log_in_view(columns):
    with ScreenDriver("commerce", seats=5, seed=5, size=(columns, 24)) as screen:
        while len(screen.moves) < 25 or "leave this card" not in screen.text:
            screen.press("enter")
        page = screen.press("l").partition("▲")[0].partition("Enter go on")[0]
        newest = page.strip().splitlines()[-1].strip()
        assert newest in screen.press("l", "i") and "Hint:" in screen.text


def test_the_rules_page_and_the_key_bar_hold_only_what_a_player_needs():
    with ScreenDriver("poker", options={"dealer": 1}, size=(80, 70)) as screen:
        assert "quiet" not in screen.text and "talk" not in screen.text
        page = screen.press("r")
    assert "9♥ 8♥ 7♥ 6♥ 5♥" in page and "money at the start: 200" in page
    for spelling in ("raise 5", "default none"):
        assert spelling not in page and spelling in gamehost("rules", "poker").stdout


def test_the_goal_and_each_kind_of_choice_are_explained_once():
    table = ("play", "commerce", "--seed", "5")
    with Console(*table) as console:
        console.wait("Make the best hand of three cards")
        assert "As dealer, you may" in console.press(ENTER, "↑ take the widow")
        assert "Collect one suit" in console.press(DOWN, "leave this card")
    with Console(*table) as console:
        console.wait("↑ take the widow")
        assert b"As dealer" not in console.raw and b"Make the best" not in console.raw
