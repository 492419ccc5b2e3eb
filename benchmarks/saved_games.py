"""What 5,000 saved games add to `stats` and to the menu, once they have been seen."""

import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

GAMES = 5_000
ROUNDS = 7
SAMPLE = Path(__file__).parents[1] / "tests/promises/samples/yatz.record.jsonl"


def cpu_seconds(home: Path, command: str) -> float:
    """With no input, `play` shows its menu and leaves."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "gamehost", command],
        env={**os.environ, "GAMEHOST_HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with TemporaryDirectory() as folder:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        (full / "games").mkdir(parents=True)
        for number in range(GAMES):
            (full / "games" / f"{number}.jsonl").write_bytes(SAMPLE.read_bytes())
        for name, command in (("the menu", "play"), ("stats", "stats")):
            first = cpu_seconds(full, command)
            pairs = [
                (cpu_seconds(full, command), cpu_seconds(empty, command)) for _ in range(ROUNDS)
            ]
            ratio = median(many / none for many, none in pairs)
            print(f"{name}: {ratio:.2f} times what it takes with none; at first {first:.1f} s")


if __name__ == "__main__":
    main()
