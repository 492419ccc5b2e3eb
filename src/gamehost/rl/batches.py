"""Many games stepped at once, on an array engine or on ordinary tables."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamehost.core.errors import IllegalMove, UsageError
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.seeds import derive_key, settle_seed
from gamehost.rl.batch_luck import BatchLuck
from gamehost.rl.encoded_game import EncodedGame, allowed
from gamehost.rl.engine import Engine
from gamehost.rl.masks import Mask
from gamehost.rl.table_engine import TableEngine

MAX_BATCH_SIZE = 1 << 20


class Batch:
    """Games in progress. Make one with `gamehost.rl.batch`.

    `seat`, `observation` and `mask` have a row for each game, for its seat to move. `truncated`
    says which of the games that the last step ended were cut off. Each step makes new arrays.
    """

    def __init__(self, name: str, engine: Engine, move_limit: int, reward_sign: int = 1) -> None:
        self.name = name
        self.size = engine.size
        self.seats = engine.seats
        self.truncated: Mask = np.zeros(self.size, np.bool_)
        self._engine = engine
        self._move_limit = move_limit
        self._reward_sign = reward_sign
        self._games = np.arange(self.size)
        self._move_counts = np.zeros(self.size, np.int32)
        self._rewarded = np.zeros((self.size, self.seats))
        self._start(self._games)
        self._observe()

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], Mask]:
        """Make one action in each game. Returns each seat's reward, and which games ended.

        Those start again at once. A refusal raises `IllegalMove` and changes nothing.
        """
        engine = self._engine
        engine.play(self._checked(actions))
        rewards = self._reward_sign * (engine.scores - self._rewarded)
        self._rewarded[:] = engine.scores
        self._move_counts += 1
        over = engine.turn < 0
        done = over | (self._move_counts >= self._move_limit)
        self.truncated = done & ~over
        if done.any():
            self._start(np.flatnonzero(done))
        del self.observation  # unless the caller keeps it, the next one reuses its memory
        self._observe()
        return rewards, done

    def _start(self, games: NDArray[Any]) -> None:
        engine = self._engine
        engine.turn[games] = engine.scores[games] = 0
        self._move_counts[games] = self._rewarded[games] = 0
        engine.start(games)

    def _observe(self) -> None:
        self.observation, self._mask = self._engine.observe()
        # Copies, so that a caller who writes to them cannot bend the rules.
        self.mask = self._mask.copy()
        self.seat = self._engine.turn.copy()

    def _checked(self, actions: ArrayLike) -> NDArray[np.intp]:
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise IllegalMove(
                f"Give {self.size:,} whole numbers, an action for each game, "
                f"not an array of {given.dtype} with the shape {given.shape}."
            )
        numbers, width = given.astype(np.intp), self._mask.shape[1]
        is_legal = self._mask.take(self._games * width + numbers, mode="clip")
        is_legal &= (numbers >= 0) & (numbers < width)
        if not is_legal.all():
            game = int(is_legal.argmin())
            legal = np.flatnonzero(self._mask[game]).tolist()
            raise IllegalMove(
                f"In game {game}, action {given[game]} is outside the mask, {allowed(legal)}."
            )
        return numbers


def new_batch(game: EncodedGame, size: int, seed: str | int | None) -> Batch:
    if not (isinstance(size, int | np.integer) and 1 <= size <= MAX_BATCH_SIZE):
        raise UsageError(
            f"A batch's size is a whole number from 1 to {MAX_BATCH_SIZE:,}, not {size!r}."
        )
    size, seed = int(size), settle_seed(seed)
    luck = BatchLuck(size, np.random.default_rng(int.from_bytes(derive_key(seed, "batch"))))
    if array_engine := game.engine():
        engine = array_engine(size, game.seats, game.options, luck)
    else:
        engine = TableEngine(game, size, luck, seed)
    return Batch(game.versioned_name, engine, MAX_BOT_GAME_MOVES, game.reward_sign)
