"""A connection that has a terminal, as a frontend."""

from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import Farewell, Visit
from gamehost.ssh.connection import Connection
from gamehost.ssh.typed_dialogue import TypedDialogue
from gamehost.terminal.at_table import guest_settings, sit_as_guest
from gamehost.terminal.frontend import PlainFrontend, ScreenFrontend
from gamehost.terminal.toolkit.display import GIVE_BACK, Display, colour_depth


def stay_at_terminal(connection: Connection, table: SharedTable, visit: Visit) -> Farewell:
    settings = guest_settings(table, visit)
    if (connection.term or "dumb").lower() in ("dumb", "unknown"):
        dialogue = TypedDialogue(connection, visit)
        return sit_as_guest(PlainFrontend(dialogue, _ignore, settings), table, visit)
    with _display(connection, visit) as display:
        return sit_as_guest(ScreenFrontend(display, settings), table, visit)


def _display(connection: Connection, visit: Visit) -> Display:
    def write(data: bytes) -> None:
        if visit.is_over and data != GIVE_BACK:  # keys may still be waiting, and must do nothing
            raise BrokenPipeError
        connection.write(data)

    def receive(data: bytes) -> None:
        display.receive(data) if data else display.keyboard.close()

    depth = colour_depth(connection.term, connection.environment)
    display = Display(write, connection.size, connection.term, depth=depth)
    connection.listen(receive, display.resize)
    return display


def _ignore(warning: str) -> None:
    """Warnings are about the host's files."""
