"""Intervals for a mean, against printed tables and exact sums."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from random import Random
from statistics import stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamehost.estimates.intervals import mean_interval, pooled_interval
from gamehost.estimates.sample import Sample
from gamehost.estimates.student import t95


@pytest.mark.parametrize(
    ("freedom", "printed"),
    [(1, 12.706), (2, 4.303), (5, 2.571), (9, 2.262), (30, 2.042), (1000, 1.962), (10**9, 1.96)],
)
def test_student_quantiles(freedom, printed):
    assert t95(freedom) == pytest.approx(printed, abs=0.0005)


def test_fifty_ordinary_values_get_students_interval():
    luck = Random(1)
    values = [luck.gauss(100, 15) for _ in range(50)]
    mean, margin = sum(values) / 50, 2.0096 * stdev(values) / 50**0.5
    assert mean_interval(values) == pytest.approx((mean - margin, mean + margin), abs=1e-3)


@pytest.mark.parametrize("values", [[], [7]])
def test_fewer_than_two_values_give_no_interval(values):
    assert mean_interval(values) is None


@pytest.mark.parametrize(("value", "upset"), [(0, 2), (0.25, 2), (-30, 60)])
def test_values_with_no_spread_reach_both_ways(value, upset):
    reach = 0.3085 * upset  # Clopper and Pearson's upper limit for none in ten
    assert mean_interval([value] * 10) == pytest.approx((value - reach, value + reach), rel=1e-3)


def test_differences_between_strata_are_not_luck():
    near, far = Sample.of(range(11)), Sample.of(range(100, 111))
    margin = 2.086 * stdev(range(11)) / 22**0.5
    assert pooled_interval([near, far], 10) == pytest.approx((55 - margin, 55 + margin), abs=1e-3)


def test_huge_values_do_not_overflow():
    low, high = mean_interval([step * 1e200 for step in range(21)])
    margin = 2.086 * stdev(range(21)) / 21**0.5
    assert (low, high) == pytest.approx(((10 - margin) * 1e200, (10 + margin) * 1e200), rel=1e-4)


def exact_coverage(chances, size):
    """Over every possible sample of a score that takes each value with its chance."""
    truth = sum(value * chance for value, chance in chances.items())
    covered = 0
    for values in combinations_with_replacement(chances, size):
        low, high = mean_interval(values)
        if low <= truth <= high:
            counts = Counter(values).items()
            covered += factorial(size) * prod(chances[v] ** n / factorial(n) for v, n in counts)
    return covered


@pytest.mark.parametrize("size", [2, 3, 5, 10, 20, 50])
@pytest.mark.parametrize("chance", [0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.9])
def test_wins_and_losses_are_covered(size, chance):
    assert exact_coverage({0: 1 - chance, 1: chance}, size) >= 0.93


@pytest.mark.parametrize("size", [2, 3, 5, 10])
def test_a_die_is_covered(size):
    assert exact_coverage(dict.fromkeys(range(1, 7), 1 / 6), size) >= 0.93


@given(st.lists(st.integers() | st.fractions(), max_size=40), st.integers(0, 40))
def test_a_sample_is_the_same_however_it_is_split(values, cut):
    assert Sample.of(values[cut:]) + Sample.of(values[:cut]) == Sample.of(values)


def test_deviations_are_exact():
    sample = Sample.of([2, 4, 12]) * Fraction(-1, 2)
    assert (sample.mean, sample.deviations_squared, sample.deviations_cubed) == (-3, 14, -18)
