"""Train a network to play Yatz alone, with sb3-contrib's MaskablePPO.

pip install ".[rl]" sb3-contrib
python examples/training/train_yatz.py
gamehost match yatz net=examples/training/yatz_network.py:player random --games 200
"""

import argparse
from pathlib import Path
from time import process_time
from typing import Any

import torch
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor, VecNormalize

import gamehost.rl


class BatchEnv(VecEnv):  # type: ignore[misc]
    """A batch of one-seat games as a VecEnv. `gamehost.rl.gym` needs no adapter, but is slower."""

    render_mode = None

    def __init__(self, game: str, size: int, seed: int) -> None:
        self.games = gamehost.rl.batch(game, size, seats=1, seed=seed)
        features, actions = self.games.observation.shape[1], self.games.mask.shape[1]
        super().__init__(size, Box(0, 1, (features,)), Discrete(actions))

    def reset(self) -> NDArray[Any]:
        """The games go on, so call this only at the start."""
        return self.games.observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        rewards, done = self.games.step(self.actions)
        return self.games.observation, rewards[:, 0], done, [{} for _ in done]

    def action_masks(self) -> NDArray[Any]:
        return self.games.mask

    def env_method(self, method_name: str, *arguments: Any, **_: Any) -> Any:
        return getattr(self, method_name)(*arguments)

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name)] * self.games.size

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.games.size

    def close(self) -> None:
        """Nothing is held open."""


def train(steps: int, seed: int) -> MaskablePPO:
    games = VecMonitor(BatchEnv("yatz", 512, seed))
    model = MaskablePPO(
        "MlpPolicy",
        VecNormalize(games, norm_obs=False),  # only the rewards, so a policy needs no statistics
        learning_rate=lambda left: 3e-3 * left,
        n_steps=16,
        batch_size=1024,
        n_epochs=2,
        gamma=0.99,
        gae_lambda=0.7,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=seed,
        verbose=1,
    )
    return model.learn(steps, log_interval=25)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a network to play Yatz alone.")
    parser.add_argument("--steps", type=int, default=2_000_000, help="decisions to learn from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("yatz_network.zip"))
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # the network is too small to gain from more
    train(arguments.steps, arguments.seed).save(arguments.out)
    print(f"Saved {arguments.out}, after {process_time() / 60:.1f} minutes of CPU time.")


if __name__ == "__main__":
    main()
