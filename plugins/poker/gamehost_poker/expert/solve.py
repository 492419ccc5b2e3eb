"""Rebuild the expert's tables: `python -m gamehost_poker.expert.solve`."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from gamehost import DECK
from gamehost_poker.expert import cfr, tables
from gamehost_poker.expert.buckets import MOST_DRAWN, bucket_key, discards
from gamehost_poker.expert.odds import outcomes
from gamehost_poker.expert.packing import pack
from gamehost_poker.expert.tree import Stakes, build

ITERATIONS = 400
_HANDS_PER_BUCKET = 400
# Rounding tolerances, by ante and limit: most of the room goes to what most games use.
_TOLERANCES = {(5, 10): 2e-5, (5, 20): 3e-5, (5, 40): 3e-5}
_COARSE = 2e-4


def write_buckets() -> None:
    """Count every hand into its bucket, and average the draws of a fixed sample of each."""
    members: dict[int, list[tuple[str, ...]]] = defaultdict(list)
    for hand in combinations(DECK, 5):
        members[bucket_key(hand)].append(hand)
    keys = sorted(members)
    sizes = np.array([len(members[key]) for key in keys])
    draws = []
    for key in keys:
        spread = np.linspace(0, len(members[key]) - 1, _HANDS_PER_BUCKET).astype(int)
        sample = [members[key][index] for index in spread]
        draws.append(
            [
                np.mean([outcomes(hand, discards(hand, count)) for hand in sample], axis=0)
                for count in range(MOST_DRAWN + 1)
            ]
        )
    np.savez_compressed(
        tables.DATA / "buckets.npz",
        keys=np.array(keys),
        prior=(sizes / sizes.sum()).astype(np.float32),
        draws=np.ascontiguousarray(np.swapaxes(draws, 0, 1), dtype=np.float32),
    )


def write_table(stakes: Stakes) -> None:
    deal = tables.buckets()
    root = build(stakes)
    cfr.solve(deal, root, ITERATIONS)
    tolerance = _TOLERANCES.get((stakes.ante, stakes.limit), _COARSE)
    np.savez_compressed(tables.path(stakes), shares=pack(deal, root, tolerance))


def main() -> None:
    tables.DATA.mkdir(exist_ok=True)
    write_buckets()
    for stakes in tables.SOLVED:
        write_table(stakes)
        gap = cfr.exploitability(tables.buckets(), tables.table(stakes))
        print(f"{tables.path(stakes).name}: exploitable by ${gap:.4f} a hand", flush=True)


if __name__ == "__main__":
    main()
