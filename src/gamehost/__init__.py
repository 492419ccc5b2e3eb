"""A terminal host for turn-based games.

The names here, in `gamehost.testing` and in `gamehost.widgets` are the whole public API.
"""

from gamehost.api import Comparison, PlayerResult, RecordedGame, compare, new, open_record, run
from gamehost.core.advice import Hint
from gamehost.core.cards import DECK, parse_card
from gamehost.core.errors import GamehostError, IllegalMove
from gamehost.core.fields import AsIs, BySeat, Dice, Seat
from gamehost.core.game import Event, Game, View
from gamehost.core.luck import Luck
from gamehost.core.options import Options, option
from gamehost.core.outcome import Outcome
from gamehost.core.table import Table
from gamehost.core.text import words
from gamehost.core.turns import Bot, Reply, Turn
from gamehost.core.version import VERSION
from gamehost.registry.hooks import hookimpl
from gamehost.search import Search

__version__ = VERSION

__all__ = [
    "DECK",
    "AsIs",
    "Bot",
    "BySeat",
    "Comparison",
    "Dice",
    "Event",
    "Game",
    "GamehostError",
    "Hint",
    "IllegalMove",
    "Luck",
    "Options",
    "Outcome",
    "PlayerResult",
    "RecordedGame",
    "Reply",
    "Search",
    "Seat",
    "Table",
    "Turn",
    "View",
    "compare",
    "hookimpl",
    "new",
    "open_record",
    "option",
    "parse_card",
    "run",
    "words",
]
