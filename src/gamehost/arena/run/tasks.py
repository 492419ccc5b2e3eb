"""The functions that workers are given. Each thread of a worker has its own player."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock

from gamehost.arena.run.batch import BatchResult, Logs, WorkOrder
from gamehost.arena.run.batch_player import BatchPlayer, FaultReporter
from gamehost.arena.run.trial_game import TrialFault, play_trial, start_fault

# By order: the players that are idle, and what tells the busy ones to stop.
_runs: dict[str, tuple[list[BatchPlayer], Event]] = {}
_lock = Lock()


def try_players(order: WorkOrder) -> None:
    with _batch_player(order) as player:
        player.try_players()


def try_starting(order: WorkOrder, index: int) -> TrialFault | None:
    with _batch_player(order) as player:
        return start_fault(player, index)


def try_out(order: WorkOrder, index: int, most_moves: int) -> TrialFault | None:
    with _batch_player(order) as player:
        return play_trial(player, index, most_moves)


def play(
    order: WorkOrder, table: int, rounds: list[int], tell: FaultReporter | None
) -> BatchResult:
    with _batch_player(order) as player:
        return player.play(table, rounds, tell)


def finish(order: WorkOrder, at_once: bool = False, for_good: bool = True) -> list[Logs]:
    """End the run's idle bots, and return what they wrote last. More work would start them again.

    `for_good`, a busy player ends too, after its game.
    """
    with _lock:
        waiting, stopped = _runs.pop(order.id, ([], Event()))
        idle = waiting.copy()
        waiting.clear()
        if for_good:
            stopped.set()
        else:
            _runs[order.id] = waiting, stopped
    for player in idle:
        player.pool.close(at_once)
    return [player.take_logs() for player in idle]


@contextmanager
def _batch_player(order: WorkOrder) -> Iterator[BatchPlayer]:
    with _lock:
        idle, stopped = _runs.setdefault(order.id, ([], Event()))
        player = idle.pop() if idle else None
    player = player or BatchPlayer(order, stopped)
    try:
        yield player
    finally:
        with _lock:
            idle.append(player)
            is_stopped = stopped.is_set()
        if is_stopped:
            player.pool.close(at_once=True)
