"""The speed of `gamehost.rl.gym` and `aec`: `python -m benchmarks.environments [PYTHON]`.

Each is set beside PettingZoo's own `texas_holdem`, which needs the `peers` extra, or beside itself
in the installation of another PYTHON. Every step makes an observation and a mask, and takes a
uniformly random legal action.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import cache, partial
from random import Random
from time import process_time
from typing import Any

import gamehost.rl
from benchmarks.matches.instructions import under_valgrind
from benchmarks.speed.ratios import report_ratio

OPPONENTS = {"yatz": [], "poker": ["casual"], "commerce": ["casual"] * 3}
CASES = [f"{kind} {game}" for game in OPPONENTS for kind in ("aec", "gym")]
SECONDS = 0.3
ROUNDS = 21
COUNTED_STEPS = 5_000  # after as many that fill the caches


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


@cache
def steps_of(case: str) -> Callable[[], None]:
    kind, game = case.split()
    if kind == "aec":
        return aec_steps(gamehost.rl.aec(game))
    return gym_steps(gamehost.rl.gym(game, OPPONENTS[game]))


def rate(step: Callable[[], None]) -> float:
    steps, start = 0, process_time()
    while (elapsed := process_time() - start) < SECONDS:
        for _ in range(50):
            step()
        steps += 50
    return steps / elapsed


def answer_rates() -> None:
    """In the other Python: time one round of each case that is named on stdin."""
    for case in sys.stdin:
        print(rate(steps_of(case.strip())), flush=True)


def step_between_forks() -> None:
    """Under valgrind, where a fork that ends at once reports the count so far."""
    for case in CASES:
        step = steps_of(case)
        for _ in ("warming", "counted"):
            for _ in range(COUNTED_STEPS):
                step()
            if not os.fork():
                os._exit(0)
            os.wait()


def calling(function: Callable[[], None]) -> list[str]:
    """The arguments with which any Python calls a function of this module."""
    return ["-c", f"import benchmarks.environments as module; module.{function.__name__}()"]


def report_rates(their_rate: Callable[[str], float], whose: str) -> None:
    print(f"Steps a CPU second: ours, {whose}, and the ratio")
    for case in CASES:
        report_ratio(case, partial(rate, steps_of(case)), partial(their_rate, case), "", ROUNDS)


def beside_pettingzoo() -> None:
    from pettingzoo.classic import texas_holdem_v4

    step = aec_steps(texas_holdem_v4.env())
    report_rates(lambda case: rate(step), "PettingZoo's texas_holdem")


def beside_installation(python: str) -> None:
    command, pipe = [python, *calling(answer_rates)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as other:

        def their_rate(case: str) -> float:
            assert other.stdin
            assert other.stdout
            print(case, file=other.stdin, flush=True)
            return float(other.stdout.readline())

        report_rates(their_rate, python)


def report_instructions(python: str) -> None:
    totals, _ = under_valgrind(python, *calling(step_between_forks))
    print(f"Instructions a step: {python}")
    for case, before, after in zip(CASES, totals[:-1:2], totals[1::2], strict=True):
        print(f"  {case:14} {(after - before) / COUNTED_STEPS:9,.0f}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("python", nargs="?", help="the Python of another installation")
    parser.add_argument("--instructions", action="store_true", help="count them, with valgrind")
    arguments = parser.parse_args()
    if arguments.instructions:
        for python in filter(None, [sys.executable, arguments.python]):
            report_instructions(python)
    elif arguments.python:
        beside_installation(arguments.python)
    else:
        beside_pettingzoo()


if __name__ == "__main__":
    main()
