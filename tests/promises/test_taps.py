"""Screens say what a tap does by these names, and a terminal shows the same with or without."""

from rich.text import Text

from gamehost.terminal.toolkit.canvas import rows_of
from gamehost.widgets import Key, Screen, beside, button, cards, dice, disc, grid, stack, tappable
from gamehost.widgets.marks import marks_of


def tapped(picture):
    """The text under each tap's name."""
    found = {}
    for row in rows_of(picture, 60):
        for text, style, _ in row:
            if name := marks_of(style)[1]:
                found[name] = found.get(name, "") + text
    return found


def test_each_piece_carries_its_tap_through_any_layout():
    hand = cards(["Ah", "Td", None], small=True, taps=["first", None])
    board = grid([["X", ""]], taps={(0, 1): "b1"})
    others = beside(button("Go", tap="go"), disc("X", "red", tap="drop 1"), disc())
    assert tapped(stack(beside(stack(hand), board), others, tappable("Ones", "score ones"))) == {
        "first": "╭───╮│A♥ │╰───╯",
        "b1": "   ",
        "go": "╭────╮│ Go │╰────╯",
        "drop 1": "(X)",
        "score ones": "Ones",
    }
    assert tapped(dice([1, 5], taps="ab"))["b"].count("●") == 5


def test_taps_change_no_text_and_leave_their_argument_alone():
    assert cards(["Ah"], taps=["1"]).plain == cards(["Ah"]).plain
    assert beside(disc("O"), disc()).plain == "(O)  . "
    words = Text("Ones")
    assert tappable(words, "1").plain == "Ones"
    assert tapped(words) == tapped(tappable(words, None)) == {}


def test_a_tap_is_a_move_unless_the_screen_says_otherwise():
    assert Screen(0, ["You"], [], None, False).on_tap("drop 4") == "drop 4"


def test_a_key_may_have_a_slider():
    assert Key("left right", "amount", "bet", slider=(1, 5, 20)).slider == (1, 5, 20)
    assert Key("f", "fold", "fold").slider is None
