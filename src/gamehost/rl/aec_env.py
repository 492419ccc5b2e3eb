"""Every seat of a game, as a PettingZoo AEC environment."""

from typing import Any

import gymnasium
import numpy as np
from pettingzoo import AECEnv

from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.seeds import derive_key, settle_seed
from gamehost.core.table import has_scores
from gamehost.rl.encoded_game import EncodedGame
from gamehost.rl.encoded_table import EncodedTable, deal
from gamehost.rl.gym_env import observation_space


class AecEnv(AECEnv):  # type: ignore[misc]
    """The agents are `player_0`, `player_1` and so on, in seat order."""

    def __init__(self, game: EncodedGame) -> None:
        super().__init__()
        self.metadata = {
            "name": game.versioned_name,
            "render_modes": [],
            "is_parallelizable": False,
        }
        self.render_mode = None
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]  # so that an early last() asks for reset()
        self.action_spaces = {
            agent: gymnasium.spaces.Discrete(game.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: gymnasium.spaces.Dict(
                observation=observation_space(game),
                action_mask=gymnasium.spaces.Box(0, 1, (game.actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._game = game
        self._next_seed: str | None = None  # drawn at the first reset, so that copies differ

    def observation_space(self, agent: str) -> gymnasium.spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin the game that `gamehost.new` gives for `seed`. Later games follow from it."""
        game_seed = settle_seed(self._next_seed if seed is None else seed)
        self._next_seed = derive_key(game_seed, "next game").hex()
        self._encoded = deal(self._game, game_seed)
        self._move_count = 0
        self._scores = [0.0] * self._game.seats
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        """The mask of an agent that is not to move is all zeros."""
        observation, masks = self._dealt().observe(self.possible_agents.index(agent))
        return {"observation": observation.copy(), "action_mask": masks.as_int8.copy()}

    def step(self, action: Any) -> None:
        """An action outside the mask raises `IllegalMove` and changes nothing."""
        if not self.agents:
            raise gymnasium.error.ResetNeeded("No game is in progress. Call reset() first.")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        table = self._encoded.table
        self._encoded.play(action)
        self._move_count += 1
        self._cumulative_rewards[agent] = 0.0
        if not has_scores(table, self._scores):  # most moves score nothing
            before, self._scores = self._scores, table.scores()
            for name, score, earlier in zip(self.agents, self._scores, before, strict=True):
                self.rewards[name] = float(self._game.reward_sign * (score - earlier))
            self._accumulate_rewards()
        elif any(self.rewards.values()):
            self.rewards = dict.fromkeys(self.agents, 0.0)
        if table.turn is None:
            self.terminations = dict.fromkeys(self.agents, True)
        elif self._move_count >= MAX_BOT_GAME_MOVES:
            self.truncations = dict.fromkeys(self.agents, True)
        self._pass_turn()

    def render(self) -> None:
        """There are no render modes. `gamehost play` shows a policy at the table."""

    def close(self) -> None:
        """Nothing is held open."""

    def _dealt(self) -> EncodedTable:
        if not hasattr(self, "_encoded"):
            raise gymnasium.error.ResetNeeded("No game has been dealt. Call reset() first.")
        return self._encoded

    def _pass_turn(self) -> None:
        if (seat := self._encoded.table.turn) is not None:
            self.agent_selection = self.possible_agents[seat]
