"""What every transport's server needs: a thread for its sockets, and a bound on strangers."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from threading import Thread
from typing import Any, Self, TypeVar

T = TypeVar("T")

MOST_UNSEATED = 64


class NetworkThread:
    """An asyncio loop that runs while its context lasts."""

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="network", daemon=True)
        self._thread.start()
        return self

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def soon(self, call: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(call, *arguments)

    def __exit__(self, *exception: object) -> None:
        self.run(_cancel_the_rest())
        self.soon(self._loop.stop)
        self._thread.join()
        self._loop.close()


async def _cancel_the_rest() -> None:
    for task in asyncio.all_tasks() - {asyncio.current_task()}:
        task.cancel()
    await asyncio.sleep(0)


class Unseated:
    """The connections that have no seat yet, each known by the function that drops it."""

    def __init__(self) -> None:
        self._peers: dict[Callable[[], object], str] = {}  # the oldest first

    def add(self, drop: Callable[[], object], peer: str) -> None:
        """The busiest address loses its oldest connection, so that a newcomer always has a turn."""
        self._peers[drop] = peer
        if len(self._peers) > MOST_UNSEATED:
            counts = Counter(self._peers.values())
            self.discard(oldest := max(self._peers, key=lambda each: counts[self._peers[each]]))
            oldest()

    def discard(self, drop: Callable[[], object]) -> None:
        self._peers.pop(drop, None)

    def drop_all(self) -> None:
        while self._peers:
            self._peers.popitem()[0]()
