"""Playing one deal from every rotation of the seats."""

from collections.abc import Callable

import msgspec

from gamehost.arena.plan import Plan, Seating
from gamehost.core.errors import PluginError
from gamehost.core.outcome import Outcome
from gamehost.core.setup import Setup
from gamehost.core.sitting import Sitting
from gamehost.core.text import quoted


class GameResult(msgspec.Struct, frozen=True):
    seating: Seating
    outcome: Outcome
    moves: int


Deal = list[GameResult]  # in order of rotation


def play_deal(plan: Plan, table: int, round_: int, sit_down: Callable[[Setup], Sitting]) -> Deal:
    games = []
    for seating, setup in plan.deal(table, round_):
        try:
            sitting = sit_down(setup)
            sitting.advance()
        except PluginError as error:
            raise PluginError(f"{error}\nThat was {whereabouts(setup)}.") from error.__cause__
        assert sitting.outcome
        games.append(GameResult(seating, sitting.outcome, sitting.move_count))
    return games


def whereabouts(setup: Setup) -> str:
    return f"the game with seed {quoted(setup.seed, 200)} and players {', '.join(setup.names)}"
