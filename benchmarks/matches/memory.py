"""Peak memory for ten times the games. It runs on Linux and macOS."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.matches.common import command

RUNS = {
    "match poker casual random -o hands=1": 20_000,
    "match poker casual random -o hands=1 --jobs 2": 20_000,
    "match yatz casual random --out {out}": 1000,
    "tournament commerce casual casual random random random": 200,
    "tournament yatz --seats 1 --roster {roster}": 2,  # of 1,000 `random`
}


def peak_megabytes(line: str, games: int) -> float:
    """Of the largest process: the system counts the workers in with the host that awaited them."""
    with TemporaryDirectory() as folder:
        paths = {"out": Path(folder, "out"), "roster": Path(folder, "roster")}
        paths["roster"].write_text("random\n" * 1000)
        arguments = [word.format(**paths) for word in command(f"{line} --games {games} --json")]
        host = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(host.pid, 0)
    if status:
        raise SystemExit(f"{line} failed.")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    print("Command, games, MB, MB for ten times the games, the ratio (the target is at most 1.2)")
    for line, games in RUNS.items():
        few, many = peak_megabytes(line, games), peak_megabytes(line, 10 * games)
        shown = line.format(out="DIR", roster="FILE")
        print(f"| `{shown}` | {games:,} | {few:.1f} | {many:.1f} | {many / few:.2f} |", flush=True)


if __name__ == "__main__":
    main()
