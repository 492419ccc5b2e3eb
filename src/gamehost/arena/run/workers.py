"""Executors for this machine: the host's own process, or several others."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import ParamSpec, TypeVar

from gamehost.arena.run import tasks
from gamehost.arena.run.batch import Logs, WorkOrder
from gamehost.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")

_EXIT_SECONDS = 10


class Workers(Executor):
    """An executor for one run. This one runs each task at once, in this process."""

    def __init__(self, order: WorkOrder) -> None:
        self.order = order

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future

    def capacity(self) -> int:
        """How many tasks to have under way. It raises if no more can ever be done."""
        return 1

    def result(self, future: Future[T]) -> T:
        return future.result()

    def finish(self) -> list[Logs]:
        """Give every bot the end of its input, and return what they wrote last."""
        return tasks.finish(self.order)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Whatever is still running is ended at once."""
        tasks.finish(self.order, at_once=True)


class ProcessWorkers(Workers):
    """Each task's thread borrows a worker process."""

    def __init__(self, order: WorkOrder, count: int) -> None:
        super().__init__(order)
        self._threads = ThreadPoolExecutor(count)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._all = [Worker() for _ in range(count)]
        for worker in self._all:
            self._idle.put(worker)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._threads.submit(self._borrow, partial(fn, *args, **kwargs))

    def capacity(self) -> int:
        return 2 * len(self._all)

    def finish(self) -> list[Logs]:
        ask = partial(Worker.call, task=partial(tasks.finish, self.order))
        return [logs for each in self._threads.map(ask, self._all) for logs in each]

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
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
