"""Student's interval, widened where a sample is small, lopsided or has few different values."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import exp, hypot, isqrt, log, sqrt

from gamehost.estimates.sample import MOST_DISTINCT, Sample
from gamehost.estimates.student import t95

Interval = tuple[float, float]

UNSEEN_UPSETS = log(40)  # a sample that expects this many shows none one time in 40

_SMALL_SAMPLE = 20  # below this size, a sample often hides the skew of what it is drawn from
_SMALL_SAMPLE_POWER = 0.2  # fitted to the pairings of benchmarks.matches.coverage
_MILD_SKEW_SQUARED = Fraction(3, 2)
_SAMPLES_FOR_EACH_SKEW_SQUARED = 25  # Cochran's rule for when the mean is normal enough


def mean_interval(values: Collection[float]) -> Interval | None:
    """The 95% interval for the mean of independent, finite values. None for fewer than two."""
    if not values:
        return None
    return pooled_interval([Sample.of(values)], upset_size(min(values), max(values)))


def pooled_interval(strata: Sequence[Sample], upset: float) -> Interval | None:
    """The 95% interval for the mean of all the strata together. None for a single value.

    Differences between `strata` are by design, not luck. `upset` is how far from the rest, either
    way, a value could lie that is too rare to have been seen.
    """
    whole = sum(strata, Sample())
    if whole.size < 2:
        return None
    if any(stratum.size < 2 for stratum in strata):
        strata = [whole]
    below, above = _margins(strata, whole.size)
    least = _unseen_chance(whole.size) * upset / _variety(strata) ** 2
    mean = float(whole.mean)
    return mean - max(below, least), mean + max(above, least)


def upset_size(lowest: float, highest: float) -> float:
    """The range of the values seen. If they are all one, it could have had the other sign."""
    return highest - lowest or 2 * max(abs(highest), 1)


def widened_t95(freedom: int) -> float:
    """How many standard errors an interval reaches: Student's t, and more for a small sample."""
    widening: float = max(_SMALL_SAMPLE / (freedom + 1), 1) ** _SMALL_SAMPLE_POWER
    return t95(freedom) * widening


def root(value: Fraction) -> float:
    """A square root that is found even where `value` itself is too large for a float."""
    return sqrt(value) if value < 10**300 else float(isqrt(int(value)))


def _margins(strata: Sequence[Sample], size: int) -> Interval:
    """How far below and above the mean the spread that was seen reaches."""
    second = sum((stratum.deviations_squared for stratum in strata), Fraction())
    third = sum((stratum.deviations_cubed for stratum in strata), Fraction())
    if not second:
        return 0, 0
    freedom = size - len(strata)
    t = widened_t95(freedom)
    margin = t * root(second / (freedom * size))
    skew_squared = size * third**2 / second**3
    if skew_squared <= max(_MILD_SKEW_SQUARED, Fraction(size, _SAMPLES_FOR_EACH_SKEW_SQUARED)):
        return margin, margin
    # As in Wilson's interval, a mean further towards the long tail implies a larger variance.
    shift = t * t / (2 * size) * float(abs(third / second))
    longer = shift + hypot(shift, margin)
    return (margin, longer) if third > 0 else (longer, margin)


def _unseen_chance(size: int) -> float:
    """Anything more likely than this shows in 39 samples out of 40."""
    return 1 - exp(-UNSEEN_UPSETS / size)


def _variety(strata: Sequence[Sample]) -> int:
    """How many different values were seen. The more there are, the more their spread is trusted."""
    return min(1 + sum(len(stratum.distinct) - 1 for stratum in strata), MOST_DISTINCT)
