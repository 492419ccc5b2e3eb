"""Hints for one seat, from that seat's knowledge alone."""

from collections.abc import Callable, Sequence

from gamehost.core.errors import PLUGIN_FAILURES, NoHint, describe
from gamehost.core.players import instantiate, resolve
from gamehost.core.setup import Setup
from gamehost.core.turns import Hint, SeatContext, Turn, next_turn


class SeatHints:
    """Follows a game on a table of its own.

    So asking cannot disturb the real game, and games without hints keep no old events.
    """

    def __init__(self, setup: Setup, seat: int) -> None:
        if setup.game.adviser is None:
            raise NoHint(f"{setup.name} has no hints.")
        self._setup = setup
        self._seat = seat
        self._table = setup.table()
        self._played = 0
        self._adviser: Callable[[Turn], Hint | None] | None = None

    def after(self, moves: Sequence[str]) -> Hint:
        """The hint, best move first, once `moves` have been made. They may only grow."""
        table = self._table
        for move in moves[self._played :]:
            table.play(move)
        self._played = len(moves)
        for other in set(range(table.seats)) - {self._seat}:
            table.events(other)
        # Randomness of its own for each position: a hint does not depend on earlier ones.
        turn = next_turn(table, SeatContext(self._setup, self._seat, f"hint {len(moves)}"))
        try:
            if self._adviser is None:
                self._adviser = instantiate(resolve(self._setup.game.adviser))
            if hint := self._adviser(turn):
                valued = [(str(move), float(value)) for move, value in hint.moves]
                return Hint(sorted(valued, key=lambda pair: -pair[1]), str(hint.measure))
        except PLUGIN_FAILURES as error:
            raise NoHint(f"The game's adviser failed: {describe(error)}") from error
        raise NoHint("There is no hint for this position.")
