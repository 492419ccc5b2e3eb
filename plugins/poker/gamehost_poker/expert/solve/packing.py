"""A solved strategy as bytes that compress well.

Rounding each hand by itself would unbalance ranges: every bluff made one time in twenty would
vanish. So the error is carried from each hand to the next weaker one, and a hand gets the
simplest mix that keeps the carried error within a tolerance.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from gamehost_poker.expert.betting import Kind
from gamehost_poker.expert.deal import Deal
from gamehost_poker.expert.tree import WHOLE, Array, Node

_STEPS = np.array([1, 2, 4, 16, WHOLE], np.float32)[:, None, None]
_MOST_INFLATED = 8  # so that even a hand which never gets here keeps a plausible move


def _on_grids(mixes: Array) -> Array:
    """[move, row] rounded to each of _STEPS, every row still summing to one."""
    running = np.rint(mixes.cumsum(axis=0) * _STEPS) / _STEPS
    return np.asarray(np.diff(running, axis=1, prepend=np.float32(0)))


def _rounded(exact: Array, weights: Array, tolerance: float) -> Array:
    """[move, hand, row] rounded, given the weight of each [hand, row]."""
    rows = np.arange(exact.shape[-1])
    rounded = np.empty_like(exact)
    carried = np.zeros_like(exact[:, 0])
    chosen = _on_grids(exact[:, -1])[0]
    for hand in reversed(range(len(weights))):
        mix, weight = exact[:, hand], weights[hand] + np.float32(1e-12)
        most = mix * _MOST_INFLATED
        wanted = np.clip(mix + carried / weight, mix / WHOLE, most)
        options = np.concatenate([chosen[None], _on_grids(wanted / wanted.sum(axis=0))])
        errors = carried + weight * (mix - options)
        allowed = np.maximum(tolerance, np.abs(carried).max(axis=0))
        fits = (np.abs(errors).max(axis=1) <= allowed) & (options <= most + 1e-3).all(axis=1)
        fits[-1] = True
        simplest = fits.argmax(axis=0)
        chosen, carried = options[simplest, :, rows].T, errors[simplest, :, rows].T
        rounded[:, hand] = chosen
    return rounded


def pack(deal: Deal, root: Node, solved: Mapping[Node, Array], tolerance: float) -> None:
    """Round the solved strategies into the tree's shares."""

    def decisions(node: Node, reach: Array) -> Iterator[tuple[Node, Array]]:
        moved = [reach] * len(node.children)
        if node in solved:
            yield node, np.broadcast_to(reach, solved[node].shape[1:])
            by_move = solved[node] * reach
            moved = [deal.through_draw(by_move)] if node.spot.kind is Kind.DRAW else list(by_move)
        for child, onward in zip(node.children, moved, strict=True):
            yield from decisions(child, onward)

    alike = defaultdict(list)  # decisions of one shape are rounded in one go
    for node, reach in decisions(root, deal.prior):
        alike[solved[node].shape].append((node, reach))
    for (moves, *draws, hands), group in alike.items():
        exact = np.stack([solved[node] for node, _ in group], axis=1).reshape(moves, -1, hands)
        weights = np.stack([reach for _, reach in group]).reshape(-1, hands)
        rounded = _rounded(exact.swapaxes(1, 2).copy(), weights.T.copy(), tolerance)
        shares = (rounded[1:] * WHOLE).swapaxes(1, 2).reshape(moves - 1, len(group), *draws, hands)
        for index, (node, _) in enumerate(group):
            node.shares[:] = shares[:, index]
