"""The table of a daily game or a generated drill: one person, and the game's usual bots."""

from gamehost.core.game import Game
from gamehost.core.parts import member_of
from gamehost.core.setup import Setup, settle_setup
from gamehost.registry.player_specs import seat_players

MOST_MOVES = 200  # where a short game is stopped, if nothing but leaving would end it


def short_setup(name: str, game: type[Game], seed: str) -> Setup:
    """The person has seat 0."""
    players = seat_players(name, game, [], "human")
    return settle_setup(name, game, players, member_of(game, "short_options"), seed)
