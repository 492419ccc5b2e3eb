"""Workers on this machine: the host's own process, or several others."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Concatenate, ParamSpec, Self, TypeVar

from gamehost.arena.run import tasks
from gamehost.arena.run.batch import Logs, WorkOrder
from gamehost.worker_pool import WorkerPool

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """A context manager, for one run. This one runs each task at once, in this process."""

    def __init__(self, order: WorkOrder) -> None:
        self.order = order

    def submit(
        self, task: Callable[Concatenate[WorkOrder, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        return self._start(partial(task, self.order, *args, **kwargs))

    def capacity(self) -> int:
        """How many tasks to have under way. It raises if no more can ever be done."""
        return 1

    def result(self, future: Future[T]) -> T:
        return future.result()

    def finish(self) -> list[Logs]:
        """Give every bot the end of its input, and return what they wrote last."""
        return tasks.finish(self.order)

    def _start(self, task: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(task())
        return future

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Whatever is still running is ended at once."""
        tasks.finish(self.order, at_once=True)


class ProcessWorkers(Workers):
    """Each task runs in one of several processes."""

    def __init__(self, order: WorkOrder, count: int) -> None:
        super().__init__(order)
        self._pool = WorkerPool(count)

    def _start(self, task: Callable[[], T]) -> Future[T]:
        return self._pool.submit(task)

    def capacity(self) -> int:
        return 2 * self._pool.size

    def finish(self) -> list[Logs]:
        answers = self._pool.ask_all(partial(tasks.finish, self.order))
        return [logs for answer in answers for logs in answer]

    def __exit__(self, *exception: object) -> None:
        self._pool.close()
