"""Executors for this machine: the host's own process, or several others.

ProcessPoolExecutor would not do. It cannot reach every worker at the end, its workers outlive a
killed parent, and it can hang on a worker that dies half way through sending a result.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, NoReturn, ParamSpec, TypeVar

from gamehost.arena.run import tasks
from gamehost.arena.run.batch import Job
from gamehost.arena.run.batch_player import Logs
from gamehost.bots.process import kill_all_for_good, start_apart
from gamehost.core.errors import GamehostError, describe

P = ParamSpec("P")
T = TypeVar("T")

_EXIT_SECONDS = 10
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import work; work()"


class Workers(Executor):
    """An executor for one job. This one runs each task at once, in this process."""

    def __init__(self, job: Job) -> None:
        self.job = job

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
        return tasks.finish(self.job)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Whatever is still running is ended at once."""
        tasks.finish(self.job, at_once=True)


class ProcessWorkers(Workers):
    """Each task's thread borrows a worker process, and talks to it over its stdin and stdout."""

    def __init__(self, job: Job, count: int) -> None:
        super().__init__(job)
        self._threads = ThreadPoolExecutor(count)
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        command = [sys.executable, "-c", _WORKER, *sys.path]
        self._all = [start_apart(command) for _ in range(count)]
        for worker in self._all:
            self._idle.put(worker)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._threads.submit(self._borrow, partial(fn, *args, **kwargs))

    def capacity(self) -> int:
        return 2 * len(self._all)

    def finish(self) -> list[Logs]:
        ask = partial(_ask, task=partial(tasks.finish, self.job))
        return [logs for each in self._threads.map(ask, self._all) for logs in each]

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            assert worker.stdin
            with suppress(OSError):
                worker.stdin.close()
        for worker in self._all:
            with suppress(subprocess.TimeoutExpired):
                worker.wait(_EXIT_SECONDS)
            worker.kill()
            worker.wait()
        self._threads.shutdown()

    def _borrow(self, task: Callable[[], T]) -> T:
        worker = self._idle.get()
        try:
            return _ask(worker, task)
        finally:
            self._idle.put(worker)


def _ask(worker: subprocess.Popen[bytes], task: Callable[[], T]) -> T:
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(pickle.dumps(task))
        worker.stdin.flush()
        answer: T | GamehostError = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        worker.kill()
        raise GamehostError(f"A worker process died, with status {worker.wait()}.") from None
    if isinstance(answer, GamehostError):
        raise answer
    return answer


def work() -> NoReturn:
    """A worker process's life. When its input ends, as it does if the host dies, so does it."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # a plugin may print
    sys.stdout = sys.stderr
    waiting: SimpleQueue[Callable[[], Any]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                waiting.put(pickle.load(requests))
        finally:
            kill_all_for_good()
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        try:
            answer = waiting.get()()
        except GamehostError as error:
            answer = error
        except Exception as error:
            answer = GamehostError(f"A worker failed: {describe(error)}")
        with suppress(OSError):
            answers.write(pickle.dumps(answer))
            answers.flush()
