"""How a seat plays beyond the tree, and what it has learnt there."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import exp, inf
from random import Random

GREED = 4.0  # a move that does one deviation better is chosen e ** GREED times as often
PRIOR_GAMES = 5  # a move starts as if it had done averagely this often
MOST_DEVIATIONS = 5.0


class PlayoutPolicy:
    """Leans to the moves that have done well, wherever they were made (move-average sampling).

    With uniform playouts, a partner would bid at random, and no bid of one's own would matter.
    """

    def __init__(self) -> None:
        self.deviation = 0.0  # the mean distance of a gain from the mean: the unit of all scores
        self._mean = 0.0
        self._games = 0
        self._least, self._most = inf, -inf
        self._weights: defaultdict[str, float] = defaultdict(lambda: 1.0)
        self._tallies: dict[str, tuple[float, int]] = {}

    def choose(self, legal: Sequence[str], labels: dict[str, str], chance: Random) -> str:
        bounds = list(accumulate(map(self._weights.__getitem__, map(labels.get, legal, legal))))
        return legal[bisect(bounds, chance.random() * bounds[-1], hi=len(legal) - 1)]

    def learn(self, moves: Sequence[str], gain: float) -> None:
        """The seat made `moves` in an imagined game, and gained `gain`."""
        self._least, self._most = min(self._least, gain), max(self._most, gain)
        self._games += 1
        self._mean += (gain - self._mean) / self._games
        self.deviation += (abs(gain - self._mean) - self.deviation) / self._games
        merit = (gain - self._mean) / (self.deviation or 1)
        merit = max(-MOST_DEVIATIONS, min(merit, MOST_DEVIATIONS))
        for move in moves:
            total, count = self._tallies.get(move) or (0.0, PRIOR_GAMES)
            total, count = self._tallies[move] = total + merit, count + 1
            self._weights[move] = exp(GREED * total / count)

    def enough(self) -> float:
        """A gain that the seat need not try to better: the best yet seen, if any was worse."""
        return self._most if self._most > self._least else inf
