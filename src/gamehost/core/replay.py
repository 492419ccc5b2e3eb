"""Entering a game again: its position after any move, as any seat saw it."""

from gamehost.core.game_loop import GameLoop
from gamehost.core.setup import Setup
from gamehost.core.table import stop_events
from gamehost.core.turns import Turn, next_turn


class Replay:
    """A game played again from its moves, in a `loop` of its own that anyone may listen to.

    Hints, reviews, `replay` and `--resume` all come in this way, and so disturb no other game.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.loop = GameLoop(setup)
        self.table = self.loop.table

    def keep_events_for(self, *seats: int) -> None:
        """Only these seats' turns will be asked for, so that memory need not grow."""
        stop_events(self.table, set(range(self.table.seats)).difference(seats))

    def turn(self) -> Turn:
        """The turn of the seat to move, with its events since it was last asked for.

        Its randomness is the position's own: one answer does not depend on earlier questions.
        """
        seat, contexts = self.table.turn or 0, self.loop.contexts
        contexts[seat] = contexts[seat].reseeded(self.setup, f"hint {self.loop.move_count}")
        return next_turn(self.table, contexts[seat])
