"""Cards, dice and buttons. Each is told apart by its shape or label, never by colour alone."""

import re
from collections.abc import Collection, Sequence

from rich.text import Text

from gamehost.core.text import printable
from gamehost.widgets.layout import GOLD, MUTED, as_text, beside, centred, flowed, shortened
from gamehost.widgets.marks import Piece, as_piece, tappable

Taps = Sequence[str | None]  # for each piece, the name of a tap on it

_SUITS = {"c": ("♣", "clubs"), "d": ("♦", "diamonds"), "h": ("♥", "hearts"), "s": ("♠", "spades")}
_RANK_WORDS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
PIPS = {
    1: ("   ", " ● ", "   "),
    2: ("●  ", "   ", "  ●"),
    3: ("●  ", " ● ", "  ●"),
    4: ("● ●", "   ", "● ●"),
    5: ("● ●", " ● ", "● ●"),
    6: ("● ●", "● ●", "● ●"),
}
_BLACK = "bold #000000 on #ffffff"
_RED = "bold #d70000 on #ffffff"
_BARE = {_BLACK: "bold default", _RED: "bold #ff0000"}
_EDGE = "#a8a8a8 on #ffffff"
_BOXED = "bold #000000 on #ffd75f"
_SET_ASIDE = "#585858 on #bcbcbc"
_BACK = "#d78787 on #870000"
SHORT_CARD = re.compile(r"(10|[2-9JQKA])([♣♦♥♠])")


def symbols(*cards: str) -> str:
    """Cards for a line of text: `A♥ 10♦`."""
    return " ".join(card[0].replace("T", "10") + _SUITS[card[1]][0] for card in cards)


def card_words(card: str) -> str:
    return f"{_RANK_WORDS.get(card[0], card[0])} of {_SUITS[card[1]][1]}"


def chips(text: Text | str, *, bare: bool = False) -> Text:
    """`text` with each card in it, such as `10♥`, on white; if `bare`, only the ink changes."""
    coloured = as_text(text).copy()
    for match in SHORT_CARD.finditer(coloured.plain):
        ink = _ink(match[0])
        coloured.stylize(_BARE[ink] if bare else ink, *match.span())
    return coloured


def cards(
    hand: Sequence[str | None],
    *,
    boxed: Collection[int] = (),
    raised: Collection[int] | None = None,
    labels: Sequence[str] = (),
    small: bool = False,
    taps: Taps = (),
) -> Text:
    """A row of cards, each 7 columns by 5 rows, or 5 by 3 if `small`. None lies face down,
    and "" is an empty place.

    `boxed` and `raised` hold positions, from 0. Passing `raised` or `labels` adds a row.
    """
    faces = []
    for place, card in enumerate(hand):
        piece = Piece("card", _face(card), "boxed" * (place in boxed), 3 if small else 5)
        faces.append(as_piece(_card(card, place in boxed, small), piece, _tap(taps, place)))
    return _row(faces, raised, labels)


def fan(
    hand: Sequence[str | None],
    width: int,
    *,
    raised: Collection[int] = (),
    dimmed: Collection[int] = (),
    cursor: int | None = None,
    taps: Taps = (),
) -> Text:
    """A hand held with its cards overlapping, 5 rows high, and one more with a `cursor`.

    If even so it is too wide, the cards are written out.
    """
    corners = [(symbols(card)[:-1], symbols(card)[-1]) if card else ("╳", "╳") for card in hand]  # noqa: RUF001
    for shown in (4, 3, 2, 1):  # columns of each card, but a ten needs two
        widths = [max(shown, len(rank)) for rank, _ in corners[:-1]] + [max(shown, 3)]
        if sum(widths) + len(widths) + 1 <= width:
            break
    else:
        written = [
            tappable("▸" * (n == cursor) + (f"[{r}{s}]" if n in raised else r + s), _tap(taps, n))
            for n, (r, s) in enumerate(corners)
        ]
        return chips(flowed(written, width, 1))
    lines = [Text(no_wrap=True, overflow="crop") for _ in range(5)]
    for place, (card, corner, wide) in enumerate(zip(hand, corners, widths, strict=True)):
        edge, ink = (_EDGE, _ink(corner[1])) if card else (_BACK, _BACK)
        if place in dimmed:
            edge = ink = _SET_ASIDE
        border = "╔═╗║╚╝" if place in raised else "╭╌╮╎╰╯" if place in dimmed else "╭─╮│╰╯"
        rows = [part.ljust(wide) for part in corner]
        state = "boxed" if place in raised else "dimmed" * (place in dimmed)
        framed = _frame(rows, border, _BOXED if place in raised else edge, ink)
        piece = Piece("fanned", _face(card), state + " pointed" * (place == cursor), 4, place)
        face = list(as_piece(framed, piece, _tap(taps, place)).split())
        face.insert(4 if place in raised else 0, Text(" " * (wide + 2)))
        for line, part in zip(lines, face, strict=True):
            is_whole = place == len(hand) - 1 or (place in raised and line is not lines[-1])
            is_covered = place - 1 in raised and line is not lines[-1]
            line.append(part[int(is_covered) : None if is_whole else -1])
    if cursor is not None:
        arrow = as_piece(Text("▲"), Piece("rule"))
        lines.append(Text.assemble(" " * (sum(widths[:cursor]) + cursor + 1), arrow))
    return Text("\n").join(lines)


