"""From a key press to its redrawn screen, through a real pty: python -m benchmarks.keypress

The clock runs from writing the key until the last byte of the next frame has been read. For a
move, that frame shows the move made, before any opponent has thought.
"""

import os
from itertools import cycle, islice
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support.pty_console import DOWN, END_FRAME, ENTER, ESCAPE, RIGHT, Console

TARGET_MS = 50
PRESSES = 200
_QUIET_SECONDS = 0.1

# A game's arguments, and keys that keep it going, wrong ones and pages included.
GAMES = {
    "commerce": (
        "casual casual casual -o hands=0",
        [DOWN, RIGHT, ENTER, ESCAPE, ENTER, RIGHT, ENTER, "k", ENTER],
    ),
    "poker": (
        "casual -o hands=0 -o offer_every=0 -o bankroll=100000",
        [ENTER, "5", "b", "c", "1", "2", ENTER, "c", "k", ENTER, "r", ENTER],
    ),
    "yatz": ("", ["1", "3", ENTER, "s", ENTER, ENTER, DOWN, ESCAPE, ENTER, ENTER]),
}


def time_key(console: Console, key: str) -> float:
    """In milliseconds. Turning the bytes into a screen is a terminal's work, and is not timed."""
    while console.read(_QUIET_SECONDS):
        pass
    written = b""
    start = perf_counter()
    console.send(key)
    while END_FRAME not in written:
        written += os.read(console.master, 1 << 16)
    elapsed = perf_counter() - start
    console.take(written)
    return 1000 * elapsed


def measure(game: str, arguments: str, keys: list[str]) -> list[float]:
    with (
        TemporaryDirectory() as home,
        Console(
            "play", game, *arguments.split(), "--seed=1", env={"GAMEHOST_HOME": home}
        ) as console,
    ):
        console.wait("Enter")
        return [
            time_key(console, "n" if "Game over" in console.text else key)
            for key in islice(cycle(keys), PRESSES)
        ]


def main() -> None:
    print(f"Key press to redrawn 80x24 screen, {PRESSES} keys a game; target under {TARGET_MS} ms")
    print(f"{'game':10}{'median':>8}{'99%':>8}{'worst':>8}{'worst/target':>14}")
    for game, (arguments, keys) in GAMES.items():
        times = measure(game, arguments, keys)
        high, worst = quantiles(times, n=100, method="inclusive")[-1], max(times)
        print(f"{game:10}{median(times):8.1f}{high:8.1f}{worst:8.1f}{worst / TARGET_MS:14.2f}")


if __name__ == "__main__":
    main()
