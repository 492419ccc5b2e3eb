"""An ordinary table that is played by actions."""

from typing import Any

from gamehost.core.errors import IllegalMove, PluginError
from gamehost.core.seeds import nth_seed
from gamehost.core.table import Table
from gamehost.rl.encoded_game import EncodedGame, Observation, SeatEncoder
from gamehost.rl.masks import Masks

MOST_DEALS = 1_000  # tried in a row, for a game in which there is a move to make


class EncodedTable:
    """A table, and an encoding for each of its seats."""

    def __init__(self, game: EncodedGame, table: Table) -> None:
        self.table = table
        self._encoders = [SeatEncoder(game, seat) for seat in range(game.seats)]
        self._observed: dict[int, tuple[Observation, Masks]] = {}  # since the last move

    def observe(self, seat: int) -> tuple[Observation, Masks]:
        """The same arrays until the next move, so copy them before handing them out."""
        if seat not in self._observed:
            self._observed[seat] = self._encoders[seat].read(self.table)
        return self._observed[seat]

    def play(self, action: Any) -> str:
        """Make and return the move with this action, or raise `IllegalMove` and change nothing."""
        if (seat := self.table.turn) is None:
            raise IllegalMove("The game is over.")
        self.observe(seat)  # which numbers the moves
        move = self._encoders[seat].move(action)
        self._observed.clear()
        return self.table.play(move)


def deal(game: EncodedGame, seed: str) -> EncodedTable:
    """A new game. One that is over as soon as it is dealt has nothing to learn from."""
    for attempt in range(MOST_DEALS):
        table = Table(game.rules, game.seats, game.options, nth_seed(seed, attempt))
        if table.turn is not None:
            return EncodedTable(game, table)
    raise PluginError(f"{MOST_DEALS:,} games in a row ended before their first move.")
