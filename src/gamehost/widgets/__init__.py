"""What a game's screen is written with."""

from gamehost.widgets.grids import grid
from gamehost.widgets.keys import Key, Page
from gamehost.widgets.layout import GOLD, MUTED, beside, heading, stack
from gamehost.widgets.marks import tappable
from gamehost.widgets.picking import CardPicker
from gamehost.widgets.pieces import button, cards, chips, dice, disc, fan, symbols, trick
from gamehost.widgets.screen import WAIT, Screen

__all__ = [
    "GOLD",
    "MUTED",
    "WAIT",
    "CardPicker",
    "Key",
    "Page",
    "Screen",
    "beside",
    "button",
    "cards",
    "chips",
    "dice",
    "disc",
    "fan",
    "grid",
    "heading",
    "stack",
    "symbols",
    "tappable",
    "trick",
]
