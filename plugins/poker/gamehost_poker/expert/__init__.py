"""Poker's expert: a solved equilibrium, and a model of the opponent to improve on it."""

from gamehost_poker.expert.adviser import Adviser
from gamehost_poker.expert.player import Expert

__all__ = ["Adviser", "Expert"]
