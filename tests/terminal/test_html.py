"""A board as HTML, read back with Python's own parser."""

import re
from html.parser import HTMLParser

import pytest
from rich.text import Text

from gamehost import DECK
from gamehost.terminal.html.board import BoardPicture, board_html
from gamehost.terminal.html.text import text_html
from gamehost.terminal.toolkit.canvas import rows_of
from gamehost.widgets import button, cards, dice, disc, grid, stack, tappable
from gamehost.widgets.pieces import fan

NASTY = '"><img src=x>&amp;'


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self.text += data

    def having(self, name):
        return [tag for tag in self.tags if name in tag.get("class", "").split()]

    def areas(self, name):
        """Top, left, bottom and right, from 1."""
        found = (re.match(r"grid-area:([\d/]+)", tag["style"]) for tag in self.having(name))
        return [tuple(map(int, area[1].split("/"))) for area in found]


def drawn(picture, width=40):
    return Read("".join(board_html(rows_of(picture, width))))


def test_cards_take_the_places_of_their_frames():
    board = drawn(cards(["Th", None, ""], raised=[0], taps=["throw"]))
    assert board.areas("card") == [(1, 1, 6, 8), (2, 9, 7, 16), (2, 17, 7, 24)]
    assert [len(board.having(look)) for look in ("red", "back", "empty")] == [1, 1, 1]
    assert board.text == "10"  # suits and frames are drawn, and need no font
    assert board.areas("tap") == [(1, 1, 6, 8)]
    assert board.having("tap")[0]["aria-label"] == "10♥"


def test_like_pieces_that_touch_stay_apart():
    assert len(drawn(stack(cards([None] * 2), cards([None] * 2))).having("back")) == 4
    assert len(drawn(fan([None] * 13, 40)).having("back")) == 13


def test_a_die_has_its_pips_or_else_its_number():
    board = drawn(dice([5, 2, 12]))
    assert sum(tag["tag"] == "circle" for tag in board.tags) == 7
    assert board.text == "12"


def test_a_column_with_one_name_is_one_target():
    row = Text(" ").join([disc(tap="drop 1"), disc("X", "on red", tap="drop 2")])
    assert drawn(Text("\n\n").join([row] * 3)).areas("tap") == [(1, 1, 6, 4), (1, 5, 6, 8)]


def test_a_grid_loses_its_rules():
    board = drawn(grid([["X", ""], ["", "O"]], taps={(0, 1): "b2"}))
    assert (len(board.having("cell")), board.text) == (4, "XO")
    assert board.areas("tap") == [board.areas("cell")[2]]


def test_a_drawing_keeps_its_columns_and_a_sentence_stays_whole():
    board = drawn(Text("It is your move\nrnbqkbnr\n x . o"))
    assert board.areas("letters") == [(2, 1, 3, 9)]
    assert board.areas("words") == [(1, 1, 2, 16), (3, 2, 4, 3), (3, 4, 4, 5), (3, 6, 4, 7)]


def test_a_plugins_text_is_only_text():
    picture = stack(tappable(NASTY, NASTY), button(NASTY), grid([[NASTY]]), disc(NASTY))
    board = drawn(picture)
    assert not [tag for tag in board.tags if tag["tag"] == "img"]
    assert board.text.count(NASTY) == 4
    assert board.having("tap")[0]["data-tap"] == NASTY
    assert Read(text_html(Text(f"{NASTY}\u202e", "link http://x"))).text == NASTY + "\\u202e"


def test_an_empty_board_is_drawn():
    assert drawn(Text()).text == Read("".join(board_html([]))).text == ""


def test_a_row_that_took_taps_stays_tall_while_it_begins_alike():
    def tall(text, before=()):
        return BoardPicture(rows_of(stack("Title", text), 20), before).tall

    first = tall(tappable("1 Ones +3", "ones"))
    assert first == tall("1 Ones 3", first) == {(1, "1")}
    assert tall("The end", first) == set()


@pytest.mark.parametrize(
    ("colour", "css"),
    [
        ("#000000", "light-dark(#000000,#bfbfbf)"),
        ("#ffffff", "light-dark(#666666,#ffffff)"),
        ("#d70000", "light-dark(#d70000,#f1a5a5)"),
    ],
)
def test_a_colour_is_changed_only_where_it_could_not_be_read(colour, css):
    assert Read(text_html(Text.assemble(("word", colour)))).tags[0]["style"] == f"color:{css}"


def test_a_line_of_the_log_keeps_the_background_that_its_colour_needs():
    line = Text.assemble(("pot", "#000000 on #ffd75f"), ("x", "reverse"))
    assert [tag["style"] for tag in Read(text_html(line)).tags] == [
        "background:#ffd75f",
        "color:#000000",
        "background:var(--ink)",
        "color:var(--page)",
    ]


def test_a_hand_too_narrow_for_a_finger_lies_in_two_tiers():
    hand = [f"{rank}h" for rank in "23456789TJQKA"]
    board = drawn(fan(hand, 41, raised=[0, 8], cursor=8, taps=hand), 41)
    upper = [(1, 4 + 5 * place, 3, 9 + 5 * place) for place in range(7)]
    lower = [(3, 6 + 5 * place, 5, 11 + 5 * place) for place in range(6)]
    names = [tap["data-tap"] for tap in board.having("tap")]
    taps = dict(zip(names, board.areas("tap"), strict=True))
    assert board.areas("fanned") == [taps[card] for card in hand] == upper + lower
    assert board.areas("pointed") == [lower[1]] and "▲" not in board.text
    for roomy in (drawn(fan(hand, 70), 70), drawn(fan([None] * 13, 41), 41)):
        assert {area[0] for area in roomy.areas("fanned")} == {1}


def test_what_has_no_letters_is_still_on_the_board():
    blocks = [Text.assemble(" ", ("  ", "on red")), Text("Title"), tappable("   ", "here")]
    board = drawn(Text("\n").join(blocks))
    assert board.areas("pill") + board.areas("tap") == [(1, 2, 2, 4), (3, 1, 4, 4)]


def test_a_hand_too_long_for_two_tiers_fits_no_finger():
    def fits(count):
        hand = DECK[:count]
        return BoardPicture(rows_of(fan(hand, 41, taps=hand), 41)).fits_a_finger(hand[0])

    assert [count for count in range(1, 21) if fits(count)] == [*range(1, 14)]
