"""Timing a player's moves."""

from time import perf_counter

from gamehost.arena.run.batch import Timing
from gamehost.core.errors import IllegalMove
from gamehost.core.game import Event, View
from gamehost.core.outcome import Outcome
from gamehost.core.players import Player
from gamehost.core.turns import Reply, SeatContext, Turn


class Stopwatch(Player):
    """Times another player. A move that includes a process's start-up is left out."""

    def __init__(self, player: Player, timing: Timing) -> None:
        self._player = player
        self._timing = timing

    def start(self, context: SeatContext) -> None:
        self._player.start(context)
        self._warm = getattr(self._player, "warm", True)

    def choose(self, turn: Turn) -> str | Reply:
        started = perf_counter()
        reply = self._player.choose(turn)
        seconds = perf_counter() - started
        if self._warm:
            timing = self._timing
            timing.moves += 1
            timing.seconds += seconds
            if seconds > timing.slowest:
                timing.slowest = seconds
        self._warm = True
        return reply

    def refused(self, error: IllegalMove) -> None:
        self._player.refused(error)

    def end(self, events: list[Event], view: View, outcome: Outcome) -> None:
        self._player.end(events, view, outcome)
