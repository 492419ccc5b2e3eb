"""How long an expert takes over a move, in CPU time."""

import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import ceil, floor, sqrt
from multiprocessing import get_context
from statistics import median
from time import process_time
from typing import Any

import gamehost
from gamehost import Reply, Turn
from gamehost.core.players import instantiate
from gamehost.registry.catalog import find_game, load_bot

FRESH_PROCESSES = 5


def report_move_times(
    game: str, opponents: Sequence[str], games: int, options: Mapping[str, Any] | None = None
) -> None:
    """Print the 99th percentile over `games` games, and the first move of a new process."""
    times = sorted(
        seconds for seed in range(games) for seconds in _move_times(game, opponents, options, seed)
    )
    # The rank of a percentile is binomial, which gives its interval whatever the distribution.
    rank, margin = 0.99 * len(times), 1.96 * sqrt(len(times) * 0.99 * 0.01)
    low, p99, high = (
        1000 * times[min(max(index, 0), len(times) - 1)]
        for index in (floor(rank - margin) - 1, ceil(rank) - 1, ceil(rank + margin))
    )
    print(
        f"move time, {len(times):,} moves: median {1000 * median(times):.1f} ms, "
        f"99th percentile {p99:.1f} ms ({low:.1f} to {high:.1f}); target: under 100"
    )
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        firsts = [
            1000 * pool.submit(_first_move_time, game, opponents, options, seed).result()
            for seed in range(FRESH_PROCESSES)
        ]
    print(
        f"first move with loading, {FRESH_PROCESSES} new processes: median {median(firsts):.0f} ms "
        f"({min(firsts):.0f} to {max(firsts):.0f}); target: under 1,000",
        flush=True,
    )


def _first_move_time(
    game: str, opponents: Sequence[str], options: Mapping[str, Any] | None, seed: int
) -> float:
    if "numpy" in sys.modules:
        raise RuntimeError("numpy was loaded before the first move, which would hide its cost")
    return _move_times(game, opponents, options, seed)[0]


def _move_times(
    game: str, opponents: Sequence[str], options: Mapping[str, Any] | None, seed: int
) -> list[float]:
    """The seconds of each of the expert's moves in one game. Its first move also loads it."""
    times: list[float] = []
    think: Callable[[Turn], str | Reply] | None = None

    def timed(turn: Turn) -> str | Reply:
        nonlocal think
        start = process_time()
        think = think or instantiate(load_bot(*find_game(game), "expert"))
        reply = think(turn)
        times.append(process_time() - start)
        return reply

    gamehost.run(game, [timed, *opponents], options=options, seed=seed)
    return times
