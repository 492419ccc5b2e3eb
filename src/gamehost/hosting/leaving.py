"""How a person's leaving, or a signal to end, reaches whoever opened their game."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


class Leave(BaseException):
    """The person has quit, or their input has ended. It is no error, so no guard stops it."""


def leave_if_asked(text: str) -> None:
    if text.lower() in ("quit", "exit", "q"):
        raise Leave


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
