"""Playing one deal from every rotation of the seats."""

from collections.abc import Callable

import msgspec

from gamehost.arena.plan import Plan, Seating
from gamehost.core.errors import PluginError
from gamehost.core.game_loop import GameLoop
from gamehost.core.outcome import Outcome
from gamehost.core.setup import Setup
from gamehost.core.text import quoted


class GameResult(msgspec.Struct, frozen=True):
    """Who sat where in one game of a deal, and how it ended."""

    seating: Seating
    outcome: Outcome
    moves: int


Deal = list[GameResult]  # in order of rotation


def play_deal(plan: Plan, table: int, round_: int, start_game: Callable[[Setup], GameLoop]) -> Deal:
    games = []
    for seating, setup in plan.deal(table, round_):
        try:
            loop = start_game(setup)
            loop.advance()
        except PluginError as error:
            raise PluginError(f"{error}\n{whereabouts(setup)}") from error.__cause__
        assert loop.outcome
        games.append(GameResult(seating, loop.outcome, loop.move_count))
    return games


def whereabouts(setup: Setup) -> str:
    players = ", ".join(setup.names)
    return f"That was the game with seed {quoted(setup.seed, 200)} and players {players}."
