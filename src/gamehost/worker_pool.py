"""Several worker processes, for every command that takes --jobs."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from gamehost.worker import Worker

S = TypeVar("S")
T = TypeVar("T")

_EXIT_SECONDS = 10
_AHEAD = 4  # tasks for each worker, so that one slow task leaves none idle


class WorkerPool:
    """Each task goes to a worker that is idle. Tasks and their results are pickled."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._all = [Worker() for _ in range(size)]
        for worker in self._all:
            self._idle.put(worker)

    def submit(self, task: Callable[[], T]) -> Future[T]:
        return self._threads.submit(self._borrow, partial(_on_one_core, task))

    def ask_all(self, task: Callable[[], T]) -> list[T]:
        """Every worker's result. None may be busy."""
        return list(self._threads.map(partial(Worker.call, task=task), self._all))

    def close(self) -> None:
        """Whatever is still running is ended at once."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.ask_to_end()
        for worker in self._all:
            worker.end(_EXIT_SECONDS)
        self._threads.shutdown()

    def _borrow(self, task: Callable[[], T]) -> T:
        worker = self._idle.get()
        try:
            return worker.call(task)
        finally:
            self._idle.put(worker)


def map_in_workers(function: Callable[[S], T], items: Iterable[S], jobs: int) -> Generator[T]:
    """The results in order, with few held at a time. Close it to end the workers."""
    if jobs < 2:
        yield from map(function, items)
        return
    under_way: deque[Future[T]] = deque()
    with closing(WorkerPool(jobs)) as pool:
        for item in items:
            under_way.append(pool.submit(partial(function, item)))
            if len(under_way) > _AHEAD * jobs:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()


def _on_one_core(task: Callable[[], T]) -> T:
    """The jobs share the cores already. Started bots get `os.environ`, which putenv leaves be."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.putenv(name, "1")
    return task()
