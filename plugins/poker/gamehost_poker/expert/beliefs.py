"""Bayes' rule over an opponent's possible habits."""

import numpy as np

from gamehost_poker.expert.habits import Habits
from gamehost_poker.expert.tree import Array

# Before any evidence, the chance that a situation is played by the equilibrium. It is low, since
# the model is used only against a player who is known to stray from that.
_SOUND = 0.1
_BORROWED = 0.8  # how much of a situation's prior comes from situations like it
_CHANGE = 0.005  # the chance that a habit has changed since it was last seen


class Beliefs:
    """Weights over the habits, and last the equilibrium, in each of some like situations."""

    def __init__(self, library: Habits, situations: int) -> None:
        self._actions = library.actions
        self._prior = np.append(library.prior * (1 - _SOUND), _SOUND).astype(np.float32)
        # The posterior over the prior, in the situations that have been seen.
        self._support: dict[int, Array] = {}
        self._situations = situations
        self._forecasts: list[tuple[float, Array]] = []

    def forecast(self, situation: int) -> tuple[float, Array]:
        """The equilibrium's weight, and the habits' weighted sum as [action, sort of hand]."""
        if not self._forecasts:
            self._forecasts = self._all_forecasts()
        return self._forecasts[situation]

    def _all_forecasts(self) -> list[tuple[float, Array]]:
        """One product serves them all, since reading the habits is most of its cost."""
        seen = list(self._support)
        pooled = sum(self._support.values(), np.zeros_like(self._prior))
        weights = np.empty((len(seen) + 1, len(self._prior)), np.float32)
        weights[-1] = _lent(pooled, len(seen))  # for every situation not yet seen
        for row, own in enumerate(self._support.values()):
            np.multiply(own, _lent(pooled - own, len(seen) - 1), out=weights[row])
        weights *= self._prior
        totals = weights.sum(axis=1)
        mixes = self._actions @ weights[:, :-1].T / totals
        sound = (weights[:, -1] / totals).tolist()
        rows = (seen.index(s) if s in seen else -1 for s in range(self._situations))
        return [(sound[row], mixes[..., row]) for row in rows]

    def observe(self, situation: int, actions: Array, by_sort: Array, sound: float) -> None:
        """Weigh a move, given which actions make it and how likely each sort of hand was."""
        support = self._support.setdefault(situation, np.ones_like(self._prior))
        support[:-1] *= sum((by_sort * actions[a]) @ self._actions[a] for a in actions.nonzero()[0])
        support[-1] *= sound
        support *= (1 - _CHANGE) / (support @ self._prior)
        support += _CHANGE
        self._forecasts = []


def _lent(pooled: Array, lenders: int) -> Array | float:
    """What the support of other situations does to a situation's prior."""
    return pooled * (_BORROWED / lenders) + (1 - _BORROWED) if lenders else 1.0
