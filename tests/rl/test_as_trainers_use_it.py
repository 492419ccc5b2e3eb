"""Values from numpy, and copies of environments and policies for other workers."""

import copy
import pickle

import numpy as np
import pytest

import gamehost
from gamehost import GamehostError, rl


def sample(observation, mask, random):
    return random.choice(np.flatnonzero(mask))


def play_on(env, steps=6):
    return [env.step(np.flatnonzero(env.action_masks())[-1])[0].tolist() for _ in range(steps)]


def test_numpy_numbers_are_taken_as_plain_ones():
    two, options = np.int64(2), {"hands": np.int64(3)}
    assert rl.aec("yatz", seats=two).possible_agents == ["player_0", "player_1"]
    assert rl.batch("poker", two, seats=two, options=options, seed=two).mask.shape[0] == 2
    env = rl.gym("poker", options=options)
    seen, info = env.reset(seed=two, options={"seat": np.int64(1)})
    assert info["seat"] == 1
    assert seen.tolist() == env.reset(seed=2, options={"seat": 1})[0].tolist()
    assert gamehost.compare("poker", ["random"] * 2, games=two, options=options).games == 2


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_of_an_environment_that_was_never_reset_deal_other_games(copier):
    env, firsts = rl.aec("commerce"), set()
    for twin in [copier(env) for _ in range(3)]:
        twin.reset()
        firsts.add(twin.last()[0]["observation"].tobytes())
    assert len(firsts) == 3


@pytest.mark.parametrize("game", ["commerce", "poker", "yatz"])
def test_an_environment_is_pickled_in_the_middle_of_a_game(game):
    opponents = ["expert", rl.policy(game, sample)] if game != "poker" else ["expert"]
    env = rl.gym(game, opponents)
    env.reset(seed=1)
    play_on(env, 2)
    twin = pickle.loads(pickle.dumps(env))
    assert play_on(twin, 3) == play_on(env, 3)


def test_a_policy_that_samples_repeats_with_the_seed_and_after_pickling():
    bot = rl.policy("yatz", sample)
    twin = pickle.loads(pickle.dumps(bot))
    scores = [gamehost.run("yatz", [each] * 2, seed=1).scores for each in (bot, bot, twin)]
    assert scores[0] == scores[1] == scores[2]
    assert scores[0][0] != scores[0][1]  # the same dice, but each seat samples for itself


@pytest.mark.parametrize("make", [rl.aec, rl.gym])
def test_no_render_mode_may_be_asked_for_by_name(make):
    assert make("yatz", render_mode=None).render_mode is None
    with pytest.raises(GamehostError, match="no render modes"):
        make("yatz", render_mode="human")


class Penalty(gamehost.Game):
    """Each seat takes one penalty point or five."""

    api_version, low_wins = 3, True

    class encoding(rl.Encoding):  # noqa: N801
        actions, features = 2, 1

        def action(self, move, view):
            return int(move == "5")

        def observe(self, view):
            return [0]

    def setup(self):
        self.points = [0, 0]

    def legal(self):
        return ["1", "5"]

    def play(self, move):
        self.points[self.turn] = int(move)
        self.turn = None if self.turn else 1

    def view(self, seat):
        return {}

    def scores(self):
        return self.points


def test_a_penalty_is_a_negative_reward():
    assert rl.batch(Penalty, 1).step([1])[0].tolist() == [[-5, 0]]
    env = rl.gym(Penalty, ["random"])
    env.reset()
    assert env.step(1)[1] == -5
    env = rl.aec(Penalty)
    env.reset()
    env.step(1)
    assert env.rewards == {"player_0": -5, "player_1": 0}
