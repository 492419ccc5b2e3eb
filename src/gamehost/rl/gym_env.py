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
from gamehost.core.text import quoted
from gamehost.core.turns import Bot
from gamehost.rl.encoded_game import EncodedGame, Mask, Observation, SeatEncoder, action_number
from gamehost.rl.encoded_table import MOST_DEALS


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
        self._score = 0.0
        self._mask: Mask = np.zeros(self._game.actions, np.bool_)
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
        for _ in range(MOST_DEALS):
            self._deal(int(self.np_random.integers(seats) if wanted is None else wanted))
            if self._is_playing:
                return self._observe(), self._info()
        raise UsageError(f"{MOST_DEALS:,} games in a row ended before the learner's first move.")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask plays the most passive move, and sets `illegal` in info."""
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("No game is in progress. Call reset() first.")
        number, table = action_number(action), self._loop.table
        if not 0 <= number < self._game.actions:
            raise IllegalMove(f"Actions are from 0 to {self._game.actions - 1}, not {number}.")
        is_legal = self._mask[number]
        self._loop.play(self._encoder.move(number) if is_legal else table.legal[0])
        self._let_bots_move()
        before, self._score = self._score, table.scores()[self._seat]
        terminated = table.turn is None
        truncated = not terminated and not self._is_playing
        observation = self._observe()
        info = self._info()
        info["illegal"] = not is_legal
        reward = float(self._game.reward_sign * (self._score - before))
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> Mask:
        """Which actions are legal now, under the name that sb3-contrib looks for."""
        return self._mask.copy()

    def _deal(self, seat: int) -> None:
        specs = list(self._setup.players[1:])
        specs.insert(seat, replace(self._setup.players[0], name="learner"))
        players: list[Player | None] = [LocalBot(bot) for bot in self._opponents]
        players.insert(seat, None)
        setup = replace(self._setup, players=tuple(specs), seed=self.np_random.bytes(16).hex())
        self._loop = GameLoop(setup, OnFault(raise_fault)).seat(players)
        self._seat = seat
        self._encoder = SeatEncoder(self._game, seat)
        self._score = 0.0  # so that the rewards add up to the score, whatever it starts at
        self._let_bots_move()

    def _let_bots_move(self) -> None:
        loop = self._loop
        self._is_playing = False  # and stays so if a bot raises
        while loop.move_count < MAX_BOT_GAME_MOVES and loop.step():
            pass
        self._is_playing = loop.table.turn is not None and loop.move_count < MAX_BOT_GAME_MOVES

    def _observe(self) -> Observation:
        observation, self._mask = self._encoder.read(self._loop.table)
        return observation

    def _info(self) -> dict[str, Any]:
        return {"seat": self._seat, "action_mask": self._mask.astype(np.int8)}


def observation_space(game: EncodedGame) -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(*game.encoding.bounds, (game.features,), np.float32)
