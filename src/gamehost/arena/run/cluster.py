"""Workers on a Dask cluster."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from threading import Lock, Timer
from time import monotonic
from typing import Any, TypeVar

from gamehost.arena.run import tasks
from gamehost.arena.run.batch import Logs, WorkOrder
from gamehost.arena.run.workers import Workers
from gamehost.core.errors import GamehostError, UsageError, describe
from gamehost.core.text import quoted

T = TypeVar("T")

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_LEASE_SECONDS = 15  # a worker that hears nothing for this long takes the host to be dead

_leases: dict[str, Timer] = {}
_leases_lock = Lock()


class ClusterWorkers(Workers):
    """The workers of a Dask cluster, which gives the tasks of one that dies to the others."""

    def __init__(self, order: WorkOrder, address: str, warn: Callable[[str], None]) -> None:
        super().__init__(order)
        try:
            import distributed
        except ImportError:
            raise UsageError(
                "--scheduler needs Dask. Install gamehost with its `cluster` extra."
            ) from None
        logging.disable()  # Dask and Tornado log tracebacks for failures that we explain
        self._address = quoted(address, 200)
        self._warn = warn
        self._threads: int | None = None
        self._counted = float("-inf")
        connect: Any = distributed.Client
        try:
            if not address.strip():
                raise ValueError("it is empty")
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise UsageError(f"{self._address} is not a scheduler's address: {error}") from None
        except Exception as error:
            raise GamehostError(f"No Dask scheduler answers at {self._address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)

    def _start(self, task: Callable[[], T]) -> Future[T]:
        future: Future[T] = self._guard(self._executor.submit, play_for_gamehost, self.order, task)
        return future

    def capacity(self) -> int:
        if monotonic() > self._counted + _RECOUNT_SECONDS:
            threads = sum(self._guard(self._client.nthreads).values())
            if threads == 0 and self._threads != 0:
                self._warn(f"The scheduler at {self._address} has no workers. Waiting for one.")
            self._threads, self._counted = threads, monotonic()
        return 2 * (self._threads or 1)

    def result(self, future: Future[T]) -> T:
        return self._guard(future.result)

    def finish(self) -> list[Logs]:
        return self._finish_everywhere(at_once=False)

    def __exit__(self, *exception: object) -> None:
        with suppress(Exception):
            if self._client.status == "running":
                self._executor.shutdown(wait=False)
                self._finish_everywhere(at_once=True)
        with suppress(Exception):
            self._client.close(timeout=_CONNECT_SECONDS)

    def _finish_everywhere(self, at_once: bool) -> list[Logs]:
        with suppress(Exception):  # the result is whole, and the leases will end the bots
            answers = self._client.run(_finish, self.order, at_once, on_error="ignore")
            return [logs for answer in answers.values() for logs in answer]
        return []

    def _guard(self, call: Callable[..., T], *arguments: object) -> T:
        try:
            return call(*arguments)
        except GamehostError as error:
            raise type(error)(f"On the cluster: {error}") from None
        except (Exception, CancelledError) as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise GamehostError(f"The scheduler at {self._address} was lost.") from None
            raise GamehostError(
                f"The cluster failed: {describe(error)}\nThe scheduler and every worker need "
                "the same Python, gamehost and plugins as this machine."
            ) from None


def play_for_gamehost(order: WorkOrder, task: Callable[[], T]) -> T:
    """Runs on a worker. Dask's dashboard shows this name."""
    try:
        return task()
    finally:
        _renew_lease(order)


def _renew_lease(order: WorkOrder) -> None:
    timer = Timer(_LEASE_SECONDS, _expire, [order])
    timer.daemon = True
    with _leases_lock:
        if order.id in _leases:
            _leases[order.id].cancel()
        _leases[order.id] = timer
        timer.start()


def _expire(order: WorkOrder) -> None:
    with _leases_lock:
        _leases.pop(order.id, None)
    tasks.finish(order, for_good=False)


async def _finish(order: WorkOrder, at_once: bool) -> list[Logs]:
    """Dask runs this in a worker's event loop, which must not wait for bots."""
    from asyncio import to_thread

    return await to_thread(tasks.finish, order, at_once)
