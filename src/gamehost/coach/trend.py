"""Whether results are rising or falling by more than luck would make them."""

from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Literal

Direction = Literal["rising", "falling"]

_RECENT_GAMES = 100
_LEAST_GAMES = 8
# People look after every game. Over 100 games, luck alone passes this for about one player in
# forty: `python -m benchmarks.trend`.
_STANDARD_ERRORS = 3.2


def direction(values: Sequence[float]) -> Direction | None:
    """The Mann-Kendall test, on the latest values."""
    values = values[-_RECENT_GAMES:]
    if len(values) < _LEAST_GAMES:
        return None
    rises = 0  # less the falls, over all pairs of games
    earlier: list[float] = []
    for value in values:
        rises += bisect_left(earlier, value) - (len(earlier) - bisect_right(earlier, value))
        insort(earlier, value)
    variance = _variance(len(values)) - sum(map(_variance, Counter(values).values()))
    if abs(rises) - 1 <= _STANDARD_ERRORS * sqrt(variance):
        return None
    return "rising" if rises > 0 else "falling"


def _variance(count: int) -> float:
    return count * (count - 1) * (2 * count + 5) / 18
