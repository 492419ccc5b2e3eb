"""From a key press to its redrawn screen, through a real pty: python -m benchmarks.keypress

The clock runs from writing the key until the last byte of the next frame has been read. For a
move, that frame shows the move made, before any opponent has thought. Where one's own next choice
follows at once, it first waits 150 ms for a doubled key, which sets the worst time.
"""

import os
from itertools import cycle, islice
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from tests.support.pty_console import DOWN, END_FRAME, ENTER, ESCAPE, RIGHT, Console

TARGET_MS = 50
PRESSES = 200
_QUIET_SECONDS = 0.05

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
    console.wait_until(lambda: "Enter" in console.key_bar or "Your move" in console.text)
    while console.read(_QUIET_SECONDS):
        pass
    if "Game over" in console.text:
        key = "n"
    written = b""
    start = perf_counter()
    console.send(key)
    while END_FRAME not in written:
        written += os.read(console.master, 1 << 16)
    elapsed = perf_counter() - start
    console.take(written)
    return 1000 * elapsed


def measure(game: str, arguments: str, keys: list[str]) -> tuple[list[float], float]:
    """Each key's time, and the program's CPU time a key, bots included. Both in milliseconds."""
    command = ("play", game, *arguments.split(), "--seed=1")
    with TemporaryDirectory() as home, Console(*command, env={"GAMEHOST_HOME": home}) as console:
        console.wait("Enter")
        program = psutil.Process(console.process.pid)
        before = sum(program.cpu_times()[:2])
        times = [time_key(console, key) for key in islice(cycle(keys), PRESSES)]
        return times, 1000 * (sum(program.cpu_times()[:2]) - before) / PRESSES


def main() -> None:
    print(f"Key press to redrawn 80x24 screen in ms, {PRESSES} keys a game; target {TARGET_MS}")
    print(f"{'game':10}{'CPU/key':>8}{'median':>8}{'99%':>8}{'worst':>8}{'worst/target':>14}")
    for game, (arguments, keys) in GAMES.items():
        times, cpu = measure(game, arguments, keys)
        figures = cpu, median(times), quantiles(times, n=100, method="inclusive")[-1], max(times)
        columns = "".join(f"{figure:8.1f}" for figure in figures)
        print(f"{game:10}{columns}{max(times) / TARGET_MS:14.2f}")


if __name__ == "__main__":
    main()
