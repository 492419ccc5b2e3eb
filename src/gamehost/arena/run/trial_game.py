"""A short game against `random` that counts for nothing, to see whether a bot works at all."""

from functools import partial
from typing import NamedTuple

from gamehost.arena.deals import on_new_loop
from gamehost.arena.run.batch_player import BatchPlayer
from gamehost.core.errors import UsageError
from gamehost.core.game_loop import GameLoop, OnFault
from gamehost.core.outcome import FaultKind
from gamehost.core.players import Fault
from gamehost.core.setup import PlayerSpec, Setup
from gamehost.core.text import plain_text

RANDOM_BOT = PlayerSpec("random", "bot", "random")
_MOST_GAMES = 10  # a game may be over before the bot's first turn


class TrialFault(NamedTuple):
    kind: FaultKind
    message: str
    move: int  # of the bot's own, from 1; 0 if it was not asked for one
    trace: bytes = b""
    stderr: bytes = b""


def play_trial(worker: BatchPlayer, player: int, most_moves: int) -> TrialFault | None:
    """The fault of the plan's `player`, if it has one within `most_moves` of its own.

    The deals owe nothing to the run's seed: every try is on the same, and gives no other away.
    """
    plan = worker.plan
    bot = plan.members(plan.players[player])[0]
    for game in range(_MOST_GAMES):
        seat = game % plan.seats
        seated = tuple(bot if n == seat else RANDOM_BOT for n in range(plan.seats))
        setup = Setup(plan.name, plan.game, seated, plan.options, f"qualifying game {game + 1}")
        try:
            play = partial(_play, worker, seat, most_moves)
            moves, faults = on_new_loop(setup, play, worker.keep_failure)
            trace = worker.pool.take_traces(setup).get(seat, b"")
        finally:
            worker.pool.close()
        stderr = worker.take_logs().get(plan.players[player].name, b"")
        if faults:
            return TrialFault(faults[0].kind, plain_text(faults[0]), moves, trace, stderr)
        if moves:
            break
    return None


def start_fault(worker: BatchPlayer, player: int) -> TrialFault | None:
    """The crash that the plan's `player` would have because its program cannot be started."""
    try:
        worker.try_player(player)
    except UsageError as error:
        return TrialFault("crash", str(error), 0)
    finally:
        worker.pool.close()
    return None


def _play(worker: BatchPlayer, seat: int, most: int, loop: GameLoop) -> tuple[int, list[Fault]]:
    """How many moves the seat was asked for, and its fault if any."""
    faults: list[Fault] = []
    loop.listen(OnFault(lambda at, fault: faults.append(fault) if at == seat else None))
    loop.seat([worker.player(loop.setup, spec) for spec in loop.setup.players])
    moves = 0
    while not (loop.outcome or faults) and moves < most:
        moves += loop.table.turn == seat
        loop.step()
    return moves, faults
