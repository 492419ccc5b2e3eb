"""A connection that has no terminal, as a client of the JSON-lines protocol for one seat."""

from collections import deque
from contextlib import suppress

from gamehost.hosting.leaving import Leave
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import Farewell, Visit
from gamehost.protocol.lines import LineSplitter
from gamehost.protocol.messages import HELLO_LINE
from gamehost.server.guest import GuestSession
from gamehost.ssh.connection import Connection


def stay_as_program(connection: Connection, table: SharedTable, visit: Visit) -> Farewell:
    session, splitter, lines = GuestSession(table, visit.who), LineSplitter(), deque[bytes]()
    is_input_over = False

    def receive(data: bytes) -> None:
        connection.keep(data)
        visit.wake()

    def can_read() -> bool:
        return bool(lines or is_input_over or connection.has_input()) and session.wants_a_line()

    connection.listen(receive)
    with suppress(Leave, BrokenPipeError):
        connection.write(HELLO_LINE)
        while session.exit_status is None:
            visit.wait(lambda: session.has_news() or can_read())
            if session.has_news():
                connection.write(session.news())
            elif lines:
                connection.write(session.receive(lines.popleft()))
            elif is_input_over:
                break
            else:
                is_input_over = not (data := connection.read())
                lines.extend(filter(None, splitter.feed(data)))
    return visit.farewell
