"""The chance of each number of points still to come, for a player who plays for points.

A forecast is an array of chances, indexed by points. Its mean is the solved table's.
"""

from functools import cache, lru_cache, reduce
from math import exp, factorial, floor

import numpy as np

from gamehost_yatz.expert.cards import BIT, Position, State
from gamehost_yatz.expert.dice import FACES, Values
from gamehost_yatz.expert.plans import points_plan, turn_results
from gamehost_yatz.expert.tables import load
from gamehost_yatz.scoring import (
    FIXED_POINTS,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    YATZ_BONUS,
    RuleSet,
)

EXACT_SLOTS = 3  # with no more open than this, every way that the game can go is counted
MOST_REPEATS = 6  # more five alikes in a row than this come once in a billion turns

# With n turns left, a slot is missed about as often as in n ** power tries at it alone.
_TRIES_POWER = {"three-kind": 0.42, "four-kind": 0.42, "yatz": 0.85}
_USUAL_TRIES_POWER = 0.62
_REPEATS_PER_TURN = 0.04
_REPEATS_ESTIMATED = 3
# The bonus adds less to the table than its chance suggests, since chasing it costs points.
_BONUS_POWER = 0.9
_UPPER_SLOTS = sum(BIT[slot] for slot in UPPER)


def forecast(position: Position, rules: RuleSet) -> Values:
    if position.open_slots.bit_count() > EXACT_SLOTS:
        return estimated(position, rules)
    return counted(position, rules)


def counted(position: Position, rules: RuleSet) -> Values:
    """The exact forecast. Its cost more than doubles with each open slot."""
    has_yatz, open_slots, upper = position
    if upper + _most_upper_points(open_slots & _UPPER_SLOTS) < UPPER_TARGET:
        upper = UPPER_TARGET  # a bonus out of reach is like one already earned
    return _counted(Position(has_yatz, open_slots, upper), rules)


@cache
def _most_upper_points(open_slots: int) -> int:
    return sum(5 * face for face, slot in zip(FACES, UPPER, strict=True) if open_slots & BIT[slot])


@lru_cache(maxsize=8192)
def _counted(position: Position, rules: RuleSet) -> Values:
    if not position.open_slots:
        return np.ones(1)
    results = turn_results(position, rules, points_plan(position, rules).turn_endings())
    chances = _mixture(
        [(chance, gain, counted(left, rules)) for chance, gain, left in results if left != position]
    )
    if repeat := sum(chance for chance, _, left in results if left == position):
        prize = FIXED_POINTS["yatz"]
        chances = _mixture([(repeat**n, prize * n, chances) for n in range(MOST_REPEATS + 1)])
    return np.asarray(chances / chances.sum())


@lru_cache(maxsize=64)
def estimated(position: Position, rules: RuleSet) -> Values:
    """The open slots and the upper bonus as if independent, moved to the exact mean."""
    means = load(rules)[position.state]
    mean = means.item(position.upper)
    bonus_share = (mean - means.item(UPPER_TARGET)) / UPPER_BONUS
    bonus_chance = min(max(bonus_share, 0.0), 1.0) ** _BONUS_POWER
    slots, slots_mean = _open_slots(position.state, rules)
    shift = mean - slots_mean - UPPER_BONUS * bonus_chance
    whole, part = floor(shift), shift % 1
    # A shift by part of a point is shared between the two whole numbers beside it.
    moved = np.convolve(slots, (1 - part, part))
    start = max(whole, 0)
    chances = _mixture(
        [(1 - bonus_chance, start, moved), (bonus_chance, start + UPPER_BONUS, moved)]
    )
    if whole < 0:
        chances[-whole] += chances[:-whole].sum()
        return chances[-whole:]
    return chances


@lru_cache(maxsize=1024)
def _open_slots(state: State, rules: RuleSet) -> tuple[Values, float]:
    """The forecast of all but the upper bonus, and its mean."""
    turns = state.open_slots.bit_count()
    upper = _slots_together(state.open_slots & _UPPER_SLOTS, turns)
    lower = _slots_together(state.open_slots & ~_UPPER_SLOTS & ~BIT["yatz"], turns)
    chances = np.convolve(upper, lower)
    prize = YATZ_BONUS if rules == "official" else FIXED_POINTS["yatz"]
    if state.has_yatz:
        chances = _with_repeats(chances, turns, prize)
    elif state.open_slots & BIT["yatz"]:
        missed, made = _slot("yatz", turns)[0], _with_repeats(chances, turns / 2, prize)
        chances = _mixture([(missed, 0, chances), (1 - missed, FIXED_POINTS["yatz"], made)])
    return chances, float(chances @ np.arange(len(chances)))


@cache
def _slots_together(open_slots: int, turns: int) -> Values:
    slots = [_slot(slot, turns) for slot in State(0, open_slots).slots()]
    return np.asarray(reduce(np.convolve, slots, np.ones(1)))


@cache
def _slot(slot: str, turns: int) -> Values:
    """A slot's points when it is played for alone, with fewer zeros the more turns are left."""
    chances = counted(Position(0, BIT[slot], UPPER_TARGET), "yatz").copy()
    missed = chances[0] ** (turns ** _TRIES_POWER.get(slot, _USUAL_TRIES_POWER))
    chances *= (1 - missed) / (1 - chances[0])
    chances[0] = missed
    return chances


def _with_repeats(chances: Values, turns: float, prize: int) -> Values:
    """Further five alikes are rare and independent, so their number is Poisson."""
    mean = _REPEATS_PER_TURN * turns
    odds = [exp(-mean) * mean**count / factorial(count) for count in range(_REPEATS_ESTIMATED)]
    odds.append(1 - sum(odds))
    return _mixture([(chance, prize * count, chances) for count, chance in enumerate(odds)])


def _mixture(parts: list[tuple[float, int, Values]]) -> Values:
    """The forecast made of parts, each a chance, some sure points and a forecast of the rest."""
    chances = np.zeros(max(sure + len(rest) for _, sure, rest in parts))
    for chance, sure, rest in parts:
        chances[sure : sure + len(rest)] += chance * rest
    return chances
