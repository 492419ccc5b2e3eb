"""Telling what a field of a view is, from its name and its shape. docs/screens.md has the rules."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from math import isqrt
from typing import Any

from gamehost.core.cards import DECK
from gamehost.core.game import View
from gamehost.core.text import printable
from gamehost.widgets.declared import is_declared
from gamehost.widgets.pieces import symbols

Cells = list[list[str]]  # a board's rows from the top, with "" for an empty cell

OWN_SEAT_FIELDS = ("seat", "you")  # these only say whose view it is
_CARDS = frozenset(DECK)
_SEAT = re.compile(
    r"(?!(\w+_)?(by|per)_)"
    r"(\w+_)?(seat|player|dealer|winner|loser|leader|bidder|declarer|maker|caller|partner|owner)"
    r"|(win|los)n?ers|seats|you|to_move"
)
# A list may only happen to be as long as the table, so these names alone make it one entry a seat.
_BY_SEAT = re.compile(
    r"(?!my_|your_|own_)((\w+_)?(scores?|points|wins|tricks)|\w+_(by|per)_(seat|player)"
    r"|(tricks|hands|rounds|games)_(won|taken)|hand_sizes|cards_in_hand|totals|stacks|bids|bets"
    r"|hands|taken|bags|banks|banked|lives|coins|chips|money|gold|penalties|scorecards)"
)
_BY_SEAT_IF_BLANK = ("trick", "table", "played", "bid", "bet")  # if the game began with all None
_PLAYS = re.compile(r"(\w+_)?(trick|table|played|plays)")
_BOARD = re.compile(r"(\w+_)?(board|grid|cells|squares|map)")
_DICE = re.compile(r"((?!num_|n_)\w+_)?(dice|die|roll)")
_FEN = re.compile(r"((?:[a-zA-Z1-8]+/){7}[a-zA-Z1-8]+) [wb] ")  # the usual notation for chess
_EMPTY = (None, "", " ", ".", "_", "-")
_WIDEST_CELL = 4


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def is_card(value: Any) -> bool:
    return isinstance(value, str) and value in _CARDS


def shown_move(move: str) -> str:
    """With the cards after its verb as they are drawn."""
    verb, *rest = printable(move).split(" ")
    return " ".join([verb, *(symbols(word) if is_card(word) else word for word in rest)])


def names_a_seat(name: object) -> bool:
    is_guessed = _SEAT.fullmatch(str(name)) and not is_declared(name, "as is")
    return is_declared(name, "seat") or bool(is_guessed)


def is_per_seat(name: str, value: Any, opening: View, seats: int) -> bool:
    """A list that began at another length only happens to be as long as the table now."""
    if seats < 2 or not is_list(value) or len(value) != seats or is_declared(name, "as is"):
        return False
    first: Any = opening.get(name, value)
    if name in _BY_SEAT_IF_BLANK and opening.get(name) == [None] * seats:
        return True
    is_sure = _BY_SEAT.fullmatch(str(name)) and is_list(first) and len(first) == seats
    return is_declared(name, "by seat") or bool(is_sure)


def as_cards(value: Any) -> list[str | None]:
    """One card or several, of which some may be None. Empty for anything else."""
    items = list(value) if is_list(value) else [value]
    return items if any(items) and all(item is None or is_card(item) for item in items) else []


def as_plays(name: object, value: Any, seats: int) -> list[tuple[int, str]]:
    """Cards with who played them, from pairs or from dicts of a seat and a card."""
    plays = []
    is_named = _PLAYS.fullmatch(str(name)) or is_declared(name, "seat")
    for item in value if is_list(value) else ():
        pair = list(item.values()) if isinstance(item, Mapping) else item
        has_seat = any(map(names_a_seat, item)) if isinstance(item, Mapping) else is_named
        if not (has_seat and is_list(pair) and len(pair) == 2):
            return []
        seat, card = pair if is_card(pair[1]) else pair[::-1]
        if not (type(seat) is int and 0 <= seat < seats and is_card(card)):
            return []
        plays.append((seat, card))
    return plays


def as_dice(name: str, value: Any) -> list[int]:
    faces = list(value) if is_list(value) else [value]
    is_dice = _DICE.fullmatch(str(name)) or is_declared(name, "dice")
    return faces if is_dice and all(type(face) is int and face > 0 for face in faces) else []


def dice_words(faces: Sequence[int], legal: Sequence[str]) -> list[str]:
    """The word by which moves name each die: its face, or its place. Empty unless that is sure."""
    named = [Counter(filter(str.isdecimal, move.split())) for move in legal]
    readings = {
        tuple(map(str, words)) for words in (faces, range(len(faces)), range(1, len(faces) + 1))
    }
    fitting = [words for words in readings if all(each <= Counter(words) for each in named)]
    # Sums of dice may all be small, but they never name every place.
    fitting = [w for w in fitting if w == tuple(map(str, faces)) or {*w} == {*chain(*named)}]
    return list(fitting[0]) if len(fitting) == 1 else []


def as_heaps(name: str, value: Any) -> dict[str, int]:
    if name not in ("heaps", "piles") or not (is_list(value) or isinstance(value, Mapping)):
        return {}
    heaps = dict(value if isinstance(value, Mapping) else enumerate(value, 1))
    is_small = all(type(size) is int and 0 <= size <= 15 for size in heaps.values())
    return {printable(str(heap)): size for heap, size in heaps.items()} if is_small else {}


def as_cells(name: str, value: Any, first: Any = None) -> Cells:
    """A rectangle of short cells. `first` is the same field at the start of the game.

    If that was a board, so is this. If it was all zeros, a zero is an empty cell.
    """
    opening = _rows(name, first, is_board=False)
    rows = _rows(name, value, is_board=bool(opening))
    was_zeros = opening and all(cell == 0 for row in opening for cell in row)
    empty = (*_EMPTY, 0) if was_zeros else _EMPTY
    cells = [["" if cell in empty else printable(str(cell)) for cell in row] for row in rows]
    return cells if all(len(cell) <= _WIDEST_CELL for row in cells for cell in row) else []


def _rows(name: str, value: Any, is_board: bool) -> Sequence[Sequence[Any]]:
    is_board = is_board or bool(_BOARD.fullmatch(str(name)))
    if is_list(value) and len(value) == 1:
        value = value[0]
    if isinstance(value, str) and (fen := _FEN.match(value)):
        value, is_board = re.sub(r"\d", lambda gap: "." * int(gap[0]), fen[1]).split("/"), True
    if isinstance(value, str):
        value = value.splitlines() if "\n" in value else list(value) if is_board else ()
    if not is_list(value) or len(value) < 2:
        return []
    if not all(is_list(row) or (isinstance(row, str) and len(row) > 2) for row in value):
        side = isqrt(len(value))
        is_square = is_board and side * side == len(value)
        return [value[y * side : (y + 1) * side] for y in range(side)] if is_square else []
    letters = "".join(row for row in value if isinstance(row, str))
    if letters and not is_board and ("." not in letters or " " in letters):
        return []  # words, or a drawing already
    return value if all(len(row) == len(value[0]) > 1 for row in value) else []


def text_lines(name: str, value: Any) -> list[str]:
    """The lines of a value that reads best as several: a board or a drawing."""
    if isinstance(value, str) and "\n" in value:
        return [printable(line.expandtabs()) for line in value.splitlines()]
    is_strings = is_list(value) and all(isinstance(line, str) for line in value)
    cells = as_cells(name, value)
    if is_strings and (name == "text" or len(cells) == len(value)):
        return [printable(line.expandtabs()) for line in value]
    width = max((len(cell) for row in cells for cell in row), default=0)
    return [" ".join((cell or ".").rjust(width) for cell in row) for row in cells]