def trick(
    played: Sequence[str | None], names: Sequence[str], width: int, *, small: bool = False
) -> Text:
    """Cards over the names of their players, 6 rows high, or 4 if `small`. None is yet to come."""
    room = min((width + 1) // max(len(played), 1) - 1, 10)
    places = []
    for card, name in zip(played, names, strict=True):
        face = chips(symbols(card) if card else "-")
        face = cards([card or ""], small=small or room < 7) if room >= 5 else face
        label = Text(shortened(printable(name), room).center(room))
        places.append(Text("\n").join([*centred(face, room), label]))
    return beside(*places)


def dice(
    faces: Sequence[int],
    *,
    off: Collection[int] = (),
    labels: Sequence[str] = (),
    small: bool = False,
    taps: Taps = (),
) -> Text:
    """A row of dice, each 9 columns by 5 rows and a row above, or just 7 by 5 if `small`.

    Those at the positions in `off`, from 0, are lifted off the table.
    """
    drawn = []
    for place, face in enumerate(faces):
        pips = PIPS.get(face, ("", str(face), ""))
        rows = [(" ".join(row) if face in PIPS else row).center(5 if small else 7) for row in pips]
        if place in off:
            framed = _frame(rows, "╭╌╮╎╰╯", _SET_ASIDE, _SET_ASIDE)
        else:
            framed = _frame(rows, "╭─╮│╰╯", _EDGE, _BLACK)
        piece = Piece("die", str(face), "dimmed" * (place in off), 5)
        drawn.append(as_piece(framed, piece, _tap(taps, place)))
    return _row(drawn, None if small else off, labels)


def button(label: str, *, boxed: bool = False, tap: str | None = None) -> Text:
    """A word in a frame, 3 rows high."""
    look = ("╔═╗║╚╝", _BOXED, _BOXED) if boxed else ("╭─╮│╰╯", MUTED, "bold")
    return as_piece(_frame([f" {label} "], *look), Piece("button", label, "boxed" * boxed, 3), tap)


def disc(mark: str = "", style: str = "", *, tap: str | None = None) -> Text:
    """A round counter, 3 columns wide: `(X)`. With no mark, it is an empty place for one."""
    return as_piece(
        Text.assemble((f"({mark})" if mark else " . ", style)), Piece("disc", mark), tap
    )


def _face(card: str | None) -> str:
    return "?" if card is None else card and symbols(card)


def _tap(taps: Taps, place: int) -> str | None:
    return taps[place] if place < len(taps) else None


def _card(card: str | None, boxed: bool, small: bool) -> Text:
    if card is None:
        return _frame(["╳╳╳"] if small else ["╳╳╳╳╳"] * 3, "╭─╮│╰╯", _BACK, _BACK)  # noqa: RUF001
    if not card:
        border, edge = ("╔═╗║╚╝", GOLD) if boxed else ("╭╌╮╎╰╯", "#87afaf")
        return _frame(["   "] if small else ["     "] * 3, border, edge, "")
    symbol = symbols(card)
    rank, suit = symbol[:-1], symbol[-1]
    rows = [symbol.ljust(3)] if small else [symbol.ljust(5), suit.center(5), rank.rjust(5)]
    if boxed:
        return _frame(rows, "╔═╗║╚╝", _BOXED, _ink(symbol))
    return _frame(rows, "╭─╮│╰╯", _EDGE, _ink(symbol))


def _ink(symbol: str) -> str:
    return _RED if symbol[-1] in "♦♥" else _BLACK


def _frame(rows: Sequence[str], border: str, edge: str, ink: str) -> Text:
    top_left, across, top_right, down, bottom_left, bottom_right = list(border)
    across *= len(rows[0])
    block = Text.assemble((top_left + across + top_right, edge), no_wrap=True)
    for row in rows:
        block.append_tokens([("\n", None), (down, edge), (row, ink), (down, edge)])
    return block.append("\n").append(bottom_left + across + bottom_right, edge)


def _row(pieces: Sequence[Text], raised: Collection[int] | None, labels: Sequence[str]) -> Text:
    columns = []
    for place, piece in enumerate(pieces):
        width = piece.plain.index("\n")
        lifted = raised is not None and place in raised
        lines = [piece]
        if raised is not None:
            lines.insert(lifted, Text())
        if labels:
            lines.append(Text(labels[place].center(width), GOLD if lifted else ""))
        columns.append(Text("\n").join(lines))
    return beside(*columns)
