"""Steps a CPU second in `gamehost.rl.gym` and `aec`: `python -m benchmarks.environments`.

Each is set beside PettingZoo's own `texas_holdem`, so it needs the `peers` extra. Every step makes
an observation and a mask, and takes a uniformly random legal action.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from time import process_time
from typing import Any

import gamehost.rl
from benchmarks.speed.ratios import report_ratio

OPPONENTS = {"yatz": [], "poker": ["casual"], "commerce": ["casual"] * 3}
SECONDS = 0.3


def gym_steps(env: Any) -> Callable[[], None]:
    random = Random(0)
    env.reset(seed=0)

    def step() -> None:
        _, _, terminated, truncated, _ = env.step(random.choice(env.action_masks().nonzero()[0]))
        if terminated or truncated:
            env.reset()

    return step


def aec_steps(env: Any) -> Callable[[], None]:
    random = Random(0)
    env.reset(seed=0)

    def step() -> None:
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        else:
            env.step(random.choice(seen["action_mask"].nonzero()[0]))

    return step


def rate(step: Callable[[], None]) -> float:
    steps, start = 0, process_time()
    while (elapsed := process_time() - start) < SECONDS:
        for _ in range(50):
            step()
        steps += 50
    return steps / elapsed


def main() -> None:
    from pettingzoo.classic import texas_holdem_v4

    peer = partial(rate, aec_steps(texas_holdem_v4.env()))
    print("Steps a CPU second: ours, PettingZoo's texas_holdem, and the ratio")
    for game, opponents in OPPONENTS.items():
        report_ratio(f"aec, {game}", partial(rate, aec_steps(gamehost.rl.aec(game))), peer, "", 5)
        env = gamehost.rl.gym(game, opponents)
        report_ratio(
            f"gym, {game} {' '.join(opponents)}", partial(rate, gym_steps(env)), peer, "", 5
        )


if __name__ == "__main__":
    main()
