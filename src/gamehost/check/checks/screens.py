"""The check of a game's screen."""

from bisect import bisect
from time import process_time

from msgspec.structs import replace

from gamehost.check.trial import Finding, Skip, Trial
from gamehost.core.errors import PLUGIN_FAILURES, describe
from gamehost.core.setup import PlayerSpec

_SECONDS = 0.5  # of drawing, after which only the largest table is still drawn, once
_POSITIONS = 6  # drawn in a game; every event is described


class Screens:
    def __init__(self) -> None:
        self._spent: list[float] = []
        self._largest = 0

    def __call__(self, trial: Trial) -> None:
        if trial.game.screen is None:
            raise Skip("the game has no screen of its own")
        is_due = self._largest < trial.seats == trial.game.max_players
        if sum(self._spent[1:]) > _SECONDS and not is_due:  # the first game pays for imports
            return
        self._largest = trial.seats
        seat = trial.random.randrange(trial.seats)
        started = process_time()
        if _failure(trial, seat, len(trial.moves)):
            lengths = range(len(trial.moves))
            shortest = bisect(lengths, False, key=lambda moves: bool(_failure(trial, seat, moves)))
            raise Finding(f"Seat {seat}'s screen failed: {_failure(trial, seat, shortest)}")
        self._spent.append(process_time() - started)


def _failure(trial: Trial, seat: int, length: int) -> str | None:
    """What goes wrong in showing the seat that many moves."""
    from gamehost.terminal.screen.headless import (
        render_screens,  # slow, and most workers never draw
    )

    trial.location.begin(trial.seats, trial.setup.seed)
    for move in trial.moves[:length]:
        trial.location.push(move)
    players = list(trial.setup.players)
    players[seat] = PlayerSpec("human", "human", "human")
    setup = replace(trial.setup, players=tuple(players))
    every = len(trial.moves) // _POSITIONS | 1  # odd, or with two seats one might never be to move
    try:
        render_screens(setup, trial.moves[:length], seat, every)
    except PLUGIN_FAILURES as error:
        return describe(error)
    return None
