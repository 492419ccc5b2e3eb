"""What the default screen makes of views and events."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamehost.widgets import Screen
from gamehost.widgets.grids import CellFinder
from gamehost.widgets.screen import default_board

NAMES = ["You", "Bob", "Cy"]


def screen_of(view, opening=None, plain=False):
    screen = Screen(0, NAMES, [], None, plain)
    screen.view = opening or view
    default_board(screen)
    screen.view = view
    return screen


def drawn(view, opening=None, size=(49, 20)):
    lines = screen_of(view, opening).draw(*size).plain.splitlines()
    return [" ".join(line.split()) for line in lines]


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        ({"type": "take", "seat": 1, "stones": 1, "heap": "b"}, "Bob took 1 stone (heap b)."),
        ({"type": "play", "seat": 0, "card": "Th"}, "You played 10♥."),
        ({"type": "move", "seat": 2, "move": "e4"}, "Cy played e4."),
        ({"type": "order_up", "seat": 2}, "Cy ordered up."),
        ({"type": "trick", "seat": 1}, "Bob: trick."),
        ({"type": "prize", "points": 5}, "Prize: 5 points."),
        (
            {"type": "bids", "bids": [3, 1, 1], "winner": 0},
            "Bids: You 3, Bob 1, Cy 1 (winner You).",
        ),
        ({"type": "deal", "dealer": 2}, "Deal (dealer Cy)."),
    ],
)
def test_events_are_sentences(event, sentence):
    assert screen_of({}).describe(event) == sentence


def test_seats_have_names_on_the_board_and_in_words():
    view = {"seat": 0, "points": [4, 5, 6], "dealer": 1}
    assert drawn(view) == ["Points", "You 4", "Bob 5", "Cy 6", "", "Dealer: Bob"]
    assert "Points: You 4, Bob 5, Cy 6\nDealer: Bob" in screen_of(view, plain=True).summary()


@pytest.mark.parametrize("name", ["cards_by_seat", "cards_per_player", "coins_by_player"])
def test_a_count_for_each_seat_is_no_seat(name):
    assert drawn({name: [0, 0, 1]})[1:] == ["You 0", "Bob 0", "Cy 1"]
    assert drawn({name: 2})[-1].endswith(": 2")


@pytest.mark.parametrize(
    "trick", [[[1, "9h"], [2, "Ah"]], [{"seat": 1, "card": "9h"}, {"seat": 2, "card": "Ah"}]]
)
def test_a_trick_in_words_names_its_players(trick):
    assert screen_of({"trick": trick}, plain=True).summary() == "Trick: Bob 9h, Cy Ah"
    assert "Trick: Bob 9♥, Cy A♥" in drawn({"trick": trick}, size=(49, 2))


def test_a_grid_has_a_title_unless_it_is_the_board():
    rows = [[1, 2], [3, 4]]
    assert "Progress" in "".join(drawn({"progress": rows}))
    assert "Board" not in "".join(drawn({"board": rows}))


def test_a_trick_keeps_its_places():
    assert "╎ ╎ │Q♠ │ ╎ ╎" in drawn({"trick": [None, "Qs", None]}, {"trick": [None] * 3})


def test_a_list_that_began_as_none_is_not_shared_out():
    assert "Bid: 3, 5, 1" in drawn({"bid": [3, 5, 1]}, opening={"bid": None})


def test_a_list_that_shrinks_to_the_size_of_the_table_is_not_shared_out():
    assert "Prizes: 2, 4, 6" in drawn({"prizes": [2, 4, 6]}, {"prizes": [1, 2, 4, 6]})


@pytest.mark.parametrize(
    ("view", "line"),
    [
        ({"dice": [3]}, "Dice │● │"),
        ({"trick": [{"seat": 2, "card": "Qs"}, {"seat": 0, "card": "2s"}]}, "Cy You"),
        ({"hand": ["Th", "As"]}, "│10 │A │"),
        ({"board": ["X..", "...", "..O"]}, "│ X │ │ │"),
        ({"board": [None, "X", None, None]}, "│ │ X │"),
        ({"board": [[0, 0], [0, 0]]}, "│ │ │"),
        ({"text": ["8/8/8/8/8/8/8/K6k w - - 0 1"]}, "│ K │ │ │ │ │ │ │ k │"),
        ({"runners": {"7": 2, "8": 1}}, "Runners: 7: 2, 8: 1"),
        ({"heaps": {"a": 2}}, "a ● ● 2"),
        ({"tried": ["horse", "crane"]}, "Tried: horse, crane"),
        ({"clues": [{"word": "crane", "shared": 2}]}, "crane 2"),
    ],
)
def test_pieces_are_drawn_as_such(view, line):
    assert line in drawn(view)


@pytest.mark.parametrize(
    ("free", "cells"),
    [
        (["b1", "a2", "b2"], None),  # a1 is the top left, or else it would be free
        (["x(0,1)", "x(1,0)", "x(1,1)"], None),
        (["put 1 2", "put 2 1", "put 2 2"], None),
        (["2", "3", "4"], None),
        (["b2", "a1", "b1"], None),  # as in chess
        (["drop 1", "drop 2"], {}),
    ],
)
def test_moves_find_their_cells_however_they_name_them(free, cells):
    expected = dict(zip(free, [(0, 1), (1, 0), (1, 1)], strict=True)) if cells is None else cells
    assert CellFinder().cells([["X", ""], ["", ""]], free) == expected


FIELDS = st.sampled_from(["hand", "board", "dice", "trick", "heaps", "seat", "text", "bids", "x"])
JSON = st.recursive(
    st.sampled_from([None, True, 0, 1, 7, -1, 2.5, "", "Ah", "x.o", "a\nb", "\x1b[2J", "界" * 30]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(FIELDS, inner, max_size=3),
    max_leaves=12,
)
VIEWS = st.dictionaries(FIELDS, JSON, max_size=3)


@pytest.mark.slow
@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(VIEWS, VIEWS, st.sampled_from([(49, 20), (38, 11), (1, 1)]))
def test_any_view_can_be_shown_since_nothing_takes_over_from_this_screen(view, opening, size):
    screen = screen_of(view, opening)
    board = default_board(screen)
    screen.legal = board.offered = ["play Ah", "a1", "1 1"]
    board.locate(screen.legal)
    board.chosen = "play Ah"
    assert "\x1b" not in screen.draw(*size).plain + screen.summary() + screen.describe(view)
