"""The network that train_yatz.py saved in the working folder, as a player.

gamehost match yatz net=examples/training/yatz_network.py:player random --games 200
"""

from typing import Any

import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

import gamehost.rl

torch.set_num_threads(1)
model = MaskablePPO.load("yatz_network.zip", device="cpu")


def network(observation: NDArray[Any], mask: NDArray[Any]) -> int:
    # It learnt alone. At a larger table the rivals' cards come last, and are left out here.
    alone = observation[: model.observation_space.shape[0]]
    action, _ = model.predict(alone, action_masks=mask, deterministic=True)
    return int(action)


player = gamehost.rl.policy("yatz", network)
