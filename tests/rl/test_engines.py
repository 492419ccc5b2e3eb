"""The bundled engines against the rules, under options and luck that random play seldom meets."""

import numpy as np
import pytest

from gamehost.check.checks.encoding_lockstep import Lockstep
from gamehost.check.location import Location
from gamehost.rl.encoded_game import encoded_game

HUGE = 10**30


class Skewed(Lockstep):
    """Dice that fall alike, and cards from near the top: repeats, ties, flushes and full houses."""

    def outcome(self, count, index):
        if count == 6:
            return index if self.random.random() < 0.15 else self._deals % 6
        return self.random.choice([0, 0, 0, 1, 3, 3, 6, count - 1])


class Bold(Lockstep):
    """Players who seldom take the most passive move: raises, all-ins and doubled stakes."""

    def choose(self, legal):
        return self.random.choice([*legal[1:3] * 2, legal[-1], super().choose(legal)])


class BoldAndSkewed(Bold, Skewed):
    pass


CASES = [
    ("yatz", 1, {}, Skewed),
    ("yatz", 3, {}, Skewed),
    ("yatz", 1, {"rules": "official"}, Skewed),
    ("yatz", 2, {"rules": "official"}, Skewed),
    ("yatz", 1, {"rules": "official"}, Lockstep),
    ("poker", 2, {"offer_every": 1, "hands": 9}, BoldAndSkewed),
    ("poker", 2, {"offer_every": 2, "bankroll": 30, "hands": 0, "dealer": 1}, Bold),
    ("poker", 2, {"bankroll": 7, "ante": 2, "limit": 100, "offer_every": 0}, Bold),
    ("poker", 2, {"bankroll": 1, "ante": HUGE, "hands": HUGE, "offer_every": HUGE}, Skewed),
    ("poker", 2, {"bankroll": 10**9, "ante": 10**8 + 1, "limit": 1, "dealer": 0}, Lockstep),
    ("commerce", 3, {"max_swaps": 1, "hands": 1, "dealer": 2}, Skewed),
    ("commerce", 4, {"max_swaps": 3, "hands": 3}, BoldAndSkewed),
    ("commerce", 5, {"max_swaps": 0, "hands": 0, "dealer": 4}, Lockstep),
    ("commerce", 3, {"max_swaps": HUGE, "hands": HUGE}, Lockstep),
]


@pytest.mark.parametrize(("name", "seats", "options", "play"), CASES)
def test_an_engine_keeps_step_with_the_rules(name, seats, options, play):
    lockstep = play(encoded_game(name, seats, options), 8, "engines", Location())
    for _ in range(130):
        lockstep.step()  # raises at the first difference
        observation = lockstep.batch.observation
        assert np.all((observation >= 0) & (observation <= 1))


class ThreeOfEach(Lockstep):
    """Three ones are scored in ones, three twos in twos, and so on: exactly 63."""

    dice_rolled = 0

    def outcome(self, count, index):
        turn, die = divmod(self.dice_rolled, 5)
        self.dice_rolled += 1
        return (turn + (die >= 3)) % 6

    def choose(self, legal):
        return legal[0]


def test_the_yatz_engine_pays_the_upper_bonus_at_exactly_63():
    lockstep = ThreeOfEach(encoded_game("yatz", 1, {}), 1, "par", Location())
    for _ in range(6):
        lockstep.step()
    assert lockstep.batch.observation[0, 67] == pytest.approx((63 + 35) / 1000)
