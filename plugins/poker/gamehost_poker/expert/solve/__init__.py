"""Building the tables. Nothing here runs during a game."""

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.betting import Stakes, start
from gamehost_poker.expert.deal import deal
from gamehost_poker.expert.solve import cfr, packing
from gamehost_poker.expert.tree import Layout, Node, stored_from


def solved_shares(
    stakes: Stakes, layout: Layout, iterations: int, tolerance: float
) -> NDArray[np.uint8]:
    """A table, as `Node` stores it."""
    stored = np.zeros(stored_from(start(stakes), layout), np.uint8)
    root = Node(start(stakes), layout, stored)
    packing.pack(deal(), root, cfr.solve(deal(), root, iterations), tolerance)
    return stored
