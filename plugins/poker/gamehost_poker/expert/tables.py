"""The solved strategies that ship with the package, and the choice among them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.buckets import GRADES, bucket_key
from gamehost_poker.expert.packing import unpack
from gamehost_poker.expert.tree import Array, Node, Stakes, build
from gamehost_poker.rules import MAX_WAGERS

DATA = Path(__file__).with_name("data")

DEEP = 2 * MAX_WAGERS  # a stack of this many limits never runs out
_STRETCH = 1.35  # a table serves real stacks up to this many times its own

# Only ratios matter. For each ante and limit: the stacks solved, in limits.
_DEPTHS = {
    (50, 10): (1, 2, DEEP),
    (20, 10): (1, 2, DEEP),
    (10, 10): (1, 2, DEEP),
    (5, 10): (1, 2, DEEP),
    (5, 20): (1, 2, DEEP),
    (5, 40): (1, 2, DEEP),
    (1, 25): (1, DEEP),
}
SOLVED = [
    Stakes(ante, limit, limit * depth)
    for (ante, limit), depths in _DEPTHS.items()
    for depth in depths
]

_BEATS = np.sign(np.arange(GRADES) - np.arange(GRADES)[:, None]).astype(np.float32)


class Buckets:
    """The solver's deal: bucketed hands, each independent of the other."""

    def __init__(self, keys: NDArray[np.int64], prior: Array, draws: Array) -> None:
        self.keys = keys
        self.prior = prior
        self.draws = draws

    def of(self, hand: Sequence[str]) -> int:
        return int(np.searchsorted(self.keys, bucket_key(hand)))

    def met(self, reach: Array) -> Array:
        total: Array = reach.sum(axis=-1, keepdims=True)
        return total

    def edge(self, reach: Array) -> Array:
        flat: Array = reach.reshape(-1, GRADES) @ _BEATS
        return flat.reshape(reach.shape)


@cache
def buckets() -> Buckets:
    with np.load(DATA / "buckets.npz") as saved:
        return Buckets(saved["keys"], saved["prior"], saved["draws"])


def path(stakes: Stakes) -> Path:
    return DATA / f"ante{stakes.ante}-limit{stakes.limit}-stack{stakes.stack}.npz"


@cache
def table(stakes: Stakes) -> Node:
    """The tree for one of SOLVED, with its strategy."""
    root = build(stakes)
    with np.load(path(stakes)) as saved:
        unpack(buckets(), root, saved["shares"])
    return root


def nearest(real: Stakes) -> list[Stakes]:
    """The closest solved stakes, then the same with deeper stacks, for a hand that outlasts it."""
    limit = max(1, min(real.limit, real.stack))
    ante, solved_limit = min(_DEPTHS, key=lambda at: _apart(at[1] / at[0], limit / real.ante))
    depths = _DEPTHS[ante, solved_limit]
    least = min(real.stack / limit / _STRETCH, DEEP)
    return [Stakes(ante, solved_limit, solved_limit * depth) for depth in depths if depth >= least]


def _apart(one: float, other: float) -> float:
    return max(one / other, other / one)
