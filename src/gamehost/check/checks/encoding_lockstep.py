"""An array engine and ordinary tables, played with the same moves on the same luck."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamehost.check.checks.encoding_luck import Mismatch, RepeatedLuck
from gamehost.check.location import Location
from gamehost.check.trial import Finding
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.luck import SeenBy
from gamehost.core.table import Table
from gamehost.rl.batches import Batch
from gamehost.rl.encoded_game import EncodedGame
from gamehost.rl.encoded_table import EncodedTable

_TOLERANCE = 1e-6  # for arithmetic that is done in another order, or in float32


class Lockstep:
    """The tables move first, and the engine is handed the luck that they drew."""

    def __init__(
        self,
        game: EncodedGame,
        size: int,
        seed: str,
        location: Location,
        move_limit: int = MAX_BOT_GAME_MOVES,
    ) -> None:
        engine = game.engine()
        assert engine
        self.random = Random(seed)
        self._game = game
        self._seed = seed
        self._location = location
        self._move_limit = move_limit
        self._luck = RepeatedLuck(size)
        self._deals = 0
        self._tables = [self._deal(index) for index in range(size)]
        self._moves: list[list[str]] = [[] for _ in range(size)]
        self._scores = np.zeros((size, game.seats))
        with self._locating():
            arrays = engine(size, game.seats, game.options, self._luck)
            self.batch = Batch(game.name, arrays, move_limit)
            self._compare_positions()

    def choose(self, legal: list[int]) -> int:
        return self.random.choice(legal)

    def outcome(self, count: int, index: int) -> int:
        """Which of `count` outcomes to use, where the seed gives `index`."""
        return index

    def step(self) -> None:
        """Make a move in every game, and raise a `Finding` at the first difference."""
        self._location.enter(self._location.check)  # a sign of life, for the watchdog
        actions = [self.choose(np.flatnonzero(mask).tolist()) for mask in self.batch.mask]
        for encoded, moves, action in zip(self._tables, self._moves, actions, strict=True):
            moves.append(encoded.play(action))
        scores = np.array([encoded.table.scores() for encoded in self._tables], np.float64)
        ended = [
            encoded.table.turn is None or len(moves) == self._move_limit
            for encoded, moves in zip(self._tables, self._moves, strict=True)
        ]
        next_games = {index: self._deal(index) for index, over in enumerate(ended) if over}
        with self._locating():
            rewards, done = self.batch.step(actions)
            for index, over in enumerate(ended):
                _compare(index, "`done`", done[index], over)
                _compare(index, "reward", rewards[index], scores[index] - self._scores[index])
            self._scores = scores
            for index, encoded in next_games.items():
                self._tables[index], self._moves[index], self._scores[index] = encoded, [], 0
            self._compare_positions()

    def _deal(self, index: int) -> EncodedTable:
        def note(items: Sequence[Any], seeded: int, seen_by: SeenBy) -> int:
            outcome = self.outcome(len(items), seeded)
            self._luck.drawn[index].append((len(items), outcome))
            return outcome

        game = self._game
        self._deals += 1
        seed = f"{self._seed}-engine-{self._deals}"
        return EncodedTable(game, Table(game.rules, game.seats, game.options, seed, note))

    def _compare_positions(self) -> None:
        batch, game = self.batch, self._game
        _check_array("observation", batch.observation, np.float32, (batch.size, game.features))
        _check_array("mask", batch.mask, np.bool_, (batch.size, game.actions))
        for index, encoded in enumerate(self._tables):
            if self._luck.drawn[index]:
                raise Mismatch(index, "The rules draw luck where the engine draws none.")
            if (seat := encoded.table.turn) is None:
                raise Mismatch(index, "A game with an engine must not end before its first move.")
            observation, masks = encoded.observe(seat)
            _compare(index, "seat to move", batch.seat[index], seat)
            _compare(index, "mask", batch.mask[index], masks.as_bool)
            _compare(index, "observation", batch.observation[index], observation)

    @contextmanager
    def _locating(self) -> Iterator[None]:
        """Put the location at the game that went wrong, so that the report can repeat it."""
        try:
            yield
        except Mismatch as mismatch:
            self._location.begin(self._game.seats, self._tables[mismatch.game].table.seed)
            for move in self._moves[mismatch.game]:
                self._location.push(move)
            raise Finding(str(mismatch)) from None


def _check_array(name: str, array: NDArray[Any], dtype: type, shape: tuple[int, int]) -> None:
    if array.dtype != dtype or array.shape != shape:
        raise Finding(
            f"The engine's {name} is {array.dtype} with the shape {array.shape}, "
            f"not {np.dtype(dtype)} with the shape {shape}."
        )


def _compare(game: int, name: str, engine: Any, rules: Any) -> None:
    if np.array_equal(engine, rules):
        return
    engine, rules = np.asarray(engine), np.asarray(rules)
    agrees = np.abs(engine - rules.astype(np.float64)) <= _TOLERANCE * np.maximum(abs(rules), 1)
    if not agrees.all():
        at = agrees.argmin()
        place = f" at index {at}" if rules.ndim else ""
        raise Mismatch(
            game,
            f"The engine's {name} is {engine.flat[at]!s}{place}, "
            f"where the rules and the encoding give {rules.flat[at]!s}.",
        )
