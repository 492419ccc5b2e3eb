"""`check` on encodings and engines: each fault is found, and sound ones pass."""

import numpy as np
import pytest
from encoded_games import (
    CARDS,
    HighCard,
    HighCardEngine,
    PeeksAtTheOtherSeat,
    PeeksAtTheRules,
    noise,
    with_encoding,
    with_engine,
)

import gamehost
from gamehost.check.location import Location
from gamehost.check.suite import CheckRequest, Suite, settled


def checked(game):
    """In this process, since the games are made on the spot."""
    suite = Suite("sample", game, CheckRequest(games=20), Location())
    suite.run()
    return settled(suite.report)


def after(method, change):
    """An engine's method, followed by `change(engine, result)`."""
    original = getattr(HighCardEngine, method)
    return {method: lambda self, *given: change(self, original(self, *given))}


def shows_both_cards(engine, arrays):
    arrays[0][engine.games[:, None], engine.cards] = 1
    return arrays


def pays_the_first_game(engine, _):
    engine.scores[0] += engine.turn[-1] < 0


def never_swaps(self, actions):
    HighCardEngine.play(self, np.where(actions == 1, 0, actions))


def draws_from_a_short_pile(engine, _):
    engine.piles = engine.luck.piles(CARDS, most=2)


ENCODING_FAULTS = [
    (with_encoding(action=lambda self, move, view: 0), "action 0 to both 'keep' and 'swap'"),
    (with_encoding(actions=2), "'roll' the action 2, which is not a whole number from 0 to 1"),
    (with_encoding(action=lambda self, move, view: None), "the action None"),
    (with_encoding(features=9), "9 features, but observe() gave an array of shape (8,)"),
    (with_encoding(features=None), "must set `features`"),
    (with_encoding(observe=lambda self, view: [2] * CARDS), "observation is 2. Scale it"),
    (with_encoding(observe=lambda self, view: [np.nan] * CARDS), "observation is nan"),
    (with_encoding(observe=lambda self, view: view["hand"]), "raised KeyError: 'hand'"),
    (with_encoding(observe=noise), "use no randomness"),
    (PeeksAtTheOtherSeat, "may leak a secret"),
    (PeeksAtTheRules, "may leak a secret"),
    (type("Missing", (HighCard,), {"encoding": "no_such_module:E"}), "no_such_module"),
    (type("Wrong", (HighCard,), {"encoding": dict}), "subclass of gamehost.rl.Encoding"),
]
ENGINE_FAULTS = [
    (with_engine(**after("observe", shows_both_cards)), "observation is 1.0 at index"),
    (with_engine(**after("observe", lambda _, both: (both[0], both[1] | True))), "mask is True"),
    (with_engine(**after("observe", lambda _, both: (both[0] > 0, both[1]))), "not float32"),
    (with_engine(**after("play", pays_the_first_game)), "reward is"),
    (with_engine(**after("play", lambda self, _: self.turn.fill(1))), "`done` is False"),
    (with_engine(**after("play", lambda self, _: self.luck.roll(self.games, 1))), "draws"),
    (with_engine(**after("setup", draws_from_a_short_pile)), "over 2 cards"),
    (with_engine(sides=5), "one of 5 outcomes, and the rules one of 6"),
    (with_engine(play=never_swaps), "draw"),
    (with_engine(start=lambda self, games: 1 / 0), "raised ZeroDivisionError"),
]


@pytest.mark.parametrize(("game", "words"), ENCODING_FAULTS)
def test_a_faulty_encoding_fails(game, words):
    failure = checked(game).failures[0]
    assert failure.check == "encoding"
    assert words in failure.message


@pytest.mark.parametrize(("game", "words"), ENGINE_FAULTS)
def test_a_faulty_engine_fails(game, words):
    [failure] = checked(game).failures
    assert failure.check == "engine"
    assert words in failure.message


def test_an_engines_failure_has_the_seed_and_moves_that_lead_to_it():
    game = with_engine(sides=5)
    [failure] = checked(game).failures
    table = gamehost.new(game, seed=failure.seed)
    for move in failure.moves:
        table.play(move)
    assert failure.moves[-1] == "roll"
    assert table.turn is None


def test_a_sound_encoding_and_engine_pass():
    report = checked(with_engine())
    assert report.failures == []
    assert {"encoding", "engine"} <= set(report.passed)


def test_what_a_game_lacks_is_skipped():
    assert checked(HighCard).skipped["engine"] == "the encoding has no array engine"
    old = type("Old", (HighCard,), {"api_version": 1, "encoding": "utf-8"})
    assert checked(old).skipped["encoding"] == "the game has no encoding"
