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

    def __init__(self, library: Habits) -> None:
        self._library = library
        self._prior = np.append(library.prior * (1 - _SOUND), _SOUND).astype(np.float32)
        # The posterior over the prior, in the situations that have been seen.
        self._support: dict[int, Array] = {}
        self._pooled: Array | None = None  # their sum
        self._forecasts: dict[int | None, tuple[float, Array]] = {}

    def forecast(self, situation: int) -> tuple[float, Array]:
        """The equilibrium's weight, and the habits' weighted sum as [action, sort of hand]."""
        key = situation if situation in self._support else None  # those not yet seen are alike
        if key not in self._forecasts:
            weights = self._weights(situation)
            sound, strays = float(weights[-1]), float(weights[:-1].sum())
            total = sound + strays
            self._forecasts[key] = sound / total, self._library.mixed(weights[:-1], strays) / total
        return self._forecasts[key]

    def _weights(self, situation: int) -> Array:
        if self._pooled is None:
            self._pooled = sum(self._support.values(), np.zeros_like(self._prior))
        own = self._support.get(situation)
        if own is None:
            return self._prior * _lent(self._pooled, len(self._support))
        return own * _lent(self._pooled - own, len(self._support) - 1) * self._prior

    def observe(self, situation: int, actions: Array, by_sort: Array, sound: float) -> None:
        """Weigh a move, given which actions make it and how likely each sort of hand was."""
        if situation not in self._support:
            self._support[situation] = np.ones_like(self._prior)
        support = self._support[situation]
        support[:-1] *= self._library.likelihoods(actions[:, None] * by_sort)
        support[-1] *= sound
        support *= (1 - _CHANGE) / (support @ self._prior)
        support += _CHANGE
        self._pooled = None
        self._forecasts.clear()


def _lent(pooled: Array, lenders: int) -> Array | float:
    """What the support of other situations does to a situation's prior."""
    return pooled * (_BORROWED / lenders) + (1 - _BORROWED) if lenders else 1.0
