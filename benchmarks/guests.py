"""What it costs to play over SSH, on loopback: python -m benchmarks.guests

Each key goes in turn to a local game and to the same game played as a guest, through the real
OpenSSH client, and is timed as in `benchmarks.keypress`.
"""

from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from benchmarks.keypress import GAMES, PRESSES, time_key
from tests.support.pty_console import Console
from tests.support.ssh_guests import Host

TARGET_RATIO = 1.5
IDLE_SECONDS = 20
PROGRAM_GAMES = 30


def key_times(folder: Path, game: str, arguments: str, keys: list[str]) -> list[list[float]]:
    """In milliseconds: the local terminal's, and the guest's."""
    table, env = [game, *arguments.split(), "--seed=1"], {"GAMEHOST_HOME": folder / game}
    with (
        Console("play", *table, env=env) as local,
        Host(folder, *table, "--games=100", env=env) as host,
    ):
        consoles = local, host.terminal("guest")
        times: list[list[float]] = [[], []]
        for key in islice(cycle(keys), PRESSES):
            for console, own in zip(consoles, times, strict=True):
                own.append(time_key(console, key))
        return times


def idle_cpu(folder: Path) -> float:
    """The seconds that a host uses while a person and a program wait for a move."""
    with Host(folder, "yatz", "Ann=guest", "Bob=guest", env={"GAMEHOST_HOME": folder}) as host:
        ann, _ = host.terminal("Ann"), host.client("Bob")
        ann.wait("Enter")
        process = psutil.Process(host.process.pid)
        sleep(1)
        before = sum(process.cpu_times()[:2])
        sleep(IDLE_SECONDS)
        return float(sum(process.cpu_times()[:2]) - before)


def program_moves_a_second(folder: Path) -> float:
    with Host(folder, "yatz", f"--games={PROGRAM_GAMES}", env={"GAMEHOST_HOME": folder}) as host:
        client, moves = host.client("guest"), 0
        client.read("start")
        start = perf_counter()
        for _ in range(PROGRAM_GAMES):
            while (message := client.read("turn", "end"))["type"] == "turn":
                client.send(move=message["legal"][-1])
                moves += 1
        return moves / (perf_counter() - start)


def main() -> None:
    print(f"Key press to redrawn screen in ms, {PRESSES} keys a game; target ratio {TARGET_RATIO}")
    headings = ("local", "guest", "ratio", "local 90%", "guest 90%")
    print(f"{'game':10}{''.join(f'{heading:>11}' for heading in headings)}")
    with TemporaryDirectory() as name:
        folder = Path(name)
        for game, (arguments, keys) in GAMES.items():
            times = key_times(folder, game, arguments, keys)
            (folder / "known_hosts").unlink()
            local, guest = map(median, times)
            figures = local, guest, guest / local, *(quantiles(own, n=10)[-1] for own in times)
            print(f"{game:10}{''.join(f'{figure:11.2f}' for figure in figures)}")
        print(f"A waiting table: {idle_cpu(folder):.2f} s of CPU time in {IDLE_SECONDS} s")
        print(f"A program: {program_moves_a_second(folder):,.0f} moves a second")


if __name__ == "__main__":
    main()
