"""The betting tree of one table: the real rules, with only some sizes of wager.

A table is the strategy of one position, its owner. The owner keeps to a few sizes, which costs
little, and its opponent has many, so that the owner has an answer to each.
"""

import math
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.betting import CALL, FOLD, Kind, Spot, after
from gamehost_poker.expert.buckets import BUCKETS, COUNTS, GRADES

Array = NDArray[np.float32]

WHOLE = 128  # a stored share is a number of these parts

# The owner's sizes below the most, as shares of the pot. Each must be well below the most.
_LATE_BETS = (0.4, 1.2)
_RAISES = (1.0,)
_WELL_BELOW = 1.5
# The opponent's sizes are this many times further apart than its bets before the draw.
_LATE_BET_SPACING = 1.8
_RAISE_SPACING = 3


class Layout(NamedTuple):
    """Whose table it is, and the gap between the opponent's sizes, as in `Spot.sizes`."""

    owner: int
    gap: float


def own_sizes(spot: Spot) -> list[int]:
    pot = 2 * spot.level
    shares: tuple[float, ...]
    if spot.wagers:
        shares = _RAISES if spot.wagers == 1 else ()
    else:
        shares = _LATE_BETS if spot.drawn else (min(max(spot.most / pot / 2, 0.4), 1),)
    sizes = {max(round(share * pot), spot.least) for share in shares}
    return [*sorted(size for size in sizes if size * _WELL_BELOW <= spot.most), spot.most]


@lru_cache(maxsize=1 << 14)
def moves_at(spot: Spot, layout: Layout) -> tuple[int, ...]:
    if spot.kind is not Kind.BET:
        return tuple(range(COUNTS)) if spot.kind is Kind.DRAW else ()
    is_own = spot.player == layout.owner
    passive = (FOLD, CALL) if spot.to_call and not (is_own and spot.is_cheap) else (CALL,)
    if not spot.most:
        return passive
    spacing = _RAISE_SPACING if spot.wagers else _LATE_BET_SPACING if spot.drawn else 1
    return (*passive, *(own_sizes(spot) if is_own else spot.sizes(layout.gap * spacing)))


def hands_shape(spot: Spot) -> tuple[int, ...]:
    """[the draws made so far (latest first), hand], for the player to move."""
    return (*[COUNTS] * spot.drawn, GRADES if spot.drawn == 2 else BUCKETS)


def _next_spots(spot: Spot, moves: tuple[int, ...]) -> list[Spot]:
    return [after(spot, move) for move in (moves[:1] if spot.kind is Kind.DRAW else moves)]


def _stored_at(spot: Spot, moves: tuple[int, ...], layout: Layout) -> int:
    is_own = moves and spot.player == layout.owner
    return (len(moves) - 1) * math.prod(hands_shape(spot)) if is_own else 0


def stored_from(spot: Spot, layout: Layout) -> int:
    """How many shares a table holds for this spot and all that may follow it."""
    return 0 if spot.kind >= Kind.FOLDED else _stored_from_decision(spot, layout)


@cache
def _stored_from_decision(spot: Spot, layout: Layout) -> int:
    moves = moves_at(spot, layout)
    stored = _stored_at(spot, moves, layout)
    if spot.drawn == 2 and spot.to_call:
        moves = moves[moves.index(CALL) + 1 :]  # the others end the hand
    for onward in _next_spots(spot, moves):
        stored += stored_from(onward, layout)
    return stored


class Node:
    """A spot in a table. Its children are made when first needed.

    A draw has one child: the number of cards drawn becomes a new axis of every array below it.
    `stored` begins with this node's shares, and goes on with its children's.
    """

    def __init__(self, spot: Spot, layout: Layout, stored: NDArray[np.uint8]) -> None:
        self.spot = spot
        self.layout = layout
        self.moves = moves_at(spot, layout)
        self._stored = stored

    @cached_property
    def children(self) -> list["Node"]:
        children = []
        begin = _stored_at(self.spot, self.moves, self.layout)
        for spot in _next_spots(self.spot, self.moves):
            children.append(Node(spot, self.layout, self._stored[begin:]))
            begin += stored_from(spot, self.layout)
        return children

    @property
    def shares(self) -> NDArray[np.uint8]:
        """At a decision of the owner's: [move but the first, draws made, hand], out of WHOLE."""
        own = self._stored[: _stored_at(self.spot, self.moves, self.layout)]
        # Moves vary fastest in the file, which compresses a tenth better.
        by_hand = own.reshape(*hands_shape(self.spot), len(self.moves) - 1)
        return by_hand.transpose(-1, *range(by_hand.ndim - 1))

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


@lru_cache(maxsize=1024)  # about 20 MB
def unpacked(node: Node) -> Array:
    """The strategy at a decision of the owner's: [move, draws made (latest first), hand]."""
    strategy = np.empty((len(node.moves), *hands_shape(node.spot)), np.float32)
    np.multiply(node.shares, np.float32(1 / WHOLE), out=strategy[1:])
    strategy[0] = 1 - strategy[1:].sum(axis=0)
    return strategy
