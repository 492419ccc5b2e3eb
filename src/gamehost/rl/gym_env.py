"""One seat against bots, as a Gymnasium environment."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from msgspec.structs import replace

from gamehost.api import named_game, prepare_game, raise_fault
from gamehost.core.errors import IllegalMove, UsageError
from gamehost.core.game import Game, default_seats
from gamehost.core.game_loop import GameLoop, OnFault
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.options import python_value
from gamehost.core.parts import default_bot_of
from gamehost.core.players import LocalBot, Player
from gamehost.core.table import has_scores
from gamehost.core.text import quoted
from gamehost.core.turns import Bot
from gamehost.rl.encoded_game import EncodedGame, Observation, SeatEncoder, action_number
from gamehost.rl.encoded_table import MOST_DEALS
from gamehost.rl.masks import Mask, masks_of


class GymEnv(gymnasium.Env[Observation, Any]):
    """A learner's seat. A step is its move, and then the bots' moves until its next turn."""

    def __init__(
        self,
        game: str | type[Game],
        opponents: Sequence[str | Bot],
        options: Mapping[str, Any] | None,
    ) -> None:
        if isinstance(opponents, str) or callable(opponents):
            raise UsageError(f"Give the opponents as a list, as in [{quoted(opponents)}].")
        name, rules = named_game(game)
        players = ["random", *opponents]  # the first holds the learner's place
        if len(players) < rules.min_players:
            players += [default_bot_of(rules)] * (default_seats(rules) - len(players))
        self._setup, bots = prepare_game(game, players, options, seed="")
        self._opponents = bots[1:]
        self._game = EncodedGame(name, rules, len(players), self._setup.options)
        self._is_playing = False
        self._scores: list[float] = []
        self._masks = masks_of(self._game.actions, (), ())
        self.metadata = {"name": self._game.versioned_name, "render_modes": []}
        self.action_space = gymnasium.spaces.Discrete(self._game.actions)
        self.observation_space = observation_space(self._game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a game, in a seat drawn at random unless `options` has a `seat`."""
        super().reset(seed=python_value(seed))
        seats = self._game.seats
        wanted = (options or {}).get("seat")
        if wanted is not None and wanted not in range(seats):
            raise UsageError(f"The seat must be from 0 to {seats - 1}, not {wanted!r}.")
        self._is_playing = False
        for _ in range(MOST_DEALS):
            self._deal(int(self.np_random.integers(seats) if wanted is None else wanted))
            if self._is_playing:
                return self._observe()
        raise UsageError(f"{MOST_DEALS:,} games in a row ended before the learner's first move.")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask plays the most passive move, and sets `illegal` in info."""
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("No game is in progress. Call reset() first.")
        number, table = action_number(action), self._loop.table
        if not 0 <= number < self._game.actions:
            raise IllegalMove(f"Actions are from 0 to {self._game.actions - 1}, not {number}.")
        move = self._encoder.find_move(number)
        self._is_playing = False  # and stays so if the game or a bot raises
        self._loop.play(table.legal[0] if move is None else move)
        self._let_bots_move()
        reward = 0.0
        if not has_scores(table, before := self._scores):  # most moves score nothing
            self._scores = table.scores()
            reward = float(self._game.reward_sign * (self._scores[self._seat] - before[self._seat]))
        terminated = table.turn is None
        truncated = not terminated and not self._is_playing
        observation, info = self._observe()
        info["illegal"] = move is None
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> Mask:
        """Which actions are legal now, under the name that sb3-contrib looks for."""
        return self._masks.as_bool.copy()

    def _deal(self, seat: int) -> None:
        specs = list(self._setup.players[1:])
        specs.insert(seat, replace(self._setup.players[0], name="learner"))
        players: list[Player | None] = [LocalBot(bot) for bot in self._opponents]
        players.insert(seat, None)
        setup = replace(self._setup, players=tuple(specs), seed=self.np_random.bytes(16).hex())
        self._loop = GameLoop(setup, OnFault(raise_fault)).seat(players)
        self._loop.limit_moves(MAX_BOT_GAME_MOVES)
        self._seat = seat
        self._encoder = SeatEncoder(self._game, seat)
        self._scores = [0.0] * len(players)  # so that rewards add up to the score, from any start
        self._let_bots_move()

    def _let_bots_move(self) -> None:
        self._loop.advance()
        self._is_playing = self._loop.outcome is None

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        observation, self._masks = self._encoder.read(self._loop.table)
        return observation, {"seat": self._seat, "action_mask": self._masks.as_int8.copy()}


def observation_space(game: EncodedGame) -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(*game.encoding.bounds, (game.features,), np.float32)
