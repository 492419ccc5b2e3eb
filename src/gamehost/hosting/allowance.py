"""Limiting how fast one guest may use something."""

from time import monotonic


class Allowance:
    """A token bucket, which holds at most `burst` and refills by `rate` each second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._counted_at = monotonic()

    def spend(self, amount: float) -> float:
        """Returns the seconds until it is no longer overdrawn."""
        self._refill()
        self._left -= amount
        return max(-self._left / self._rate, 0)

    def take_one(self) -> bool:
        """False, at no cost, if there is not one left."""
        self._refill()
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def _refill(self) -> None:
        now = monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._rate, self._burst)
        self._counted_at = now
