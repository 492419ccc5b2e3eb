"""The card game Commerce for gamehost."""

from gamehost_commerce.rules import Commerce

__all__ = ["Commerce"]
