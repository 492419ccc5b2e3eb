"""Loading plugins in another process first, for the commands that load them all.

No `except` catches a crash in C code, `os._exit` or an import that never returns.
"""

import faulthandler
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL
from time import monotonic

from gamehost.core.errors import BrokenPlugin
from gamehost.core.limits import MAX_LOADING_SECONDS
from gamehost.core.text import counted
from gamehost.registry.entry_points import EntryPoint
from gamehost.registry.plugin import Plugin
from gamehost.worker import Worker, WorkerDied


def fatal_plugins(
    entries: Iterable[EntryPoint], seconds: int = MAX_LOADING_SECONDS
) -> Iterator[tuple[str, str]]:
    """The names of those plugins that would take this process with them, and how."""
    waiting = list(entries)
    while waiting:
        with Worker(stderr=DEVNULL) as worker:
            try:
                while waiting:
                    entry, started = waiting.pop(0), monotonic()
                    worker.call(partial(_load, entry, seconds))
            except WorkerDied as death:
                if monotonic() - started >= seconds:
                    yield entry.name, f"it had not loaded after {counted(seconds, 'second')}"
                else:
                    yield entry.name, f"loading it ends the process, with status {death.status}"


def _load(entry: EntryPoint, seconds: int) -> None:
    faulthandler.dump_traceback_later(seconds, exit=True, file=2)
    with suppress(BrokenPlugin):
        Plugin(entry).load_all()
