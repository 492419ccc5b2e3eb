"""Discounted CFR+. The passes over the tree are in cfr.c, which is compiled on first use."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from gamehost_poker.expert.buckets import BUCKETS, COUNTS, GRADES
from gamehost_poker.expert.deal import Deal
from gamehost_poker.expert.tree import Array, Node, hands_shape

# While training, every move is played this often by mistake, so that the strategy also has a
# sensible answer to what a perfect opponent never does.
_TREMBLE = 1e-4
_TINY = np.float32(1e-30)
# Not -ffast-math, which would change how the whole process treats very small numbers.
_FLAGS = "-O3 -march=native -fassociative-math -fno-signed-zeros -fno-trapping-math -shared -fPIC"


class _CNode(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_int) for name in ("kind", "player", "drawn", "paid", "moves")),
        ("children", ctypes.POINTER(ctypes.c_void_p)),
        *((name, ctypes.c_void_p) for name in ("regret", "played")),
    ]


class _CPass(ctypes.Structure):
    _fields_ = [
        ("me", ctypes.c_int),
        *((name, ctypes.c_float) for name in ("discount", "weight", "tremble")),
        ("draws", ctypes.c_void_p),
    ]


@cache
def _library() -> ctypes.CDLL:
    sizes = [f"-DCOUNTS={COUNTS}", f"-DBUCKETS={BUCKETS}", f"-DGRADES={GRADES}"]
    with TemporaryDirectory() as folder:
        built = Path(folder, "cfr.so")
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", *_FLAGS.split(), *sizes, source, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def solve(deal: Deal, root: Node, iterations: int) -> dict[Node, Array]:
    """The owner's part of an approximate equilibrium, for each of its decisions."""
    regrets: dict[Node, Array] = {}
    played: dict[Node, Array] = {}
    twins: dict[Node, _CNode] = {}
    for node in reversed(list(root.walk())):
        spot = node.spot
        children = [ctypes.addressof(twins[child]) for child in node.children]
        twin = twins[node] = _CNode(spot.kind, spot.player, spot.drawn, spot.paid, len(node.moves))
        if children:
            twin.children = (ctypes.c_void_p * len(children))(*children)
            regrets[node] = np.full((len(node.moves), *hands_shape(spot)), _TINY)
            twin.regret = regrets[node].ctypes.data
            if spot.player == node.layout.owner:
                played[node] = np.zeros_like(regrets[node])
                twin.played = played[node].ctypes.data
    values = np.empty_like(deal.prior)
    for number in range(1, iterations + 1):
        discount = number**1.5 / (number**1.5 + 1.5)
        for me in (0, 1):
            this = _CPass(me, discount, float(number) ** 4, _TREMBLE, deal.draws.ctypes.data)
            _library().walk(
                ctypes.byref(this), ctypes.byref(twins[root]), deal.prior.ctypes, values.ctypes
            )
    return {
        node: _normalised(np.maximum(_normalised(sums) - _TREMBLE, 0))
        for node, sums in played.items()
    }


def _normalised(weights: Array) -> Array:
    padded = weights + _TINY
    shares: Array = padded / padded.sum(axis=0)
    return shares
