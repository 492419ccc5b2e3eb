"""Decisions a CPU second in `gamehost.rl.batch`, beside its peers: `python -m benchmarks.batches`.

Every decision makes the mover's observation and mask, and is a uniformly random legal action.
Choosing it, new games and all luck are timed too. It needs the `peers` extra.
"""

import os
import tracemalloc
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

import gamehost.rl
from benchmarks.speed.decisions import at_its_fastest, open_spiel_cards, open_spiel_yacht, rate
from benchmarks.speed.ratios import report_ratio

SIZE = 4096
SIZES = (256, 4096, 65_536)
GAMES = ("yatz", "poker", "commerce")
WARM_UP_STEPS = 200  # until the games of a batch are no longer all at their start

OneStep = Callable[[], int]  # steps a batch, and counts its decisions


def random_actions(mask: NDArray[np.bool_], random: np.random.Generator) -> Any:
    legal = np.flatnonzero(mask)
    counts = np.einsum("ij->i", mask.view(np.uint8)).astype(np.intp)  # no mask here has 256 actions
    firsts = counts.cumsum() - counts
    picks = firsts + (random.random(len(mask)) * counts).astype(np.intp)
    return legal.take(picks) - np.arange(0, mask.size, mask.shape[1])


def ours(game: str, size: int = SIZE, seats: int | None = None) -> OneStep:
    batch, random = gamehost.rl.batch(game, size, seats=seats, seed=0), np.random.default_rng(0)

    def step() -> int:
        batch.step(random_actions(batch.mask, random))
        return size

    for _ in range(WARM_UP_STEPS * SIZE // max(size, SIZE)):
        step()
    return step


def pgx_leduc() -> OneStep:
    """Choosing the actions, the step and the restarts are one compiled function."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    game = pgx.make("leduc_holdem")
    step_all = jax.vmap(auto_reset(game.step, game.init))

    def advance(state: Any, key: Any) -> Any:
        key, choosing, dealing = jax.random.split(key, 3)
        actions = act_randomly(choosing, state.legal_action_mask)
        return step_all(state, actions, jax.random.split(dealing, SIZE)), key

    compiled, key = jax.jit(advance), jax.random.PRNGKey(0)
    position = jax.jit(jax.vmap(game.init))(jax.random.split(key, SIZE)), key

    def step() -> int:
        nonlocal position
        position = jax.block_until_ready(compiled(*position))
        return SIZE

    step()
    return step


def report_peers() -> None:
    yacht = [at_its_fastest(open_spiel_yacht, f"yacht(players={seats})") for seats in (1, 2)]
    hold_em = at_its_fastest(open_spiel_cards, pyspiel.hulh_game_string("fcpa"))
    gin_rummy = at_its_fastest(open_spiel_cards, "gin_rummy")
    print(f"Decisions a CPU second: a batch of {SIZE:,}, its peer, and the ratio")
    for title, our_step, their_step, target in [
        ("Yatz : OpenSpiel yacht, one seat", ours("yatz"), yacht[0], "at least 8"),
        ("Yatz : OpenSpiel yacht, two seats", ours("yatz", seats=2), yacht[1], ""),
        ("Yatz : Pgx leduc_holdem, compiled", ours("yatz"), pgx_leduc(), "at least 1"),
        ("poker : OpenSpiel universal_poker", ours("poker"), hold_em, "at least 6"),
        ("Commerce : OpenSpiel gin_rummy", ours("commerce"), gin_rummy, "at least 30"),
    ]:
        report_ratio(title, partial(rate, our_step), partial(rate, their_step), target)


def report_growth() -> None:
    print("By size: CPU nanoseconds a decision, and peak bytes a game")
    for game in GAMES:
        for size in SIZES:
            step, decisions, start = ours(game, size), 0, process_time()
            while (elapsed := process_time() - start) < 0.5:
                decisions += step()
            nanoseconds = 1e9 * elapsed / decisions
            print(f"  {game:9} {size:7,} {nanoseconds:7,.0f} {peak_bytes(game, size) / size:7,.0f}")


def peak_bytes(game: str, size: int) -> int:
    tracemalloc.start()
    ours(game, size)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> None:
    if hasattr(os, "sched_setaffinity"):  # or JAX would spread over every core
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    report_peers()
    report_growth()


if __name__ == "__main__":
    main()
