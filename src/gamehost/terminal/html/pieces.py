"""Cards, dice and other pieces as HTML. `board.css` gives them their looks."""

from functools import lru_cache
from html import escape

from rich.style import Style

from gamehost.terminal.html.colours import background
from gamehost.terminal.html.text import span, suit, suit_colour
from gamehost.widgets.marks import Piece
from gamehost.widgets.pieces import PIPS, SHORT_CARD


@lru_cache(maxsize=1024)
def piece_html(piece: Piece, style: Style | None, area: str) -> str:
    """`style` is that of the piece's mark, and `area` the CSS that places it."""
    classes, inner = f"{piece.kind} {piece.states}", escape(piece.face)
    if piece.kind in ("card", "fanned"):
        if card := SHORT_CARD.fullmatch(piece.face):
            classes += f" {suit_colour(card[2])}"
            inner = f"<b>{card[1]}{suit(card[2])}</b>{suit(card[2])}"
        else:
            classes, inner = classes + (" back" if piece.face else " empty"), ""
        classes += " small" * (piece.rows < 4)
    elif piece.kind == "die":
        inner = _die(piece.face)
    elif piece.kind in ("cell", "disc"):
        inner = span(piece.face, style)
        if piece.kind == "disc" and piece.face:
            area += f";--counter:{background(style) or 'gray'}"
    return f'<div class="{escape(classes)}" style="{area}">{inner}</div>'


def _die(face: str) -> str:
    rows = PIPS.get(int(face), ()) if face.isdecimal() else ()
    pips = [
        f'<circle cx="{11 + 9 * x}" cy="{11 + 9 * y}" r="3.6"/>'
        for y, row in enumerate(rows)
        for x, pip in enumerate(row)
        if pip != " "
    ]
    marks = "".join(pips) or f'<text x="20" y="27">{escape(face)}</text>'
    body = '<rect width="40" height="40" rx="8"/>'
    return f'<svg viewBox="0 0 40 40" role="img" aria-label="{escape(face)}">{body}{marks}</svg>'
