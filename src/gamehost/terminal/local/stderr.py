"""Keeping what plugins print off the screen."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from tempfile import TemporaryFile
from typing import IO

_KEPT_BYTES = 4096


@contextmanager
def holding_stderr(release: Callable[[str], None]) -> Iterator[None]:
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
