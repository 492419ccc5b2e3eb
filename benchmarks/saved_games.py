"""What 5,000 saved games, all reviewed, add to `stats` and the menu, once they have been seen."""

import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from gamehost.coach.journal import ReviewNote, append_line, read_lines
from gamehost.records.format import read_record
from gamehost.records.index import digest_of

GAMES = 5_000
ROUNDS = 7
SAMPLE = Path(__file__).parents[1] / "tests/promises/samples/coach/home/games/yatz.jsonl"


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


def fill(home: Path) -> None:
    """Copies of one game and of its review. Blank lines of spaces make each record its own."""
    (home / "games").mkdir(parents=True)
    notes = read_lines(SAMPLE.parents[1] / "reviews/journal.ndjson", ReviewNote)
    note = next(each for each in notes if each.record == digest_of(read_record(SAMPLE)))
    for number in range(GAMES):
        path = home / "games" / f"{number}.jsonl"
        blank = f"{number:b}\n".replace("0", " ").replace("1", "\t")
        path.write_bytes(SAMPLE.read_bytes() + blank.encode())
        copy = replace(note, record=digest_of(read_record(path)))
        append_line(home / "reviews/journal.ndjson", copy)


def main() -> None:
    with TemporaryDirectory() as folder:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        fill(full)
        for name, command in (("the menu", "play"), ("stats", "stats")):
            first = cpu_seconds(full, command)
            pairs = [
                (cpu_seconds(full, command), cpu_seconds(empty, command)) for _ in range(ROUNDS)
            ]
            ratio = median(many / none for many, none in pairs)
            print(f"{name}: {ratio:.2f} times what it takes with none; at first {first:.1f} s")


if __name__ == "__main__":
    main()
