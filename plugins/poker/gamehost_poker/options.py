"""Poker's options."""

from gamehost import Options, option

BILLION = 1_000_000_000
MAX_LIMIT = 100


class PokerOptions(Options):
    bankroll: int = option(200, "Each player's money at the start", least=1, most=BILLION)
    ante: int = option(5, "What each pays to be dealt in", least=1)
    limit: int = option(10, "The largest bet or raise at the start", least=1, most=MAX_LIMIT)
    hands: int = option(500, "The most hands in a game; 0: until one is broke", least=0)
    offer_every: int = option(10, "Hands between offers to double the limit; 0: never", least=0)
    dealer: int | None = option(None, "Who deals first; none: cut for it", least=0, most=1)
