"""PettingZoo, Gymnasium and policies, under those libraries' own tests and against the rules."""

from array import array

import gymnasium
import numpy as np
import pytest
from encoded_games import CARDS, HighCard, Treadmill, with_encoding
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import gamehost
from gamehost import GamehostError, IllegalMove, rl
from gamehost.rl import aec_env, gym_env
from support.commands import GAMES

SHORT = {"poker": {"hands": 12}, "commerce": {"hands": 2}}


def last_action(observation, mask):
    return np.flatnonzero(mask)[-1]


@pytest.mark.filterwarnings("ignore::UserWarning")  # that an observation with a mask is a dict
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_tests_pass(name):
    api_test(rl.aec(name, options=SHORT.get(name)), num_cycles=100)
    seed_test(lambda: rl.aec(name, options=SHORT.get(name)), num_cycles=30)


@pytest.mark.filterwarnings("ignore:.*not having a spec", "error")
@pytest.mark.parametrize(
    ("name", "opponents"), [("yatz", []), ("poker", ["casual"]), ("commerce", [])]
)
def test_gymnasiums_test_passes(name, opponents):
    check_env(rl.gym(name, opponents), skip_render_check=True)


@pytest.mark.parametrize(("name", "seats"), [("yatz", 2), ("poker", 2), ("commerce", 3)])
def test_a_policy_sees_and_scores_in_a_real_game_what_it_does_in_the_environment(name, seats):
    def recording(seen):
        random = np.random.default_rng(0)

        def choose(observation, mask):
            seen.append((observation.tolist(), np.flatnonzero(mask).tolist()))
            return random.choice(np.flatnonzero(mask))

        return choose

    in_game, in_env = [], []
    bot = rl.policy(name, recording(in_game))
    outcome = gamehost.run(name, [bot] * seats, options=SHORT.get(name), seed=7)

    env, choose = rl.aec(name, seats=seats, options=SHORT.get(name)), recording(in_env)
    env.reset(seed=7)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        totals[agent] += reward
        assert not truncated
        env.step(None if terminated else choose(seen["observation"], seen["action_mask"]))
    assert in_env == in_game
    assert list(totals.values()) == outcome.scores


def test_the_aec_refuses_a_masked_action_and_changes_nothing():
    env = rl.aec(HighCard)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.last()
    env.reset(seed=1)
    for action, words in [(2, "Action 2 is outside the mask"), (None, "one whole number")]:
        with pytest.raises(IllegalMove, match=words):
            env.step(action)
    assert env.agent_selection == "player_0"
    assert env.observe("player_0")["action_mask"].tolist() == [1, 1, 0]
    assert env.observe("player_1")["action_mask"].tolist() == [0, 0, 0]


def test_gym_seats_the_learner_anywhere_and_pays_it_for_the_opponents_moves_too():
    cards = []

    def keeper(turn):
        cards.append(turn.view["card"])
        return "keep"

    env, seats = rl.gym(HighCard, [keeper]), set()
    for seed in range(12):
        observation, info = env.reset(seed=seed)
        seats.add(info["seat"])
        assert env.action_masks().tolist() == [True, True, info["seat"] == 1]
        _, reward, terminated, truncated, info = env.step(0)
        assert reward == 10 + (observation.argmax() > cards[-1])
        assert (terminated, truncated, info["illegal"]) == (True, False, False)
    assert seats == {0, 1}
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_masked_action_in_gym_plays_the_most_passive_move():
    env, results = rl.gym(HighCard), []
    for action in (0, 2):
        env.reset(seed=3, options={"seat": 0})
        observation, reward, *_, info = env.step(action)
        results.append((observation.tolist(), reward))
        assert info["illegal"] == (action == 2)
    assert results[0] == results[1]
    env.reset()
    with pytest.raises(IllegalMove, match="from 0 to 2, not 3"):
        env.step(3)


def test_an_endless_game_is_truncated_and_not_terminated(monkeypatch):
    for module in (aec_env, gym_env):
        monkeypatch.setattr(module, "MAX_BOT_GAME_MOVES", 4)
    single = rl.gym(Treadmill)
    single.reset(options={"seat": 0})
    assert [single.step(0)[1:4] for _ in range(2)] == [(12, False, False), (2, False, True)]
    env = rl.aec(Treadmill)
    env.reset()
    ends = []
    for _ in env.agent_iter():
        ends.append(env.last()[2:4])
        env.step(None if any(ends[-1]) else 0)
    assert ends == [(False, False)] * 4 + [(False, True)] * 2


def test_an_opponents_exception_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        rl.gym(HighCard, [lambda turn: 1 / 0]).reset(options={"seat": 1})


def test_a_step_after_the_game_has_failed_is_refused():
    game = type("Broken", (HighCard,), {"play": lambda self, move: 1 / 0})
    for env, refusal in [(rl.gym(game), gymnasium.error.ResetNeeded), (rl.aec(game), IllegalMove)]:
        env.reset(options={"seat": 0})
        with pytest.raises(GamehostError, match="ZeroDivisionError"):
            env.step(0)
        with pytest.raises(refusal):
            env.step(2)


@pytest.mark.parametrize("typecode", "fd")
def test_the_arrays_handed_out_are_the_callers_own(typecode):
    features = array(typecode, [0.5] * CARDS)
    env = rl.gym(with_encoding(observe=lambda self, view: features))
    for _ in range(2):
        observation, info = env.reset(options={"seat": 0})
        mask = env.action_masks()
        assert observation.tolist() == [0.5] * CARDS
        assert mask.tolist() == info["action_mask"].tolist() == [1, 1, 0]
        observation[:] = mask[:] = info["action_mask"][:] = 0


def test_a_policy_that_ignores_the_mask_is_told_so():
    with pytest.raises(IllegalMove, match="Action 2 is outside the mask, which allows 0 to 1"):
        gamehost.run(HighCard, [rl.policy(HighCard, lambda observation, mask: 2), "random"])


@pytest.mark.parametrize(
    "call", [rl.aec, rl.gym, lambda game: rl.batch(game, 1), lambda game: rl.policy(game, print)]
)
@pytest.mark.parametrize("members", [{"encoding": None}, {"api_version": 1}])
def test_a_game_with_no_encoding_is_told_what_to_add(call, members):
    with pytest.raises(GamehostError, match=r"api_version = 3.*gamehost\.rl\.Encoding"):
        call(type("Bare", (HighCard,), members))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rl.gym("poker", "casual"), r"as a list, as in \['casual'\]"),
        (lambda: rl.gym("poker", ["casual"] * 2), "for 2 players, not 3"),
        (lambda: rl.gym("yatz").reset(options={"seat": 1}), "from 0 to 0, not 1"),
        (lambda: rl.aec("yatz", options={"rule": "official"}), "no option 'rule'"),
        (lambda: rl.policy("yatz", None), "a function of"),
        (lambda: gamehost.run("yatz", [rl.policy("poker", last_action)]), "made for poker"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(GamehostError, match=words):
        call()
