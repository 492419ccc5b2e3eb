"""A released encoding gives the same numbers for as long as it has the same version.

A sample is named for the encoding and its version, and has a line for each step of a seeded game.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from gamehost import rl

SAMPLES = sorted((Path(__file__).parent / "samples/rl").glob("*.jsonl"))


@pytest.mark.parametrize("name", ["commerce", "poker", "yatz"])
def test_a_trained_network_sees_what_it_was_trained_on(name):
    env = rl.aec(name)
    [sample] = [path for path in SAMPLES if path.stem == env.metadata["name"]]
    env.reset(seed=1)
    for step in map(json.loads, sample.read_text().splitlines()):
        assert env.agent_selection == step["agent"]
        seen, reward, *_ = env.last()
        assert seen["observation"].tolist() == pytest.approx(step["observation"], abs=1e-5)
        assert np.flatnonzero(seen["action_mask"]).tolist() == step["legal"]
        assert reward == step["reward"]
        env.step(step["action"])


def test_a_batch_keeps_its_fields():
    batch = rl.batch("commerce", 5, seed=1)
    rewards, done = batch.step(batch.mask.argmax(axis=1))
    arrays = [batch.seat, batch.observation, batch.mask, batch.truncated, rewards, done]
    assert [(array.shape, array.dtype) for array in arrays] == [
        ((5,), np.intp),
        ((5, 280), np.float32),
        ((5, 12), np.bool_),
        ((5,), np.bool_),
        ((5, 4), np.float64),
        ((5,), np.bool_),
    ]
    assert (batch.name, batch.size, batch.seats) == ("commerce_v1", 5, 4)


def test_gym_keeps_its_info():
    env = rl.gym("yatz")
    assert set(env.reset()[1]) >= {"seat", "action_mask"}
    assert set(env.step(env.action_masks().argmax())[4]) >= {"seat", "action_mask", "illegal"}
