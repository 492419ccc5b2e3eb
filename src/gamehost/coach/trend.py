"""Whether results are rising or falling by more than luck would make them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import sqrt
from typing import Literal

Direction = Literal["rising", "falling"]

_RECENT_GAMES = 50
_LEAST_GAMES = 8
_STANDARD_ERRORS = 2.576  # 1% for both directions together, since people look after every game


def direction(values: Sequence[float]) -> Direction | None:
    """The Mann-Kendall test, on the latest values."""
    values = values[-_RECENT_GAMES:]
    if len(values) < _LEAST_GAMES:
        return None
    rises = sum((later > first) - (later < first) for first, later in combinations(values, 2))
    variance = _variance(len(values)) - sum(map(_variance, Counter(values).values()))
    if abs(rises) - 1 <= _STANDARD_ERRORS * sqrt(variance):
        return None
    return "rising" if rises > 0 else "falling"


def _variance(count: int) -> float:
    return count * (count - 1) * (2 * count + 5) / 18
