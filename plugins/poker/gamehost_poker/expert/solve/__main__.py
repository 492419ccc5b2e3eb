"""Rebuild the expert's tables: `python -m gamehost_poker.expert.solve`. It needs a C compiler."""

import lzma
from collections import defaultdict
from itertools import combinations

import numpy as np

from gamehost import DECK
from gamehost_poker.expert import tables
from gamehost_poker.expert.betting import Stakes
from gamehost_poker.expert.buckets import COUNTS, bucket_key, discards
from gamehost_poker.expert.deal import DATA, showdown_worth
from gamehost_poker.expert.odds import outcomes
from gamehost_poker.expert.solve import solved_shares

_HANDS_PER_BUCKET = 400
_ITERATIONS = 400
# Rounding tolerances, by ante and limit: most of the room goes to what most games use.
_TOLERANCES = {(5, 10): 5e-5, (5, 20): 1e-4, (5, 40): 1e-4}
_COARSE = 2e-4
_FINEST = 7e-6


def write_buckets() -> None:
    """Count every hand into its bucket, and average the draws of a fixed sample of each."""
    members: dict[int, list[tuple[str, ...]]] = defaultdict(list)
    for hand in combinations(DECK, 5):
        members[bucket_key(hand)].append(hand)
    keys = np.array(sorted(members))
    sizes = np.array([len(members[key]) for key in keys])
    odds = []
    for key in keys:
        spread = np.linspace(0, len(members[key]) - 1, _HANDS_PER_BUCKET).astype(int)
        sample = [members[key][index] for index in spread]
        odds.append(
            [
                np.mean([outcomes(hand, discards(hand, count)) for hand in sample], axis=0)
                for count in range(COUNTS)
            ]
        )
    prior = (sizes / sizes.sum()).astype(np.float32)
    draws = np.swapaxes(odds, 0, 1).astype(np.float32)
    order = np.argsort(showdown_worth(prior, draws).max(axis=0), kind="stable")
    np.savez_compressed(
        DATA / "buckets.npz",
        keys=keys[order],
        prior=prior[order],
        draws=np.ascontiguousarray(draws[:, order]),
    )


def write_table(stakes: Stakes, owner: int) -> None:
    tolerance = _TOLERANCES.get((stakes.ante, stakes.limit), _COARSE)
    iterations = _ITERATIONS
    if stakes == tables.USUAL:
        tolerance, iterations = _FINEST, 2 * _ITERATIONS
    elif stakes.ante == 5 and stakes.stack <= stakes.limit:
        tolerance = _TOLERANCES[5, 10]
    shares = solved_shares(stakes, tables.layout(stakes, owner), iterations, tolerance)
    file = tables.path(stakes, owner)
    file.write_bytes(lzma.compress(shares.tobytes()))
    print(f"{file.name}: {file.stat().st_size:,} bytes", flush=True)


def main() -> None:
    write_buckets()
    for stakes in tables.SOLVED:
        for owner in (0, 1):
            write_table(stakes, owner)


if __name__ == "__main__":
    main()
