"""The public state of a hand, in dollars.

Players are positions here: 0 is the non-dealer, who goes first, and 1 is the dealer.
"""

import math
from enum import IntEnum
from typing import NamedTuple

from gamehost_poker.rules import MAX_WAGERS

# A betting move is one of these two, or the dollars of a bet or raise. A draw is its count.
FOLD = -1
CALL = 0  # a check, when there is nothing to call

DEEP = 2 * MAX_WAGERS  # a stack of this many limits never runs out
_CHEAP = 20  # the expert always pays a price that goes into the pot this many times


class Stakes(NamedTuple):
    """The dollars of one hand. `stack` is the shorter stack once the antes are in."""

    ante: int
    limit: int
    stack: int


class Kind(IntEnum):
    BET = 0
    DRAW = 1
    FOLDED = 2
    SHOWDOWN = 3


class Spot(NamedTuple):
    """A point in a hand. `player` is to move, or has folded."""

    kind: Kind
    player: int
    drawn: int  # how many players have drawn
    level: int  # paid by whoever has paid more
    to_call: int
    wagers: int  # in this round
    limit: int
    room: int  # what can still be wagered on top of `level`

    @property
    def paid(self) -> int:
        """What `player` has put in."""
        return self.level - self.to_call

    @property
    def pot(self) -> int:
        return 2 * self.level - self.to_call

    @property
    def most(self) -> int:
        """The largest wager allowed, or 0 if none is."""
        return min(self.limit, self.room) if self.wagers < MAX_WAGERS else 0

    @property
    def least(self) -> int:
        return min(max(self.to_call, 1), self.most)

    @property
    def pressure(self) -> float:
        """How often the wager now faced would have to win the pot, to break even as a bluff."""
        return self.to_call / self.pot

    @property
    def is_cheap(self) -> bool:
        return self.to_call * _CHEAP <= self.pot

    def sizes(self, gap: float) -> list[int]:
        """Legal wagers from the least to the most, about `gap` apart in log(pot + wager)."""
        if not self.most:
            return []
        pot = 2 * self.level
        span = math.log((pot + self.most) / (pot + self.least))
        steps = math.ceil(span / gap)
        rungs = (round((pot + self.least) * math.exp(span * n / steps)) - pot for n in range(steps))
        return sorted({*rungs, self.most})


def amount_of(move: str) -> int:
    """The number that stands for a betting move of the game's."""
    verb, _, dollars = move.partition(" ")
    return FOLD if verb == "fold" else int(dollars or CALL)


def start(stakes: Stakes) -> Spot:
    ante, limit, stack = stakes
    kind = Kind.BET if stack else Kind.DRAW
    return Spot(kind, 0, 0, ante, 0, 0, limit, min(stack, DEEP * limit))


def after(spot: Spot, move: int) -> Spot:
    kind, player, drawn, level, to_call, wagers, limit, room = spot
    if kind is Kind.DRAW:
        if not drawn:
            return Spot(kind, 1, 1, level, 0, 0, limit, room)
        return Spot(Kind.BET if room else Kind.SHOWDOWN, 0, 2, level, 0, 0, limit, room)
    if move == FOLD:
        return Spot(Kind.FOLDED, player, drawn, level, to_call, wagers, limit, room)
    if move == CALL and (wagers or player):
        return Spot(Kind.SHOWDOWN if drawn else Kind.DRAW, 0, drawn, level, 0, 0, limit, room)
    return Spot(
        kind, 1 - player, drawn, level + move, move, wagers + (move > 0), limit, room - move
    )
