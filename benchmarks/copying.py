"""What `Table.copy()` and `turn.imagine()` cost, in random moves: `python -m benchmarks.copying`.

A move is the mover's view, a random choice and `play`, as in `benchmarks.speed`.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from statistics import median
from time import process_time
from typing import Any

import gamehost
from gamehost import Table, Turn

ROUNDS, POSITIONS, REPEATS = 15, 40, 20
LONG_POKER = {"hands": 0, "bankroll": 10**9}
GAMES: list[tuple[str, int, dict[str, Any], int]] = [  # the last is the moves already made
    ("commerce", 4, {"hands": 0}, 0),
    ("commerce", 4, {"hands": 0}, 50_000),
    ("commerce", 5, {"hands": 0}, 0),
    ("poker", 2, LONG_POKER, 0),
    ("poker", 2, LONG_POKER, 50_000),
    ("yatz", 1, {}, 0),
    ("yatz", 2, {}, 0),
    ("yatz", 6, {}, 0),
    ("yatz", 6, {}, 150),
]


class Enough(Exception):
    """All the positions have been collected."""


def positions(
    game: str, seats: int, options: dict[str, Any], skipped: int
) -> tuple[list[Table], list[Turn]]:
    """Positions in a row from one game. No one reads the tables' events."""
    table = gamehost.new(game, seats=seats, options=options, seed=1)
    tables: list[Table] = []
    turns: list[Turn] = []
    moves = iter(range(-skipped, POSITIONS))

    def bot(turn: Turn) -> str:
        if (number := next(moves, None)) is None:
            raise Enough
        if number >= 0:
            tables.append(table.copy())
            turns.append(turn)
        return table.play(turn.random.choice(turn.legal))

    with suppress(Enough):
        gamehost.run(game, [bot] * seats, options=options, seed=1)
    return tables, turns


def move_seconds(game: str, seats: int) -> float:
    choose, moves, start = Random(1).choice, 0, process_time()
    while moves < 3000:
        table = gamehost.new(game, seats=seats, seed=moves)
        while (seat := table.turn) is not None:
            table.view(seat)
            table.play(choose(table.legal))
            moves += 1
    return (process_time() - start) / moves


def call_seconds(calls: list[Callable[[], Table]]) -> float:
    start = process_time()
    for call in calls * REPEATS:
        call()
    return (process_time() - start) / (REPEATS * len(calls))


def main() -> None:
    print(f"{'game':10}{'seats':>6}{'after moves':>13}{'copy':>7}{'imagine':>9}")
    for game, seats, options, skipped in GAMES:
        tables, turns = positions(game, seats, options, skipped)
        copy, imagine = (
            median(call_seconds(calls) / move_seconds(game, seats) for _ in range(ROUNDS))
            for calls in ([table.copy for table in tables], [turn.imagine for turn in turns])
        )
        print(f"{game:10}{seats:6}{skipped:13,}{copy:7.1f}{imagine:9.1f}", flush=True)


if __name__ == "__main__":
    main()
