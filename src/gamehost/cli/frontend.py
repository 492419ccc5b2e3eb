"""Giving `play` and `replay` the terminal, and taking it back however they end."""

import codecs
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader, FileIO, TextIOWrapper
from typing import TextIO

from gamehost.cli.streams import claim_stdin, claim_stdout, warn
from gamehost.terminal.frontend import Frontend, open_frontend
from gamehost.terminal.signals import Leave, Terminated, ending_on_signals


def run_in_terminal(work: Callable[[Frontend], None], plain: bool) -> int:
    """The exit status. Leaving, by `quit` or by closing a stream, is no failure."""
    stdout = claim_stdout()
    try:
        stdin = _stdin()
        with ending_on_signals(), open_frontend(stdin, stdout, plain, warn) as frontend:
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


def _stdin() -> TextIO:
    """Piped moves may come from a file saved as UTF-16, or with a byte-order mark."""
    if sys.stdin is None:
        return open(os.devnull)  # noqa: PTH123
    if sys.stdin.isatty() and sys.platform == "win32":  # the console is read through this alone
        return sys.stdin
    encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig"
    raw = BufferedReader(FileIO(claim_stdin(), closefd=False))
    return _Sniffing(raw, encoding, "replace")


class _Sniffing(TextIOWrapper):
    """It looks at the first bytes only when a line is wanted, since they may be long in coming."""

    _is_sniffed = False

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        if not (self._is_sniffed or self.isatty()):
            self._is_sniffed = True
            assert isinstance(self.buffer, BufferedReader)
            if self.buffer.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                self.reconfigure(encoding="utf-16", errors="replace")
        return super().readline(size)
