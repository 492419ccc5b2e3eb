"""When a match may stop: an interval for a lead that holds however often it is looked at."""

from fractions import Fraction
from math import log, sqrt

from gamehost.arena.deals import Deal
from gamehost.arena.stats.tally import total_scores
from gamehost.estimates.intervals import Interval, root, upset_size
from gamehost.estimates.sample import Exact, Sample

# Upsets in one deal of 100, each 100 times the usual lead, would cancel that lead. They stay unseen
# for this many deals in under 2% of runs.
DEALS_TO_RULE_OUT_UPSETS = 400

_ERROR = 0.05
_MIXTURE_DEALS = 100  # makes the boundary lowest at about a thousand deals, and flat around that
_LOOK_EVERY = 50  # look again when the deals have grown by one part in this many


class StoppingRule:
    """A confidence sequence for the first player's lead over the second, in score a game.

    Add each deal's lead in the order of the deals, and stop as soon as it is `settled`. With
    `within`, a lead known to be smaller than that either way is settled too.
    """

    def __init__(self, within: float | None = None) -> None:
        self.within = within
        self.deals = 0
        self.settled = False
        self._sample = Sample()
        self._unsummed: list[float | Exact] = []
        self._next_look = DEALS_TO_RULE_OUT_UPSETS + 1

    def add(self, lead: float | Exact) -> None:
        """Deals that come after it has settled do not count."""
        if self.settled:
            return
        self._unsummed.append(lead)
        self.deals += 1
        if self.deals == self._next_look:
            self._next_look += self.deals // _LOOK_EVERY
            self.settled = self.differs or self.is_within

    @property
    def interval(self) -> Interval | None:
        """95% of runs have the truth inside it at every deal. None for fewer than two deals."""
        if self.deals < 2:
            return None
        sample = self._summed()
        mean = float(sample.mean)
        below, above = _margins(sample)
        cancelled = min(DEALS_TO_RULE_OUT_UPSETS / sample.size, 1) * mean
        return mean - max(below, cancelled), mean + max(above, -cancelled)

    @property
    def differs(self) -> bool:
        """Whether the lead is known not to be zero."""
        interval = self.interval
        return interval is not None and (interval[0] > 0 or interval[1] < 0)

    @property
    def is_within(self) -> bool:
        """Whether the lead is known to be smaller than `within`."""
        if self.within is None or self.deals <= DEALS_TO_RULE_OUT_UPSETS:
            return False
        interval = self.interval
        return interval is not None and -self.within < interval[0] and interval[1] < self.within

    def _summed(self) -> Sample:
        self._sample += Sample.of(self._unsummed)
        self._unsummed.clear()
        return self._sample


def lead_of(deal: Deal, rival: int = 1) -> Fraction:
    """By how much the first player outscored `rival`, in a game of this deal on average."""
    totals = total_scores(deal, 1 + max(max(game.seating) for game in deal))
    return Fraction(totals[0] - totals[rival], sum(0 in game.seating for game in deal))


def _margins(sample: Sample) -> Interval:
    """Robbins's normal mixture boundary, with the Cornish-Fisher term for a long tail."""
    size, second = sample.size, sample.deviations_squared
    z_squared = (1 + _MIXTURE_DEALS / size) * log((1 + size / _MIXTURE_DEALS) / _ERROR**2)
    if not second:
        lead = abs(float(sample.mean))
        least = z_squared / (2 * size) * upset_size(-lead, lead)
        return least, least
    margin = sqrt(z_squared) * root(second / ((size - 1) * size))
    tail = z_squared / (3 * size) * float(sample.deviations_cubed / second)
    return margin + max(-tail, 0), margin + max(tail, 0)
