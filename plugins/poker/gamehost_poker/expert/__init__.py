"""Poker's expert: a solved equilibrium, and a model of the opponent to improve on it."""

from gamehost_poker.expert.players import Adviser, Expert

__all__ = ["Adviser", "Expert"]
