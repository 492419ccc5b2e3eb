"""Giving `play` and `replay` the terminal, and taking it back however they end."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from tempfile import TemporaryFile
from typing import IO, TextIO

from gamehost.hosting.leaving import Leave, Terminated, ending_on_signals
from gamehost.terminal.frontend import Frontend, PlainFrontend, ScreenFrontend
from gamehost.terminal.local.console import is_terminal, obeys_escapes
from gamehost.terminal.plain.dialogue import StreamDialogue, is_dumb

Warn = Callable[[str], None]
_KEPT_BYTES = 4096


def run_in_terminal(
    work: Callable[[Frontend], None],
    plain: bool,
    claim_stdin: Callable[[], int],
    stdout: TextIO,
    warn: Warn,
) -> int:
    """The exit status. Leaving, by `quit` or by closing a stream, is no failure."""
    try:
        with ending_on_signals(), _frontend(_stdin(claim_stdin), stdout, plain, warn) as frontend:
            work(frontend)
    except Leave:
        pass
    except Terminated as ending:
        return ending.exit_status
    finally:
        try:
            stdout.flush()
        except OSError:  # what is left must go somewhere, or Python complains as it exits
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())
    return 0


def _stdin(claim: Callable[[], int]) -> TextIO:
    if sys.stdin is None:
        return open(os.devnull)  # noqa: PTH123
    if sys.platform == "win32" and is_terminal(sys.stdin):  # the console is read through this alone
        return sys.stdin
    return open(claim(), encoding=sys.stdin.encoding, errors="replace", closefd=False)


@contextmanager
def _frontend(stdin: TextIO, stdout: TextIO, plain: bool, warn: Warn) -> Iterator[Frontend]:
    is_live = is_terminal(stdin)
    dialogue = StreamDialogue(stdin.buffer, stdout, is_live, stdin.encoding if is_live else None)
    plain |= is_dumb(os.environ.get("TERM", ""))
    if plain or not (is_live and is_terminal(stdout) and obeys_escapes(stdout)):
        yield PlainFrontend(dialogue, warn)
        return
    from gamehost.terminal.local.display import LocalDisplay  # slow, and plain mode does without

    frontend = ScreenFrontend(LocalDisplay(stdin, stdout))
    printed: list[str] = []
    try:
        with _holding_stderr(printed.append), frontend.display:
            yield frontend
    finally:
        for text in [
            *(f"A plugin printed:\n{text}" for text in printed if text),
            *frontend.warnings,
        ]:
            warn(text)
        for text in frontend.said:
            dialogue.say(text)


@contextmanager
def _holding_stderr(release: Callable[[str], None]) -> Iterator[None]:
    """Keep what plugins print off the screen, and hand over the end of it afterwards."""
    if not os.isatty(2):
        yield
        return
    with _scratch_file() as held, ExitStack() as stack:
        stack.callback(lambda: release(_end_of(held)))
        if sys.platform != "win32":  # there, the console is found through these descriptors
            for descriptor in (1, 2):
                saved = os.dup(descriptor)
                stack.callback(os.close, saved)
                stack.callback(os.dup2, saved, descriptor)
                os.dup2(held.fileno(), descriptor)
        stack.callback(sys.stderr.flush)
        text = stack.enter_context(open(held.fileno(), "w", 1, "utf-8", "replace", closefd=False))
        with redirect_stdout(text), redirect_stderr(text):
            yield


def _scratch_file() -> IO[bytes]:
    try:
        return TemporaryFile(buffering=0)
    except OSError:
        return open(os.devnull, "r+b", buffering=0)  # noqa: PTH123


def _end_of(file: IO[bytes]) -> str:
    file.seek(max(file.seek(0, os.SEEK_END) - _KEPT_BYTES, 0))
    return file.read(_KEPT_BYTES).decode(errors="replace").strip()
