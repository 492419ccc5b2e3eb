"""The statistics, against printed tables and exact sums."""

from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamehost.arena.stats.intervals import PowerSums, margins, t95
from gamehost.arena.stats.tally import Moments


def sums(values):
    return PowerSums(*(sum(value**power for value in values) for power in range(4)))


@pytest.mark.parametrize(
    ("freedom", "printed"),
    [(1, 12.706), (2, 4.303), (5, 2.571), (9, 2.262), (30, 2.042), (1000, 1.962), (10**9, 1.96)],
)
def test_student_quantiles(freedom, printed):
    assert t95(freedom) == pytest.approx(printed, abs=0.0005)


def test_a_symmetric_sample_gets_students_interval():
    assert margins([sums([1, 2, 3, 4, 5])], (9, 9)) == pytest.approx((1.9632, 1.9632), abs=1e-4)
    assert margins([sums([7])], (9, 9)) is None


def test_differences_between_tables_are_not_luck():
    apart = margins([sums([1, 2, 3]), sums([101, 102, 103])], (0, 0))
    assert apart == pytest.approx((2.776 / 6**0.5,) * 2, abs=1e-3)


def test_huge_scores_do_not_overflow():
    below, above = margins([sums([10**200, 3 * 10**200])], (0, 0))
    assert below == above == pytest.approx(12.706e200, rel=1e-4)


@pytest.mark.parametrize("deals", [10, 30])
@pytest.mark.parametrize("chance", [0.5, 0.7, 0.8, 0.9, 0.95, 0.99])
def test_lopsided_wins_are_covered(deals, chance):
    """Student's interval alone holds a chance of 0.95 two times in five, from ten deals."""
    covered = 0
    for wins in range(deals + 1):
        share = wins / deals
        below, above = margins([sums([1] * wins + [0] * (deals - wins))], (share, 1 - share))
        if share - below <= chance <= share + above:
            covered += comb(deals, wins) * chance**wins * (1 - chance) ** (deals - wins)
    assert covered > 0.92


@given(st.lists(st.tuples(st.integers(), st.fractions()), min_size=2, max_size=8))
def test_merged_moments_are_exact(rows):
    first, rest = Moments(2), Moments(2)
    first.add(rows[:1])
    rest.add(rows[1:])
    rest.merge(first)
    assert rest.of(1) == sums([b for _, b in rows])
    assert rest.of_difference(0, 1) == sums([a - b for a, b in rows])
