"""Running a session over a pair of file descriptors."""

import os
from collections.abc import Iterator

from gamehost.core.files import is_reader_gone
from gamehost.protocol.lines import LineSplitter
from gamehost.server.session import Session

_CHUNK_BYTES = 1 << 16


def converse(session: Session, reading: int, writing: int) -> None:
    """Return once the session is over. A reader that has gone counts as the end of input."""
    for data in _answers(session, reading):
        try:
            while data:
                data = data[os.write(writing, data) :]
        except OSError as error:
            if is_reader_gone(error):
                break
            raise
    if session.exit_status is None:
        session.end_of_input()


def _answers(session: Session, reading: int) -> Iterator[bytes]:
    yield from session.open()
    splitter = LineSplitter()
    while session.exit_status is None:
        chunk = os.read(reading, _CHUNK_BYTES)
        for line in splitter.feed(chunk):
            yield session.receive(line)
            if session.exit_status is not None:
                return
        if not chunk:
            return
