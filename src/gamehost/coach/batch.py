"""Reviewing many records, in this process or in several."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from gamehost.coach.review import Progress, Review
from gamehost.coach.selection import Chosen
from gamehost.coach.store import stored_review
from gamehost.core.errors import GamehostError, NoHint
from gamehost.records.playback import open_playback
from gamehost.worker import Worker

Reviewed = Review | GamehostError

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def review_each(
    records: Sequence[Chosen], jobs: int, progress: Progress
) -> Generator[tuple[Chosen, Reviewed]]:
    """In order, each record's review or what is wrong with it. Close it to end the workers."""
    jobs = min(jobs, len(records))
    if jobs < 2:
        for chosen in records:
            yield chosen, _review(chosen.path, chosen.seat, progress)
        return
    idle: SimpleQueue[Worker] = SimpleQueue()

    def in_a_worker(task: Callable[[], list[Reviewed]]) -> Reviewed:
        worker = idle.get()
        try:
            return worker.call(task)[0]
        finally:
            idle.put(worker)

    with ThreadPoolExecutor(jobs) as threads, ExitStack() as workers:
        for _ in range(jobs):
            idle.put(workers.enter_context(Worker(_ONE_THREAD)))
        workers.callback(threads.shutdown, wait=False, cancel_futures=True)
        under_way: deque[tuple[Chosen, Future[Reviewed]]] = deque()
        for chosen in records:
            under_way.append((chosen, threads.submit(in_a_worker, partial(_task, chosen))))
            while under_way and (len(under_way) > 4 * jobs or chosen is records[-1]):
                oldest, future = under_way.popleft()
                yield oldest, future.result()


def _task(chosen: Chosen) -> list[Reviewed]:
    """In a list, since a worker's bare error would be raised."""
    return [_review(chosen.path, chosen.seat, lambda done: None)]


def _review(path: Path, seat: int, progress: Progress) -> Reviewed:
    try:
        return stored_review(open_playback(path), seat, progress)
    except NoHint:  # true of every record
        raise
    except GamehostError as error:
        return error
