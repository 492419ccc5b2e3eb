"""What a game's screen is written with."""

from gamehost.widgets.grids import grid
from gamehost.widgets.layout import GOLD, MUTED, beside, heading, stack
from gamehost.widgets.marks import tappable
from gamehost.widgets.pieces import button, cards, chips, dice, disc, symbols
from gamehost.widgets.screen import WAIT, Key, Page, Screen

__all__ = [
    "GOLD",
    "MUTED",
    "WAIT",
    "Key",
    "Page",
    "Screen",
    "beside",
    "button",
    "cards",
    "chips",
    "dice",
    "disc",
    "grid",
    "heading",
    "stack",
    "symbols",
    "tappable",
]
