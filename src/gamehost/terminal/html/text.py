"""Styled text as HTML. All text passes through here, and is escaped."""

import re
from functools import lru_cache
from html import escape

from rich.style import Style
from rich.text import Text

from gamehost.core.text import printable
from gamehost.terminal.html.colours import background, text_colour
from gamehost.widgets.layout import CONSOLE
from gamehost.widgets.pieces import SHORT_CARD

# Drawn, since a phone may have no such letters, or show them as emoji.
_SUITS = {
    "♥": "M10 19C4 13 1 10 1 6a4.6 4.6 0 0 1 9-1 4.6 4.6 0 0 1 9 1c0 4-3 7-9 13",
    "♦": "M10 0q3 6 8 10-5 4-8 10-3-6-8-10 5-4 8-10",
    "♠": "M10 0C7 5 1 8 1 12a4.2 4.2 0 0 0 8 2q0 4-3 6h8q-3-2-3-6a4.2 4.2 0 0 0 8-2c0-4-6-7-9-12",
    "♣": "M7 8.5a4.5 4.5 0 1 1 6 0A4.5 4.5 0 1 1 11 14q0 4 3 6H6q3-2 3-6a4.5 4.5 0 1 1-2-5.5",
}


def text_html(text: Text) -> str:
    """For a line that wraps, as in the log."""
    parts = []
    for words, style, _ in text.render(CONSOLE):
        html, colour = span(words, style), highlight(words, style)
        parts.append(f'<span style="background:{colour}">{html}</span>' if colour else html)
    return "".join(parts)


def highlight(words: str, style: Style | None) -> str:
    """The colour behind these words, if any. A small card brings its own."""
    return "" if SHORT_CARD.fullmatch(words) else background(style)


def span(words: str, style: Style | None = None) -> str:
    """Cards in the words become small cards."""
    html = SHORT_CARD.sub(_chip, escape(printable(words, keep="\n")))
    return f'<span style="{css}">{html}</span>' if (css := _css(style)) else html


def suit(symbol: str) -> str:
    path = f'<path d="{_SUITS[symbol]}"/>'
    return f'<svg viewBox="0 0 20 20" role="img" aria-label="{symbol}">{path}</svg>'


def suit_colour(symbol: str) -> str:
    return "red" if symbol in "♦♥" else "black"


@lru_cache(maxsize=1024)
def _css(style: Style | None) -> str:
    """CSS for all of a style but its background."""
    if not style:
        return ""
    colour = text_colour(style)
    rules = {
        f"color:{colour}": colour,
        "font-weight:700": style.bold,
        "font-style:italic": style.italic,
        "text-decoration:underline": style.underline,
        "text-decoration:line-through": style.strike,
    }
    return ";".join(rule for rule, holds in rules.items() if holds)


def _chip(card: re.Match[str]) -> str:
    return f'<span class="chip {suit_colour(card[2])}">{card[1]}{suit(card[2])}</span>'
