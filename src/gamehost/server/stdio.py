"""Running a session over a pair of file descriptors."""

import errno
import os

from gamehost.protocol.lines import LineSplitter
from gamehost.server.session import Session

_CHUNK_BYTES = 1 << 16


def converse(session: Session, reading: int, writing: int) -> None:
    """Return once the session is over. A reader that has gone counts as the end of input."""
    splitter = LineSplitter()
    connected = all(_write(writing, data) for data in session.open())
    while session.exit_status is None and connected:
        chunk = os.read(reading, _CHUNK_BYTES)
        for line in splitter.feed(chunk):
            connected = _write(writing, session.receive(line))
            if session.exit_status is not None or not connected:
                break
        connected = connected and bool(chunk)
    if session.exit_status is None:
        session.end_of_input()


def _write(descriptor: int, data: bytes) -> bool:
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        if isinstance(error, ConnectionError) or error.errno == errno.EINVAL:
            return False
        raise
    return True
