"""Machine instructions for each decision of `match` between `random` bots. It needs valgrind.

Unlike a time, the count is the same on a busy machine. Name the Python of another installation to
count that too. Start-up is left out, by counting a short match and a longer one.
"""

import json
import os
import re
import subprocess
import sys

MATCHES = {"commerce random random random random": 68, "poker random random": 36}
MATCHES["yatz random random"] = 132
_SHORT = 4

# Each match is played in a fork, which valgrind counts apart, so that Python starts only once.
_PROGRAM = """
import os, sys
from gamehost.cli import main
from gamehost.registry.catalog import find_game
import gamehost.cli.matches

# Batches are sized by the clock. At valgrind's pace they would be tiny, and vary with the load.
(pacing,) = [each for each in list(sys.modules.values()) if "_BATCH_SECONDS" in dir(each)]
pacing._BATCH_SECONDS = 1000

for line in sys.argv[1:]:
    find_game(line.split()[0])
    if not os.fork():
        sys.argv = ["gamehost", "match", *line.split(), "--seed", "1", "--json"]
        main()
    os.wait()
"""


def under_valgrind(python: str, *arguments: str) -> tuple[list[int], str]:
    """The instructions of each process, in the order that they end, and what was printed."""
    valgrind = "valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null".split()  # noqa: SIM905
    done = subprocess.run(
        [*valgrind, python, *arguments],
        env={**os.environ, "PYTHONHASHSEED": "0"},
        capture_output=True,
        text=True,
        check=True,
    )
    totals = re.findall(r"I +refs: +([\d,]+)", done.stderr)
    return [int(total.replace(",", "")) for total in totals], done.stdout


def count(python: str) -> list[float]:
    lines = [f"{line} --games {n}" for line, games in MATCHES.items() for n in (_SHORT, games)]
    command = [python, "-P", "-c", _PROGRAM, *lines]
    subprocess.run(command, capture_output=True, check=True)  # or the first match compiles modules
    totals, printed = under_valgrind(*command)
    decisions = [json.loads(line)["decisions"] for line in printed.splitlines()]
    return [
        (totals[n + 1] - totals[n]) / (decisions[n + 1] - decisions[n])
        for n in range(0, len(lines), 2)
    ]


def main() -> None:
    print(f"| Python | {' | '.join(line.split()[0] for line in MATCHES)} |")
    for python in (sys.executable, *sys.argv[1:]):
        print(f"| {python} | {' | '.join(f'{n:,.0f}' for n in count(python))} |", flush=True)


if __name__ == "__main__":
    main()
