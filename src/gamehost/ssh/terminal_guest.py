"""A connection that has a terminal, as a frontend."""

import codecs
import re
from collections.abc import Callable
from os.path import commonprefix

from rich.cells import cell_len

from gamehost.core.text import printable
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import Farewell, Visit
from gamehost.ssh.connection import Connection
from gamehost.terminal.at_table import guest_settings, sit_as_guest
from gamehost.terminal.frontend import PlainFrontend, ScreenFrontend
from gamehost.terminal.plain.dialogue import Dialogue, is_dumb
from gamehost.terminal.toolkit.display import GIVE_BACK, Display, colour_depth
from gamehost.terminal.toolkit.keyboard import Keyboard
from gamehost.terminal.toolkit.typed_line import TypedLine

_CTRL_C = b"\x03"
_LINE_END = re.compile(r"\r\n?|\n")
_FED_AT_ONCE = 1000  # characters, since a keyboard drops keys when thousands are waiting


def stay_at_terminal(connection: Connection, table: SharedTable, visit: Visit) -> Farewell:
    settings = guest_settings(table, visit.who)
    if is_dumb(connection.term or "dumb"):
        dialogue = TypedDialogue(connection, visit)  # warnings are about the host's files
        return sit_as_guest(PlainFrontend(dialogue, lambda warning: None, settings), table, visit)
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


class TypedDialogue(Dialogue):
    """Plain mode on a terminal that `ssh` has made raw, so that echoing is the host's work.

    It edits as the full screen's typed line does, but moves the cursor by backspace alone.
    """

    def __init__(self, connection: Connection, visit: Visit) -> None:
        def receive(data: bytes) -> None:
            connection.keep(data)
            visit.end() if _CTRL_C in data else visit.wake()

        super().__init__(is_live=True, can_break_off=True)
        self._connection, self._visit = connection, visit
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._keyboard, self._line = Keyboard(), TypedLine()
        self._unfed = self._received = ""
        connection.listen(receive)

    def _write(self, text: str) -> None:
        self._connection.write(text.replace("\n", "\r\n").encode())

    def _has_line(self) -> bool:
        while "\r" not in self._unfed and self._connection.has_input():
            self._receive()
        return "\r" in self._unfed

    def _read_line(self, until: Callable[[], bool] | None) -> str | None:
        line, echo = self._line, ""
        line.open()
        while True:
            while self._keyboard.peek(0) is None:
                self._write(echo)
                echo = ""
                if not self._feed(until if until and not line.typed else bool):
                    return None
            key = self._keyboard.take()
            if key == "enter":
                self._write(f"{echo}\n")
                return f"{line.press(key) or ''}\n"
            if key == "c-d" and not line.typed:
                return ""
            if key != "escape":
                before = line.halves
                line.press(key)
                echo += _rewriting(before, line.halves)

    def _feed(self, until: Callable[[], bool]) -> bool:
        """Give the keyboard more. False if `until` comes true first."""
        if not self._unfed:
            self._visit.wait(lambda: self._connection.has_input() or until())
            if not self._connection.has_input():
                return False
            self._receive()
        end = self._unfed.find("\r", 0, _FED_AT_ONCE) + 1 or _FED_AT_ONCE  # for `_has_line`
        self._keyboard.feed(self._unfed[:end])
        self._unfed = self._unfed[end:]
        return True

    def _receive(self) -> None:
        """Every line then ends in one carriage return."""
        if not (data := self._connection.read()):
            raise BrokenPipeError
        text, was_at_end = self._decode(data), self._received.endswith("\r")
        self._unfed += _LINE_END.sub("\r", text.removeprefix("\n") if was_at_end else text)
        self._received = text


def _rewriting(before: tuple[str, str], after: tuple[str, str]) -> str:
    """What turns one line into another. Each is its text before the cursor, and after it."""
    (old, old_rest), (new, new_rest) = (map(printable, line) for line in (before, after))
    kept = len(commonprefix([old, new]))  # noqa: RUF071
    back = "\b" * cell_len(old[kept:])
    if old + old_rest == new + new_rest:  # only the cursor has moved
        return back + new[kept:]
    rest = new_rest + " " * (cell_len(old + old_rest) - cell_len(new + new_rest))
    return back + new[kept:] + rest + "\b" * cell_len(rest)
