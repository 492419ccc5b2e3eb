"""The engine of a game that has none: an ordinary table for each game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamehost.core.seeds import derive_key
from gamehost.rl.batch_luck import BatchLuck
from gamehost.rl.encoded_game import EncodedGame
from gamehost.rl.encoded_table import EncodedTable, deal
from gamehost.rl.engine import Engine


class TableEngine(Engine):
    """Steps tables one by one. Their luck is their own, from seeds that follow from `seed`."""

    def __init__(self, game: EncodedGame, size: int, luck: BatchLuck, seed: str) -> None:
        self._game = game
        self._seed = seed
        super().__init__(size, game.seats, game.options, luck)

    def setup(self) -> None:
        self._tables: dict[int, EncodedTable] = {}
        self._deals = 0

    def start(self, games: NDArray[Any]) -> None:
        for game in games.tolist():
            self._deals += 1
            seed = derive_key(self._seed, f"batch deal {self._deals}").hex()
            self._tables[game] = encoded = deal(self._game, seed)
            self.turn[game] = encoded.table.turn

    def play(self, actions: NDArray[Any]) -> None:
        for game, action in enumerate(actions.tolist()):
            self._tables[game].play(action)
            table = self._tables[game].table
            self.turn[game] = -1 if table.turn is None else table.turn
            self.scores[game] = table.scores()

    def observe(self) -> tuple[NDArray[Any], NDArray[Any]]:
        observation = np.empty((self.size, self._game.features), np.float32)
        mask = np.empty((self.size, self._game.actions), np.bool_)
        for game, seat in enumerate(self.turn.tolist()):
            observation[game], masks = self._tables[game].observe(seat)
            mask[game] = masks.as_bool
        return observation, mask
