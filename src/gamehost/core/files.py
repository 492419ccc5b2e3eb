"""Writing to a file whole, and keeping other processes out of it."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from gamehost.core.errors import UsageError

_PIECE_BYTES = 1 << 20
_LOCKED_BYTE = 1 << 30  # past any record, since on Windows others cannot read a locked byte


@contextmanager
def naming(path: object) -> Iterator[None]:
    """The system names the file that it cannot open, but not the one that fills the disk."""
    try:
        yield
    except OSError as error:
        if isinstance(path, str | Path):
            error.filename = str(path)
        raise


def write_all(file: IO[bytes], data: bytes) -> None:
    with naming(getattr(file, "name", None)):
        while data:  # after a short write, the next one raises the cause
            data = data[file.write(data) :]


def lock(file: IO[bytes]) -> bool:
    """False if another process has the lock. The system frees it however its holder ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(_LOCKED_BYTE)
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(0)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # a file system without locks
        pass
    return True


def replace_file(path: Path, data: bytes) -> None:
    """Whoever reads `path`, even after a crash, finds all of the old data or all of the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with naming(path):
            draft.write_bytes(data)
        try:
            draft.replace(path)
        except PermissionError:
            if sys.platform != "win32":
                raise
            path.write_bytes(data)  # Windows cannot rename over a file that anyone has open
    finally:
        with suppress(OSError):
            draft.unlink()


def is_reader_gone(error: OSError) -> bool:
    """Whether a write failed only because its pipe was closed."""
    closed = (errno.EINVAL,) if sys.platform == "win32" else ()
    return isinstance(error, ConnectionError) or error.errno in closed


def read_at_most(path: Path, limit: int, title: object) -> bytes | None:
    """None if the file is longer. An error calls it `title`."""
    try:
        if path.stat().st_size > limit:
            return None
        with path.open("rb") as file:
            # In pieces: a pipe has no size to ask for, and one read reserves all that it may get.
            pieces = iter(partial(file.read, _PIECE_BYTES), b"")
            data = b"".join(islice(pieces, limit // _PIECE_BYTES + 1))
    except OSError as error:
        raise UsageError(f"Cannot read {title}: {error.strerror}.") from None
    return data if len(data) <= limit else None
