"""Where the checker is: the check, the game and the moves so far.

A worker keeps its location on disk too, so that it is known if the game hangs or crashes.
"""

import faulthandler
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

from gamehost.check.report import Failure
from gamehost.core.text import plain_text

_REARM_SECONDS = 0.05  # arming the watchdog starts a thread: too slow for every move


class Location:
    """Enough to come to the same place again."""

    def __init__(self) -> None:
        self.check = "rules"
        self.options: dict[str, Any] = {}
        self.seats = 0
        self.seed = ""
        self.moves: list[str] = []

    def begin(self, seats: int, seed: str) -> None:
        self.seats, self.seed, self.moves = seats, seed, []

    def enter(self, check: str, options: Mapping[str, Any] = {}) -> None:
        """`options` are given if the check uses other ones than the rest."""
        self.check, self.options = check, dict(options)

    def push(self, move: str) -> None:
        self.moves.append(plain_text(move))

    def pop(self) -> None:
        self.moves.pop()

    @contextmanager
    def aside(self, move: str) -> Iterator[None]:
        """Try a move that is no part of the game. It stays in the location only if that fails."""
        self.push(move)
        yield
        self.pop()

    def failure(self, message: str) -> Failure:
        return Failure(self.check, message, self.seats, self.seed, self.moves.copy(), self.options)


class WatchedLocation(Location):
    """Ends this process, leaving its stack in `folder`, if the location stands still too long."""

    def __init__(self, folder: Path, call_seconds: float) -> None:
        super().__init__()
        self._file = (folder / "location").open("wb", buffering=0)
        self._stack = (folder / "stack").open("w")
        self._call_seconds = call_seconds + _REARM_SECONDS
        self._armed = float("-inf")
        faulthandler.enable(self._stack, all_threads=False)
        self._log("enter", self.check)

    def begin(self, seats: int, seed: str) -> None:
        super().begin(seats, seed)
        self._file.seek(0)
        self._file.truncate()
        self._log("enter", self.check, self.options)
        self._log("begin", seats, seed)

    def enter(self, check: str, options: Mapping[str, Any] = {}) -> None:
        super().enter(check, options)
        self._log("enter", check, self.options)

    def push(self, move: str) -> None:
        super().push(move)
        self._log("push", move)

    def pop(self) -> None:
        super().pop()
        self._log("pop")

    def _log(self, *call: object) -> None:
        self._file.write(json.dumps(call).encode() + b"\n")
        if (now := monotonic()) > self._armed + _REARM_SECONDS:
            # This watchdog is C, and so fires even if the game holds the interpreter's lock.
            faulthandler.dump_traceback_later(self._call_seconds, exit=True, file=self._stack)
            self._armed = now


def read_location(folder: Path) -> Location:
    """Where a worker was when it ended."""
    location = Location()
    path = folder / "location"
    for line in path.read_bytes().splitlines() if path.exists() else ():
        method, *arguments = json.loads(line)
        getattr(location, method)(*arguments)
    return location
