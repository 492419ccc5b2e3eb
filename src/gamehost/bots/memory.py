"""Holding each bot, with all its descendants, to a limit on the memory that it really uses.

A limit on address space would not do: Node and Java reserve gigabytes that they never touch, and
each child would get the whole allowance again.
"""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread
from time import sleep

import psutil

_SECONDS_BETWEEN_LOOKS = 0.05


class MemoryWatch:
    """Calls `on_excess` once, from any thread, when the processes below `root` pass `limit`."""

    def __init__(
        self, root: int, counts_root: bool, limit: int, on_excess: Callable[[], None]
    ) -> None:
        self.excess: int | None = None  # the bytes in use when the limit was passed
        self._root: psutil.Process | None = None
        with suppress(psutil.Error):
            self._root = psutil.Process(root)
        self._counts_root = counts_root
        self._limit = limit
        self._on_excess = on_excess
        _watcher.add(self)

    def check(self) -> None:
        """Look now, and not only when the time comes."""
        _watcher.look(self)

    def close(self) -> None:
        _watcher.remove(self)

    def measure(self, children: dict[int, list[psutil.Process]]) -> None:
        family = [self._root] if self._root else []
        for parent in family:  # it grows as it is read
            family += [child for child in children[parent.pid] if _is_child(child, parent)]
        del family[: not self._counts_root]
        # Resident sizes are quick to read, but count a shared page once for each process.
        if self.excess is None and sum(map(_resident_bytes, family)) > self._limit:
            used = sum(map(_own_share_bytes, family))
            if used > self._limit:
                self.excess = used
                self._on_excess()


class _Watcher:
    """One thread for all bots, since finding anyone's children means reading every process."""

    def __init__(self) -> None:
        self._watches: set[MemoryWatch] = set()
        self._parents: dict[int, tuple[psutil.Process, int]] = {}
        self._lock = Lock()
        self._running = False

    def add(self, watch: MemoryWatch) -> None:
        with self._lock:
            self._watches.add(watch)
            if not self._running:
                self._running = True
                Thread(target=self._run, daemon=True).start()

    def remove(self, watch: MemoryWatch) -> None:
        with self._lock:
            self._watches.discard(watch)

    def look(self, watch: MemoryWatch) -> None:
        with self._lock:
            watch.measure(self._children())

    def _run(self) -> None:
        while True:
            sleep(_SECONDS_BETWEEN_LOOKS)
            with self._lock:
                if not self._watches:
                    self._running = False
                    self._parents.clear()
                    return
                children = self._children()
                for watch in self._watches:
                    watch.measure(children)

    def _children(self) -> dict[int, list[psutil.Process]]:
        """By parent. Only a process that is new, or whose parent has gone, is read."""
        alive = set(psutil.pids())
        self._parents = {
            pid: known for pid, known in self._parents.items() if pid in alive and known[1] in alive
        }
        for pid in alive - self._parents.keys():
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                self._parents[pid] = process, process.ppid()
        children = defaultdict(list)
        for process, parent in self._parents.values():
            if parent != process.pid:
                children[parent].append(process)
        return children


def _is_child(process: psutil.Process, parent: psutil.Process) -> bool:
    """Ids are used again, and on Windows an orphan keeps its parent's.

    This is the test of psutil's `children()`, which would read every process for each bot.
    """
    try:
        return process.is_running() and parent.create_time() <= process.create_time()
    except psutil.Error:
        return False


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _own_share_bytes(process: psutil.Process) -> int:
    """On Linux, a page that n processes share counts for 1/n. Elsewhere it counts in full."""
    with suppress(psutil.Error, AttributeError):
        return int(process.memory_full_info().pss)
    return _resident_bytes(process)


_watcher = _Watcher()
