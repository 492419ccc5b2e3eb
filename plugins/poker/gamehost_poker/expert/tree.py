"""The betting tree that the solver works on: the real rules, with only a few sizes of wager.

Players are positions here: 0 is the non-dealer, who goes first, and 1 is the dealer.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.rules import MAX_WAGERS

Array = NDArray[np.float32]

# A betting move is one of these two, or the dollars of a bet or raise.
FOLD = -1
CALL = 0  # a check, when there is nothing to call

# Gaps between neighbouring sizes, in the logarithm of the pot that they make.
_BET_GAP = 0.28
_RAISE_GAP = 0.9
_NARROWEST_GAP = 0.06


class Stakes(NamedTuple):
    """The dollars of one hand. `stack` is the shorter stack once the antes are in."""

    ante: int
    limit: int
    stack: int


class Kind(Enum):
    BET = "bet"
    DRAW = "draw"
    FOLDED = "folded"
    SHOWDOWN = "showdown"


@dataclass(eq=False)
class Node:
    """A point in a hand. `player` is to move, or has folded.

    A DRAW has one child: the number of cards drawn becomes a new leading axis of every array
    below it. `strategy` is indexed [move, the draws seen so far (latest first), hand].
    """

    kind: Kind
    player: int
    paid: tuple[int, int]
    drawn: int = 0  # how many players have drawn
    wagers: int = 0  # in this round
    moves: tuple[int, ...] = ()
    children: tuple["Node", ...] = ()
    stored: Callable[[], Array] = field(init=False)

    @cached_property
    def strategy(self) -> Array:
        """Set by the solver, or else unpacked when first needed, which keeps loading quick."""
        return self.stored()

    def decisions(self) -> Iterator["Node"]:
        """This node and all below it at which someone chooses, in a fixed order."""
        if self.children:
            yield self
            for child in self.children:
                yield from child.decisions()


def _sizes(pot: int, least: int, most: int, wagers: int) -> list[int]:
    """The least, the most and a few between. A round's last two wagers are always the most."""
    span = math.log((pot + most) / (pot + least))
    if wagers >= 2 or span < _NARROWEST_GAP:
        return [most]
    steps = min(math.ceil(span / (_RAISE_GAP if wagers else _BET_GAP)), 3 + (span > 1.2))
    between = (math.ceil((pot + least) * math.exp(span * n / steps)) - pot for n in range(1, steps))
    return sorted({least, *between, most})


def build(stakes: Stakes) -> Node:
    """The tree of one hand, without strategies."""
    all_in = stakes.ante + stakes.stack

    def after_round(each: int, drawn: int) -> Node:
        paid = (each, each)
        if drawn:
            return Node(Kind.SHOWDOWN, 0, paid, drawn)
        last = betting(0, paid, 2, 0, 1) if each < all_in else after_round(each, 2)
        second = Node(Kind.DRAW, 1, paid, 1, children=(last,))
        return Node(Kind.DRAW, 0, paid, 0, children=(second,))

    def betting(player: int, paid: tuple[int, int], drawn: int, wagers: int, least: int) -> Node:
        level = max(paid)
        options: dict[int, Node] = {}
        if wagers:
            options[FOLD] = Node(Kind.FOLDED, player, paid, drawn)
        if wagers or player:
            options[CALL] = after_round(level, drawn)
        else:
            options[CALL] = betting(1, paid, drawn, 0, least)
        most = min(stakes.limit, all_in - level)
        if most and wagers < MAX_WAGERS:
            for size in _sizes(2 * level, least, most, wagers):
                raised = (level, level + size) if player else (level + size, level)
                options[size] = betting(1 - player, raised, drawn, wagers + 1, size)
        return Node(Kind.BET, player, paid, drawn, wagers, tuple(options), tuple(options.values()))

    return betting(0, (stakes.ante, stakes.ante), 0, 0, 1)
