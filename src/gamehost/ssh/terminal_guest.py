"""A connection that has a terminal, as a frontend."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from typing import TextIO, cast

from gamehost.ssh.connection import Connection
from gamehost.ssh.place import Visit
from gamehost.ssh.raw_lines import LineInput, LineOutput
from gamehost.terminal.frontend import Frontend, PlainFrontend, ScreenFrontend
from gamehost.terminal.plain.dialogue import Dialogue
from gamehost.terminal.toolkit.display import GIVE_BACK, Display

_CTRL_C = b"\x03"


@contextmanager
def guest_frontend(connection: Connection, visit: Visit) -> Iterator[Frontend]:
    """Its settings last as long as the table, and are never the host's."""
    if (connection.term or "dumb").lower() in ("dumb", "unknown"):
        plain = PlainFrontend(_dialogue(connection, visit), _ignore)
        plain.settings = visit.place.settings
        yield plain
        return
    with _display(connection, visit) as display:
        screen = ScreenFrontend(display)
        screen.settings = visit.place.settings
        yield screen


def _dialogue(connection: Connection, visit: Visit) -> Dialogue:
    def receive(data: bytes) -> None:
        connection.keep(data)
        visit.end() if _CTRL_C in data else visit.wake()

    connection.listen(receive)
    lines = BufferedReader(LineInput(connection, visit))
    return Dialogue(lines, cast(TextIO, LineOutput(connection)), is_live=True, encoding="utf-8")


def _display(connection: Connection, visit: Visit) -> Display:
    def write(data: bytes) -> None:
        if visit.is_over and data != GIVE_BACK:  # keys may still be waiting, and must do nothing
            raise BrokenPipeError
        connection.write(data)

    def end() -> None:
        connection.stop_waiting()
        display.keyboard.close()

    display = Display(write, connection.size, connection.term)
    visit.on_end = end
    connection.on_resize = display.resize
    display.resize(*connection.size)  # it may have changed in between
    connection.listen(lambda data: display.receive(data) if data else display.keyboard.close())
    return display


def _ignore(warning: str) -> None:
    """Warnings are about the host's files."""
