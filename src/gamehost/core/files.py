"""Writing to a file whole, and keeping other processes out of it."""

import sys
from typing import IO

_LOCKED_BYTE = 1 << 30  # past any record, since on Windows others cannot read a locked byte


def write_all(file: IO[bytes], data: bytes) -> None:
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
