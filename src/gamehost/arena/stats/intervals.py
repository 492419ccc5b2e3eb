"""95% intervals for a mean. docs/matches.md explains the method and measures it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import atan, cos, hypot, isqrt, pi, sin, sqrt
from typing import NamedTuple

Exact = int | Fraction
Interval = tuple[float, float]

Z95 = 1.959963984540054
_MILD_SKEW_SQUARED = Fraction(3, 2)
_SAMPLES_FOR_EACH_SKEW_SQUARED = 25  # Cochran's rule for when the mean is normal enough


class PowerSums(NamedTuple):
    """A sample's size, and the sums of its values, their squares and their cubes."""

    size: int
    values: Exact
    squares: Exact
    cubes: Exact

    @property
    def mean(self) -> Fraction:
        return Fraction(self.values, self.size)

    @property
    def deviations_squared(self) -> Fraction:
        return self.squares - self.mean * self.values

    @property
    def deviations_cubed(self) -> Fraction:
        return self.cubes - 3 * self.mean * self.squares + 2 * self.mean**2 * self.values


def margins(strata: Sequence[PowerSums], upset: Interval) -> Interval | None:
    """How far the interval reaches below and above the mean. None for a single value.

    Differences between `strata` are by design, not luck. `upset` is how far below and above the
    rest a value could lie, for a sample that has no spread of its own to go by.
    """
    if any(stratum.size < 2 for stratum in strata):
        strata = [PowerSums(*map(sum, zip(*strata, strict=True)))]
    size = sum(stratum.size for stratum in strata)
    freedom = size - len(strata)
    if not freedom:
        return None
    second = sum((stratum.deviations_squared for stratum in strata), Fraction())
    third = sum((stratum.deviations_cubed for stratum in strata), Fraction())
    if not second:
        chance = 1 - 0.025 ** (1 / size)  # an upset more likely than this would have been seen
        return chance * upset[0], chance * upset[1]
    t = t95(freedom)
    margin = t * root(second / (freedom * size))
    skew_squared = size * third**2 / second**3
    if skew_squared <= max(_MILD_SKEW_SQUARED, Fraction(size, _SAMPLES_FOR_EACH_SKEW_SQUARED)):
        return margin, margin
    # As in Wilson's interval, a mean further towards the long tail implies a larger variance.
    shift = t * t / (2 * size) * float(abs(third / second))
    longer = shift + hypot(shift, margin)
    return (margin, longer) if third > 0 else (longer, margin)


def root(value: Fraction) -> float:
    """A square root that is found even where `value` itself is too large for a float."""
    return sqrt(value) if value < 10**300 else float(isqrt(int(value)))


@cache
def t95(freedom: int) -> float:
    """Student's t with these degrees of freedom is within this distance of 0 95% of the time."""
    if freedom > 1000:  # the first terms of its expansion in 1/freedom are good to eight digits
        first = (Z95**3 + Z95) / 4
        second = (5 * Z95**5 + 16 * Z95**3 + 3 * Z95) / 96
        return Z95 + first / freedom + second / freedom**2
    low, high = Z95, 13.0
    while high - low > 1e-12:
        middle = (low + high) / 2
        low, high = (middle, high) if _chance_within(middle, freedom) < 0.95 else (low, middle)
    return high


def _chance_within(distance: float, freedom: int) -> float:
    """For whole degrees of freedom, the distribution is a finite series in one angle."""
    angle = atan(distance / sqrt(freedom))
    odd = freedom % 2
    series, term = 0.0, cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series
