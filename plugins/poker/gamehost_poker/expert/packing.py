"""A solved strategy as bytes that compress well.

Rounding each hand by itself would unbalance ranges: every bluff made one time in twenty would
vanish. So the error is carried from each hand to the next weaker one, and a hand gets the
simplest mix that keeps the carried error within a tolerance.
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.cfr import Deal, onward, strategy_shape
from gamehost_poker.expert.tree import Array, Kind, Node

_WHOLE = 128
_STEPS = np.array([1, 2, 4, 16, _WHOLE])[:, None, None]
_MOST_INFLATED = 8  # so that even a hand which never gets here keeps a plausible move


def _on_grids(mixes: Array) -> Array:
    """[move, row] rounded to each of _STEPS, every row still summing to one."""
    running = np.rint(mixes.cumsum(axis=0) * _STEPS) / _STEPS
    return np.asarray(np.diff(running, axis=1, prepend=0), np.float32)


def _rounded(strategy: Array, reach: Array, tolerance: float) -> Array:
    hands = strategy.shape[-1]
    exact = strategy.reshape(len(strategy), -1, hands)
    weights = np.broadcast_to(reach, strategy.shape[1:]).reshape(-1, hands) + np.float32(1e-12)
    rows = np.arange(len(weights))
    rounded = np.empty_like(exact)
    carried = np.zeros_like(exact[..., 0])
    chosen = _on_grids(exact[..., -1])[0]
    for hand in reversed(range(hands)):
        mix, weight = exact[..., hand], weights[:, hand]
        most = mix * _MOST_INFLATED
        wanted = np.clip(mix + carried / weight, mix / _WHOLE, most)
        options = np.concatenate([chosen[None], _on_grids(wanted / wanted.sum(axis=0))])
        errors = carried + weight * (mix - options)
        allowed = np.maximum(tolerance, np.abs(carried).max(axis=0))
        fits = (np.abs(errors).max(axis=1) <= allowed) & (options <= most + 1e-3).all(axis=1)
        fits[-1] = True
        simplest = fits.argmax(axis=0)
        chosen, carried = options[simplest, :, rows].T, errors[simplest, :, rows].T
        rounded[..., hand] = chosen
    return rounded.reshape(strategy.shape)


def pack(deal: Deal, root: Node, tolerance: float) -> NDArray[np.uint8]:
    """Decision after decision, the share of every move but the first, in 128ths."""

    def shares(node: Node, reaches: tuple[Array, Array]) -> Iterator[Array]:
        if not node.children:
            return
        yield _rounded(node.strategy, reaches[node.player], tolerance)[1:].ravel()
        moved = onward(deal, node, node.strategy, reaches[node.player])
        for index, child in enumerate(node.children):
            reach = moved if node.kind is Kind.DRAW else moved[index]
            yield from shares(child, (reaches[0], reach) if node.player else (reach, reaches[1]))

    flat = np.concatenate(list(shares(root, (deal.prior, deal.prior))))
    return np.asarray(flat * _WHOLE, np.uint8)


def _unpacked(packed: NDArray[np.uint8], shape: list[int]) -> Array:
    later = packed.reshape(-1, *shape) / np.float32(_WHOLE)
    return np.concatenate([1 - later.sum(axis=0, keepdims=True), later], dtype=np.float32)


def unpack(deal: Deal, root: Node, packed: NDArray[np.uint8]) -> None:
    """Put a packed strategy into the tree that it was solved on."""
    start = 0
    for node in root.decisions():
        moves, *rest = strategy_shape(deal, node)
        end = start + (moves - 1) * math.prod(rest)
        node.stored = partial(_unpacked, packed[start:end], rest)
        start = end
    if start != len(packed):
        raise ValueError("this table was solved for another tree: rebuild the tables")
