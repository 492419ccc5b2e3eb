"""The dice game Yatz for gamehost."""

from gamehost_yatz.rules import Yatz

__all__ = ["Yatz"]
