"""Quantiles of Student's t."""

from functools import cache
from math import atan, cos, pi, sin, sqrt

Z95 = 1.959963984540054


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
