"""A game's rules for someone who plays by keys."""

import re

from gamehost.core.game import Game, rules_text
from gamehost.core.options import Options, option_specs, option_values
from gamehost.terminal.toolkit.pages import Prose
from gamehost.widgets import Page, symbols

_MOVES = re.compile(r"\n\nMoves\b.*(\n  .*)+")  # a heading, and the lines indented under it
_CARDS = re.compile(r"\b[2-9TJQKA][cdhs]( [2-9TJQKA][cdhs]){2,}\b( {2,})?")


def rules_page(game: type[Game], options: Options | None = None) -> Page:
    """A game with a screen of its own needs no spellings of moves. `options` are the table's."""
    text = _MOVES.sub("", rules_text(game)) if game.screen else rules_text(game)
    text = _CARDS.sub(lambda cards: symbols(*cards[0].split()).ljust(len(cards[0])), text)
    specs, values = option_specs(game.Options), option_values(options) if options else {}
    settings = [
        f"  {specs[name].help.partition(';')[0] or name}: {value}"
        for name, value in values.items()
        if value is not None
    ]
    return Page("Rules", Prose("\n".join([text, *["\nAt this table"] * bool(settings), *settings])))
