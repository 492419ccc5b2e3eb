"""Playing one deal from every rotation of the seats."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import countOf, methodcaller
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from gamehost.arena.plan import GameId, Plan, Seating
from gamehost.core.errors import PluginError
from gamehost.core.game_loop import GameLoop
from gamehost.core.outcome import Outcome
from gamehost.core.parts import traits_of
from gamehost.core.setup import Setup
from gamehost.core.table import open_cursor
from gamehost.core.text import quoted

T = TypeVar("T")

_TYPE_OF = methodcaller("get", "type")

# Given a failed game and its moves, it keeps their record and says how to repeat the failure.
FailureKeeper = Callable[[Setup, list[str], PluginError], str]


class GameResult(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who sat where in one game of a deal, and how it ended."""

    seating: Seating
    outcome: Outcome
    moves: int
    rounds: int = 0  # of the game itself, such as hands; 0 if they were not counted
    luck: tuple[float, ...] = ()  # the part of each seat's score that was luck, if measured


Deal = list[GameResult]  # in order of rotation


def play_deal(
    plan: Plan,
    table: int,
    round_: int,
    play: Callable[[GameId, GameLoop], object],
    keep: FailureKeeper | None = None,
    round_event: str | None = None,
) -> Deal:
    """`play` seats the players at each game's loop, and plays it to the end.

    Rounds are counted only if their `round_event` is given, since that slows every event.
    """

    def result(game: GameId, seating: Seating, loop: GameLoop) -> GameResult:
        events = open_cursor(loop.table, 0) if round_event else None
        play(game, loop)
        assert loop.outcome
        rounds = countOf(map(_TYPE_OF, events.take()), round_event) if events else 0
        luck = _luck_in_scores(loop) if plan.luck_adjusted else ()
        return GameResult(seating, loop.outcome, loop.move_count, rounds, luck)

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


def event_of_a_round(setup: Setup, keep: FailureKeeper) -> str | None:
    """The game's `round_event`, unless that names a seat, as a roll does, and so begins a turn."""
    name = traits_of(setup.game).round_event
    if name in (None, "deal"):
        return name
    opening = on_new_loop(setup, lambda loop: loop.table.events(0), keep)
    return None if any(_TYPE_OF(event) == name and "seat" in event for event in opening) else name


def _luck_in_scores(loop: GameLoop) -> tuple[float, ...]:
    from gamehost.luck_measure import game_luck

    sign = -1 if loop.setup.low_wins else 1
    return tuple(sign * luck for luck in game_luck(loop.setup, loop.moves))


def joined(deals: Sequence[Deal]) -> Deal:
    """One deal as every table played it, with the players numbered as in `Plan.as_compared`."""
    others = len(deals) - 1
    return [
        replace(game, seating=tuple([n + others if n else table for n in game.seating]))
        for table, deal in enumerate(deals)
        for game in deal
    ]
