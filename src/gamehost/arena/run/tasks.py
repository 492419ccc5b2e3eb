"""The functions that an executor is given. Each thread of a worker has its own player."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from gamehost.arena.run.batch import BatchResult, Job
from gamehost.arena.run.batch_player import BatchPlayer, FaultReporter, Logs

_players: dict[str, list[BatchPlayer]] = {}  # by job
_lock = Lock()


def try_players(job: Job) -> None:
    with _batch_player(job) as player:
        player.try_players()


def play(job: Job, table: int, rounds: list[int], on_fault: FaultReporter | None) -> BatchResult:
    with _batch_player(job) as player:
        return player.play(table, rounds, on_fault)


def finish(job: Job, at_once: bool = False) -> list[Logs]:
    """End the job's bots, and return what they wrote last. A busy player ends after its game."""
    with _lock:
        players = _players.pop(job.id, [])
        idle = [player for player in players if not player.busy]
        for player in players:
            player.dismissed = True
    for player in idle:
        player.pool.close(at_once)
    return [player.take_logs() for player in idle]


def rest(job: Job) -> None:
    """End the bots of the job's idle stages. If more work comes, they are started again."""
    with _lock:
        players = _players.pop(job.id, [])
        idle = [player for player in players if not player.busy]
        if busy := [player for player in players if player.busy]:
            _players[job.id] = busy
    for player in idle:
        player.pool.close()


@contextmanager
def _batch_player(job: Job) -> Iterator[BatchPlayer]:
    with _lock:
        player = next((player for player in _players.get(job.id, ()) if not player.busy), None)
        if player:
            player.busy = True
    if not player:
        player = BatchPlayer(job)
        with _lock:
            _players.setdefault(job.id, []).append(player)
    try:
        yield player
    finally:
        with _lock:
            player.busy, dismissed = False, player.dismissed
        if dismissed:
            player.pool.close(at_once=True)
