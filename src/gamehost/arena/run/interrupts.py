"""Ctrl-C and SIGTERM, kept out of the moments when results are being counted or bots ended."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class Interrupts:
    """Inside it, a signal sets `number`. Only inside `allowed` does it raise KeyboardInterrupt."""

    def __init__(self) -> None:
        self.number: int | None = None
        self._allowed = False

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._allowed = True
        try:
            self.check()
            yield
            self.check()  # a built-in bot may have swallowed it, and then moved otherwise
        finally:
            self._allowed = False

    def check(self) -> None:
        if self.number:
            raise KeyboardInterrupt

    def _receive(self, number: int, frame: object) -> None:
        self.number = number
        if self._allowed:
            self._allowed = False
            raise KeyboardInterrupt

    def __enter__(self) -> Self:
        numbers = (signal.SIGINT, signal.SIGTERM)
        self._before = {number: signal.signal(number, self._receive) for number in numbers}
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)
