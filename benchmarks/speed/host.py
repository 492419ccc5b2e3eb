"""What the host costs: round trips, start-up, matches and long games."""

import json
import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil

from benchmarks.speed.ratios import report_ratio
from benchmarks.speed.stepping import ours

GAMEHOST = str(Path(sysconfig.get_path("scripts"), "gamehost"))
GAMES = {"commerce": 4, "poker": 2, "yatz": 1}
ROUND_TRIPS = 5000

BARE_LOOP = """
import json, sys
answer = sys.argv[1].encode()
write, flush = sys.stdout.buffer.write, sys.stdout.buffer.flush
write(answer); flush()
for line in sys.stdin.buffer:
    json.loads(line)
    write(answer); flush()
"""
TRIVIAL_TYPER = """
import typer
def main(name: str) -> None:
    print('{"type":"turn"}', flush=True)
typer.run(main)
"""


class Client:
    """A bot like the ten-line one: it parses every line, and makes random legal moves."""

    def __init__(self, command: Sequence[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.turn_lines: list[bytes] = []
        self._choose = Random(0).choice
        self.prompt = self._read()

    def play(self, most_moves: int) -> float:
        """Answer turns until there are no more, and return the seconds taken."""
        start = perf_counter()
        for _ in range(most_moves):
            if self.prompt["type"] != "turn":
                break
            self.send({"move": self._choose(self.prompt["legal"])})
        return perf_counter() - start

    def send(self, request: dict[str, Any]) -> None:
        assert self.process.stdin
        os.write(self.process.stdin.fileno(), json.dumps(request).encode() + b"\n")
        self.prompt = self._read()

    def _read(self) -> Any:
        assert self.process.stdout
        while True:
            line = self.process.stdout.readline()
            message = json.loads(line)
            if message["type"] in ("turn", "ready"):
                self.turn_lines.append(line)
                return message


def round_trips(command: Sequence[str]) -> tuple[float, bytes]:
    """Round trips a second, and the turn whose size is nearest the mean."""
    client = Client(command)
    seconds = client.play(ROUND_TRIPS)
    client.process.communicate()
    mean = sum(map(len, client.turn_lines)) / len(client.turn_lines)
    return ROUND_TRIPS / seconds, min(client.turn_lines, key=lambda line: abs(len(line) - mean))


def report_round_trips(title: str, arguments: Sequence[str]) -> None:
    serve = [GAMEHOST, "serve", *arguments, "--games", "100000", "--seed", "1"]
    bare = [sys.executable, "-c", BARE_LOOP, round_trips(serve)[1].decode()]
    report_ratio(
        title, lambda: round_trips(serve)[0], lambda: round_trips(bare)[0], "at least 0.75"
    )


def launch_milliseconds(command: Sequence[str]) -> float:
    start = perf_counter()
    client = Client(command)
    elapsed = perf_counter() - start
    client.process.communicate()
    return 1000 * elapsed


def match_rate(game: str, games: int) -> float:
    """By the match's own clock, which leaves out Python's start-up, as the other side does."""
    command = [GAMEHOST, "match", game, *["random"] * GAMES[game], "--json", "--games", str(games)]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return float(result["decisions"] / result["seconds"])


def api_rate(game: str, games: int) -> float:
    start = perf_counter()
    return sum(ours(game) for _ in range(games)) / (perf_counter() - start)


def long_game(game: str, hands: int) -> tuple[float, int, int]:
    """The seconds that one game takes, the host's memory after it, and its record's size."""
    options = {"hands": hands} | ({"bankroll": 10**9} if game == "poker" else {})
    players = ["client", *["random"] * (GAMES[game] - 1)]
    with TemporaryDirectory() as folder:
        client = Client([GAMEHOST, "serve", "--record", folder])
        client.send({"op": "new", "game": game, "players": players, "options": options, "seed": 1})
        seconds = client.play(10**9)
        memory = _peak_memory(psutil.Process(client.process.pid))
        client.process.communicate()
        return seconds, memory, sum(path.stat().st_size for path in Path(folder).iterdir())


def _peak_memory(process: psutil.Process) -> int:
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        return int(process.memory_info().rss)
    return 1024 * int(status.read_text().partition("VmHWM:")[2].split()[0])


def report_long_game(game: str, hands: int) -> None:
    runs = [(long_game(game, hands), long_game(game, 10 * hands)) for _ in range(7)]
    slower = median(long[0] / usual[0] for usual, long in runs)
    memory, record = (median(long[i] - usual[i] for usual, long in runs) for i in (1, 2))
    print(
        f"  {game}, {hands:,} and {10 * hands:,} hands: {slower:.1f}x the time (at most 11); "
        f"memory grew by {memory / 1000:,.0f} kB and the record by {record / 1000:,.0f} kB"
    )


def report() -> None:
    print("Round trips a second: serve, a bare loop, and the ratio")
    for game, seats in GAMES.items():
        report_round_trips(f"{game}, the client in every seat", [game, *["client"] * seats])
        if seats > 1:
            report_round_trips(f"{game}, against random", [game, *["random"] * (seats - 1)])

    print("Milliseconds from launch to the first turn: serve, a trivial typer command, the ratio")
    trivial = partial(launch_milliseconds, [sys.executable, "-c", TRIVIAL_TYPER, "world"])
    for game in GAMES:
        serve = partial(launch_milliseconds, [GAMEHOST, "serve", game, "casual"])
        report_ratio(game, serve, trivial, "at most 1.3", rounds=41)

    print("Decisions a second between random bots: match, stepping a Table, and the ratio")
    for game, games in (("commerce", 1200), ("poker", 1000), ("yatz", 6000)):
        match, api = partial(match_rate, game, games), partial(api_rate, game, games)
        report_ratio(game, match, api, "at least 0.7")

    print("Ten times the hands in one recorded game over serve")
    report_long_game("poker", 500)
    report_long_game("commerce", 8)
    report_long_game("commerce", 80)
