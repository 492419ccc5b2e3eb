"""Games a second with --jobs 2 against --jobs 1, start-up included. It needs two idle cores."""

import json
import subprocess
from statistics import median
from time import perf_counter

from benchmarks.matches.common import command

MATCHES = (
    "poker casual casual -o hands=50 --games 12000",
    "commerce casual casual casual casual --games 16000",
    "yatz casual casual --games 12000",
)
ROUNDS = 3


def timed(line: str, jobs: int) -> tuple[float, object]:
    start = perf_counter()
    output = subprocess.check_output(command(f"match {line} --seed 1 --json --jobs {jobs}"))
    return perf_counter() - start, json.loads(output) | {"seconds": None}


def main() -> None:
    print("Match, seconds with one job and with two, the ratio (the target is at least 1.7)")
    for line in MATCHES:
        runs = [timed(line, jobs) for _ in range(ROUNDS) for jobs in (1, 2)]
        if any(result != runs[0][1] for _, result in runs):
            raise SystemExit(f"The results of {line} differ.")
        one, two = (median(seconds for seconds, _ in runs[first::2]) for first in (0, 1))
        print(f"| `{line}` | {one:.1f} | {two:.1f} | {one / two:.2f} |", flush=True)


if __name__ == "__main__":
    main()
