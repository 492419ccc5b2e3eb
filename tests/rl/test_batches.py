"""Batches, on an array engine and on ordinary tables."""

import subprocess
import sys
from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from encoded_games import CARDS, HighCard, Treadmill, with_engine

import gamehost.rl
from benchmarks.fairness import HANDS_BY_CATEGORY, chi_square_p
from gamehost import GamehostError, IllegalMove
from gamehost.rl import batches, unpack
from gamehost.rl.batch_luck import BatchLuck

BOTH_KINDS = pytest.mark.parametrize("game", [HighCard, with_engine()], ids=["tables", "engine"])


def random_actions(batch, random):
    return (random.random(batch.mask.shape) + batch.mask).argmax(axis=1)


def history(batch, steps=12):
    random, seen = np.random.default_rng(0), []
    for _ in range(steps):
        rewards, done = batch.step(random_actions(batch, random))
        seen += [batch.seat, batch.observation, batch.mask, rewards, done]
    return [array.tolist() for array in seen]


@BOTH_KINDS
def test_rewards_add_up_to_the_scores_and_a_finished_game_starts_again(game):
    batch = gamehost.rl.batch(game, 50, seed=1)
    for _ in range(2):
        assert batch.seat.tolist() == [0] * 50
        assert batch.mask.tolist() == [[True, True, False]] * 50
        first_cards = batch.observation.argmax(axis=1)
        first, done = batch.step([0] * 50)
        assert not done.any()
        second_wins = batch.observation.argmax(axis=1) > first_cards
        second, done = batch.step([0] * 50)
        assert done.all() and not batch.truncated.any()
        assert (first + second).tolist() == [[11 - won, 10 + won] for won in second_wins]


@pytest.mark.parametrize("game", [HighCard, "yatz", "poker", "commerce"])
def test_a_seed_repeats(game):
    first, again, other = (history(gamehost.rl.batch(game, 9, seed=seed)) for seed in (5, "5", 6))
    assert first == again != other


@BOTH_KINDS
@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([0, 1, 2], "In game 2, action 2 is outside the mask, which allows 0 to 1."),
        ([0, 3, 0], "In game 1, action 3"),
        ([0, -2, 0], "In game 1, action -2"),
        (np.array([0, 0, 2**64 - 3], np.uint64), "In game 2"),
        ([0, 0], "Give 3 whole numbers"),
        ([[0], [0], [0]], "shape (3, 1)"),
        ([0.0, 1.0, 0.5], "float64"),
    ],
)
def test_a_refused_step_changes_nothing(game, actions, words):
    batch = gamehost.rl.batch(game, 3, seed=1)
    with pytest.raises(IllegalMove) as refusal:
        batch.step(actions)
    assert words in str(refusal.value)
    assert history(batch) == history(gamehost.rl.batch(game, 3, seed=1))


@pytest.mark.parametrize("game", [HighCard, "yatz", "poker", "commerce"])
def test_the_arrays_are_the_callers_own(game):
    batch, twin = (gamehost.rl.batch(game, 20, seed=1) for _ in range(2))
    random = np.random.default_rng(0)
    for _ in range(10):
        actions = random_actions(twin, random)
        kept, copy = twin.observation, twin.observation.copy()
        batch.observation[:], batch.mask[:], batch.seat[:] = 7, False, 1
        rewards, _ = batch.step(actions)
        assert rewards.tolist() == twin.step(actions)[0].tolist()
        assert (kept == copy).all() and (batch.observation == twin.observation).all()
        rewards[:] = 7


def test_an_endless_game_is_cut_off(monkeypatch):
    monkeypatch.setattr(batches, "MAX_BOT_GAME_MOVES", 5)
    batch = gamehost.rl.batch(Treadmill, 1)
    steps = [(batch.step([0])[0][0, 0], batch.truncated[0]) for _ in range(6)]
    assert steps == [(11, False), (1, False), (1, False), (1, False), (1, True), (11, False)]


@pytest.mark.parametrize("size", [0, -1, 2.5, "8", None, 2**20 + 1])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(GamehostError, match="from 1 to 1,048,576"):
        gamehost.rl.batch("yatz", size)


def test_a_batch_needs_numpy_only_and_an_encoding_not_even_that():
    script = (
        "import sys, gamehost.rl; assert 'numpy' not in sys.modules;"
        "sys.modules.update(gymnasium=None, pettingzoo=None);"
        "gamehost.rl.batch('yatz', 2).step([0, 1]); gamehost.rl.gym('yatz')"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "needs gymnasium, which comes with gamehost's rl extra" in done.stderr.splitlines()[-1]


def test_unpack_joins_fields_across_words():
    bits = unpack((np.array([5, 2**62]), 63), (np.array([2**40 + 3, 2]), 41), (np.array([1, 0]), 1))
    assert bits.shape == (2, 105)
    assert [np.flatnonzero(row).tolist() for row in bits] == [[0, 2, 63, 64, 103, 104], [62, 64]]


def assert_even(outcomes, possible):
    counts = Counter(map(tuple, outcomes.tolist()))
    assert set(counts) == set(possible)
    assert chi_square_p(counts, dict.fromkeys(counts, 1)) > 0.001


@pytest.mark.parametrize("count", [5, 6])  # more than five are rolled in another way
def test_dice_are_fair_and_independent(count):
    dice = BatchLuck(30_000, np.random.default_rng(1)).roll(np.arange(30_000), count)
    for three in (dice[:, :3], dice[:, -3:], dice[:, ::2]):
        assert_even(three, product(range(1, 7), repeat=3))
    assert_even(dice[:, 0].reshape(-1, 2), product(range(1, 7), repeat=2))  # neighbouring games


def test_every_order_of_cards_is_as_likely_however_they_are_drawn():
    size, random = 3_000, np.random.default_rng(1)
    games, piles = np.arange(size), BatchLuck(size, random).piles(6, most=4)
    deals = []
    for _ in range(10):
        piles.refill(games)
        where = random.permuted(np.tile([True, True, False, False], (size, 1)), axis=1)
        first, second = piles.draw(games, 2), piles.draw(games, 4, where=where)
        deals.append(np.hstack([first, second[where].reshape(size, 2)]))
    assert_even(np.vstack(deals), permutations(range(6), 4))


@BOTH_KINDS
def test_the_games_of_a_batch_are_dealt_apart(game):
    cards = gamehost.rl.batch(game, 800, seed=1).observation.argmax(axis=1)
    assert_even(cards[:, None], product(range(CARDS)))


def test_the_poker_engine_deals_each_kind_of_hand_as_often_as_a_deck_does():
    observation = gamehost.rl.batch("poker", 100_000, seed=1).observation
    kinds = Counter(np.minimum(observation[:, 137:146].argmax(axis=1), 7).tolist())
    assert chi_square_p(kinds, dict(enumerate(HANDS_BY_CATEGORY))) > 0.001
