"""The solved strategies that ship with the package, and the choice among them."""

import lzma
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from gamehost_poker.expert.betting import DEEP, Stakes, start
from gamehost_poker.expert.deal import DATA
from gamehost_poker.expert.tree import Layout, Node, stored_from

Rung = TypeVar("Rung")

USUAL = Stakes(ante=5, limit=10, stack=10 * DEEP)

# Only ratios matter. For each ante and limit: the stacks solved above one limit, but for the deep
# one. Where the stack is within the limit, the stack is the limit.
_STACKS = {
    (50, 10): (20,),
    (20, 10): (15, 20, 30),
    (10, 10): (15, 20, 30),
    (5, 10): (12, 15, 18, 21, 25, 30, 35, 42),
    (5, 20): (22, 25, 28, 32, 40, 50, 62, 80),
    (5, 40): (50, 57, 64, 80, 100, 125, 165),
    (2, 40): (80,),
    (1, 100): (),
}
_DEEPER = {
    (ante, limit): [Stakes(ante, limit, stack) for stack in (*stacks, DEEP * limit)]
    for (ante, limit), stacks in _STACKS.items()
}
_ONE_LIMIT = sorted(
    (
        Stakes(a, limit, limit)
        for a, limit in [*_STACKS, *((5, n) for n in (3, 4, 6, 8, 13, 16, 25, 32))]
    ),
    key=lambda stakes: stakes.limit / stakes.ante,
)
SOLVED = [*_ONE_LIMIT, *(stakes for row in _DEEPER.values() for stakes in row)]


def layout(stakes: Stakes, owner: int) -> Layout:
    """Larger limits span more sizes, and so get wider gaps between them."""
    gap = max(0.06 * (stakes.limit / stakes.ante / 2) ** 0.55, 0.05)
    return Layout(owner, 0.033 if stakes == USUAL else round(gap, 3))


def path(stakes: Stakes, owner: int) -> Path:
    position = "dealer" if owner else "first"
    return DATA / f"ante{stakes.ante}-limit{stakes.limit}-stack{stakes.stack}-{position}.xz"


@cache  # a table is unpacked on first use; all of them come to 80 MB
def table(stakes: Stakes, owner: int) -> Node:
    """The tree for one of SOLVED, with the owner's strategy."""
    stored = np.frombuffer(lzma.decompress(path(stakes, owner).read_bytes()), np.uint8)
    root = Node(start(stakes), layout(stakes, owner), stored)
    if len(stored) != stored_from(root.spot, root.layout):
        raise ValueError("this table was solved for another tree: rebuild the tables")
    return root


def between(
    rungs: Sequence[Rung], height: Callable[[Rung], float], at: float
) -> list[tuple[Rung, float]]:
    """The rungs on either side of a height, weighted to average it; past either end, that end."""
    above = bisect_left(rungs, at, key=height)
    if above in (0, len(rungs)) or height(rungs[above]) == at:
        return [(rungs[min(above, len(rungs) - 1)], 1.0)]
    low, high = rungs[above - 1 : above + 1]
    up = (at - height(low)) / (height(high) - height(low))
    return [(low, 1 - up), (high, up)]


def _pressure(ante: int, limit: int) -> float:
    return limit / (2 * ante + limit)


def _depth(stakes: Stakes) -> float:
    """Rises with the stack, and ever more slowly, as its effect on play does."""
    return -stakes.limit / stakes.stack


@lru_cache(maxsize=1024)
def around(real: Stakes) -> list[tuple[Stakes, float]]:
    """The solved stakes on each side of the real ones, with the chance of playing by each."""
    pressure = _pressure(real.ante, min(real.limit, real.stack))
    if real.stack <= real.limit:
        return between(_ONE_LIMIT, lambda at: _pressure(at.ante, at.limit), pressure)
    return [
        (stakes, share * part)
        for (ante, limit), share in between(list(_DEEPER), lambda at: _pressure(*at), pressure)
        for stakes, part in between(
            [Stakes(ante, limit, limit), *_DEEPER[ante, limit]], _depth, _depth(real)
        )
    ]
