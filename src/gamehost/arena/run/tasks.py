"""The functions that an executor is given. Each thread of a worker has its own player."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from gamehost.arena.run.batch import BatchResult, Logs, WorkOrder
from gamehost.arena.run.batch_player import BatchPlayer, FaultReporter
from gamehost.arena.run.trial_game import TrialFault, play_trial, start_fault

_players: dict[str, list[BatchPlayer]] = {}  # by order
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
        players = _players.pop(order.id, [])
        idle = [player for player in players if not player.busy]
        for player in players:
            player.dismissed = for_good
            if player.busy and not for_good:
                _players.setdefault(order.id, []).append(player)
    for player in idle:
        player.pool.close(at_once)
    return [player.take_logs() for player in idle]


@contextmanager
def _batch_player(order: WorkOrder) -> Iterator[BatchPlayer]:
    with _lock:
        player = next((player for player in _players.get(order.id, ()) if not player.busy), None)
        if player:
            player.busy = True
    if not player:
        player = BatchPlayer(order)
        with _lock:
            _players.setdefault(order.id, []).append(player)
    try:
        yield player
    finally:
        with _lock:
            player.busy, dismissed = False, player.dismissed
        if dismissed:
            player.pool.close(at_once=True)
