"""Ending a game tidily when a signal comes."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


class Terminated(KeyboardInterrupt):
    """A signal asks the program to end. Unlike SystemExit, no guard blames it on a plugin."""

    def __init__(self, number: int) -> None:
        self.exit_status = 128 + number


@contextmanager
def handling(name: str, handler: Callable[[int, object], None] | signal.Handlers) -> Iterator[None]:
    """Handle a signal, if this system has it and it is not being ignored."""
    number = getattr(signal, name, None)
    if number is None or signal.getsignal(number) == signal.SIG_IGN:
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


@contextmanager
def ending_on_signals() -> Iterator[None]:
    def end(number: int, frame: object) -> None:
        raise Terminated(number)

    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
            stack.enter_context(handling(name, end))
        yield
