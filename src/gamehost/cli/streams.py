"""The standard streams, kept out of reach of plugins that print or read."""

import atexit
import errno
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from io import TextIOWrapper
from typing import TextIO

from gamehost.core.descriptors import point_at_nothing, take_stdin, take_stdout
from gamehost.core.jsonline import json_line
from gamehost.core.text import printable

_claims = ExitStack()  # undoes what one command has claimed
atexit.register(_claims.close)


@contextmanager
def standard_streams(streams: Sequence[TextIO]) -> Iterator[None]:
    """Make these files stdin, stdout and stderr for one command, and then put the old ones back."""
    before = sys.stdin, sys.stdout, sys.stderr
    with _claims:
        for descriptor, stream in enumerate(streams):
            _claims.callback(os.close, saved := os.dup(descriptor))
            _claims.callback(os.dup2, saved, descriptor)
            os.dup2(stream.fileno(), descriptor)
        sys.stdin, sys.stdout, sys.stderr = streams
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = before
            claim_stdout.cache_clear()
            _Output.failure = None


def open_missing_streams() -> None:
    """Give a closed standard stream the null device, or the next file opened would become it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    if sys.stderr is None:
        sys.stderr = open(2, "w", closefd=False)  # noqa: SIM115


class _Output(TextIOWrapper):
    """Remembers a failure to write, whoever then catches it."""

    failure: OSError | None = None
    is_terminal = False  # as it was at first: one that has hung up no longer says so

    def write(self, text: str, /) -> int:
        with self._watching():
            return super().write(text)

    def flush(self) -> None:
        with self._watching():
            super().flush()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self.is_terminal and error.errno == errno.EIO:  # its window was closed
                error = BrokenPipeError(errno.EPIPE, error.strerror)
            _Output.failure = _Output.failure or error
            raise error


@cache
def claim_stdout() -> TextIO:
    """The real stdout. From now on whatever else prints, even from C, reaches stderr instead.

    Call it before loading any plugin. Characters that the terminal lacks are replaced.
    """
    encoding = sys.stdout.encoding if sys.stdout else None
    binary = os.fdopen(take_stdout(), "wb")
    stream = _Output(binary, encoding, errors="replace", line_buffering=True)
    stream.is_terminal = stream.isatty()
    _claims.callback(_close_quietly, stream)
    return stream


def output_failure() -> OSError | None:
    """Why some of the output could not be written, once the command is over."""
    if claim_stdout.cache_info().currsize:
        with suppress(OSError):
            claim_stdout().flush()
    elif sys.stdout:  # only typer has written, and Python would try its unwritten help again
        try:
            sys.stdout.flush()
        except OSError as error:
            _Output.failure = error
            point_at_nothing(1)
    return _Output.failure


def _close_quietly(stream: TextIO) -> None:
    """Left to Python 3.13, text for a reader that has gone would be complained of at exit."""
    with suppress(OSError):
        stream.close()


def claim_stdin() -> int:
    """A descriptor for the real stdin. From now on whatever else reads finds it empty."""
    _claims.callback(os.close, private := take_stdin())
    return private


def show(text: str) -> None:
    """Write lines of text to stdout, with nothing in them that could steer a terminal."""
    claim_stdout().write(printable(text, keep="\n") + "\n")


def show_json(value: object) -> None:
    claim_stdout().write(json_line(value).decode())


def warn(text: str) -> None:
    """Tell the person, on stderr."""
    with suppress(OSError):
        print("gamehost: " + printable(text, keep="\n"), file=sys.stderr)


def pass_on_log(stderr: bytes) -> None:
    """Copy a bot's log to a terminal or file. A pipe that nobody read would stall the bot."""
    with suppress(OSError):
        if os.isatty(2) or stat.S_ISREG(os.fstat(2).st_mode):
            text = stderr.decode(errors="replace").replace("\r\n", "\n")
            os.write(2, printable(text, keep="\n\t").encode())


def warn_beside_logs(text: str) -> None:
    """For a command that passes on its bots' logs: a terminal has shown their last lines."""
    warn(text.partition("\nThe last of its stderr:")[0] if os.isatty(2) else text)
