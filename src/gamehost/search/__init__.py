"""A bot and an adviser for any game that can be imagined, from one seat's knowledge alone."""

from gamehost.search.bot import Search

__all__ = ["Search"]
