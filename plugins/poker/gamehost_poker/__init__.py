"""Five-card draw poker for gamehost."""

from gamehost_poker.rules import Poker

__all__ = ["Poker"]
