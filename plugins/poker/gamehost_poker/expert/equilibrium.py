"""The fixed opponent that hints are valued against."""

from gamehost_poker.expert.base import own_range
from gamehost_poker.expert.betting import FOLD
from gamehost_poker.expert.history import Hand
from gamehost_poker.expert.opponent import Opponent
from gamehost_poker.expert.reading import Reading, likeliest, weakest
from gamehost_poker.expert.tree import Array


class Equilibrium(Opponent):
    """A sound player, of whom nothing is learnt.

    The tables say little about a wager that they hardly ever make. Two things that hold in any
    equilibrium fill that gap, and change next to nothing elsewhere.
    """

    def onward(self, reading: Reading, reach: Array) -> tuple[tuple[int, ...], Array]:
        """It never folds so often that any five cards would gain by raising."""
        moves, reaches = super().onward(reading, reach)
        if reading.spot.wagers > 1 and moves[0] == FOLD:
            most = reaches.sum(axis=(0, -1))[..., None] * (reading.risked / reading.spot.pot)
            calls = reaches[0] * (1 - weakest(reaches[0], most))
            reaches[0] -= calls
            reaches[1] += calls
        return moves, reaches

    def holdings(self, line: list[Reading], hand: Hand) -> Array:
        """After the draw, it bluffs just enough that the weakest sound call breaks even."""
        theirs, spot = super().holdings(line, hand), line[-1].spot
        if spot.drawn and not spot.is_cheap:
            now, mine = own_range(hand, likeliest)
            edge = int(mine.cumsum()[:-1].searchsorted(now.strategy(mine)[0] @ mine))
            worse, better = theirs[:edge], theirs[edge + 1 :]
            needed = spot.to_call / (spot.pot + spot.to_call)
            lacking = needed * better.sum() + (needed - 0.5) * theirs[edge]
            if worse.any() and lacking > 0:
                worse *= lacking / (1 - needed) / worse.sum()
        return theirs / float(theirs.sum())
