"""The functions that an executor is given. A worker with several threads has a stage for each."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from gamehost.arena.job import Delivery, Job
from gamehost.arena.stage import FaultListener, Logs, Stage

_stages: dict[str, list[Stage]] = {}  # by job
_lock = Lock()


def try_players(job: Job) -> None:
    with _stage(job) as stage:
        stage.try_players()


def play(job: Job, table: int, rounds: list[int], on_fault: FaultListener | None) -> Delivery:
    with _stage(job) as stage:
        return stage.play(table, rounds, on_fault)


def finish(job: Job, at_once: bool = False) -> list[Logs]:
    """End the job's bots, and return what they wrote last. A busy stage ends after its game."""
    with _lock:
        stages = _stages.pop(job.id, [])
        idle = [stage for stage in stages if not stage.busy]
        for stage in stages:
            stage.dismissed = True
    for stage in idle:
        stage.lineup.close(at_once)
    return [stage.take_logs() for stage in idle]


def rest(job: Job) -> None:
    """End the bots of the job's idle stages. If more work comes, they are started again."""
    with _lock:
        stages = _stages.pop(job.id, [])
        idle = [stage for stage in stages if not stage.busy]
        if busy := [stage for stage in stages if stage.busy]:
            _stages[job.id] = busy
    for stage in idle:
        stage.lineup.close()


@contextmanager
def _stage(job: Job) -> Iterator[Stage]:
    with _lock:
        stage = next((stage for stage in _stages.get(job.id, ()) if not stage.busy), None)
        if stage:
            stage.busy = True
    if not stage:
        stage = Stage(job)
        with _lock:
            _stages.setdefault(job.id, []).append(stage)
    try:
        yield stage
    finally:
        with _lock:
            stage.busy, dismissed = False, stage.dismissed
        if dismissed:
            stage.lineup.close(at_once=True)
