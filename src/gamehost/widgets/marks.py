"""What a browser needs to know of a board, kept in its styles, where a terminal ignores it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from rich.style import Style
from rich.text import Text

from gamehost.widgets.layout import as_text

_TAP, _PIECE = "gamehost.tap", "gamehost.piece"


class Piece(NamedTuple):
    """What a block of text is a picture of. A rule is lines that a browser does without."""

    kind: Literal["card", "fanned", "die", "button", "cell", "rule", "disc"]
    face: str = ""  # a card as `10♥`, or `?` face down; a die's number; a button's label
    states: str = ""  # any of "boxed", "dimmed", "marked", "pointed" and "dark", with spaces
    rows: int = 1
    place: int = 0  # tells apart like pieces that touch


def tappable(text: Text | str, name: str | None) -> Text:
    """`text`, a tap on which calls the screen's `on_tap(name)`. With no name it is only text."""
    marked = as_text(text).copy()
    if name:
        marked.stylize(_style(_TAP, str(name)))
    return marked


def as_piece(block: Text, piece: Piece, tap: str | None = None) -> Text:
    block.stylize(_style(_PIECE, tuple(piece)))
    return tappable(block, tap) if tap else block


@lru_cache(maxsize=4096)
def marks_of(style: Style | None) -> tuple[Piece | None, str | None]:
    """The piece that text of this style is part of, and the name of a tap on it."""
    meta = style.meta if style else {}
    return Piece(*meta[_PIECE]) if _PIECE in meta else None, meta.get(_TAP)


@lru_cache(maxsize=4096)
def _style(key: str, value: object) -> Style:
    return Style(meta={key: value})
