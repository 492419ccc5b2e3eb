"""Spades for gamehost."""

from gamehost_spades.rules import Spades

__all__ = ["Spades"]
