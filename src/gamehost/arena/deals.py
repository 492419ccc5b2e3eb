"""Playing one deal from every rotation of the seats."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec

from gamehost.arena.plan import GameId, Plan, Seating
from gamehost.core.errors import PluginError
from gamehost.core.game_loop import GameLoop
from gamehost.core.outcome import Outcome
from gamehost.core.setup import Setup
from gamehost.core.text import quoted

T = TypeVar("T")

# Given a failed game and its moves, it keeps their record and says how to repeat the failure.
FailureKeeper = Callable[[Setup, list[str], PluginError], str]


class GameResult(msgspec.Struct, frozen=True):
    """Who sat where in one game of a deal, and how it ended."""

    seating: Seating
    outcome: Outcome
    moves: int


Deal = list[GameResult]  # in order of rotation


def play_deal(
    plan: Plan,
    table: int,
    round_: int,
    play: Callable[[GameId, GameLoop], object],
    keep: FailureKeeper | None = None,
) -> Deal:
    """`play` seats the players at each game's loop, and plays it to the end."""

    def result(game: GameId, seating: Seating, loop: GameLoop) -> GameResult:
        play(game, loop)
        assert loop.outcome
        return GameResult(seating, loop.outcome, loop.move_count)

    return [
        on_new_loop(setup, partial(result, game, seating), keep)
        for game, seating, setup in plan.deal(table, round_)
    ]


def on_new_loop(setup: Setup, play: Callable[[GameLoop], T], keep: FailureKeeper | None) -> T:
    """If the game's own code fails, the error also says which game that was."""
    loop = None
    try:
        loop = GameLoop(setup)
        return play(loop)
    except PluginError as error:
        seed, players = quoted(setup.seed, 200), ", ".join(setup.names)
        lines = [str(error), f"That was the game with seed {seed} and players {players}."]
        lines += [keep(setup, loop.moves if loop else [], error)] if keep else []
        raise PluginError("\n".join(lines)) from error.__cause__
