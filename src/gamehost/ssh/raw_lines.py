"""Lines to and from a guest's terminal in plain mode."""

import codecs
from io import RawIOBase, TextIOBase
from typing import Any

from gamehost.core.limits import MAX_MOVE_CHARS
from gamehost.hosting.presence import Presence
from gamehost.hosting.visit import Visit
from gamehost.ssh.connection import Connection


class LineInput(RawIOBase):
    """`ssh` puts the guest's terminal in raw mode, so echoing and erasing are the host's work."""

    def __init__(self, connection: Connection, visit: Visit, presence: Presence) -> None:
        self._presence = presence
        self._connection = connection
        self._visit = visit
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._keys = ""
        self._last_key = ""
        self._typed = ""
        self._entered = b""
        self._is_ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (self._entered or self._is_ended):
            if self._keys:
                self._connection.write(self._edit().encode())
            elif self._has_news() and not self._connection.has_input():
                self._keys, self._last_key = "\n", ""
            elif not self._connection.has_input():
                self._visit.wait(lambda: self._connection.has_input() or self._has_news())
            else:
                data = self._connection.read()
                self._keys, self._is_ended = self._decode(data), not data
        size = min(len(buffer), len(self._entered))
        buffer[:size], self._entered = self._entered[:size], self._entered[size:]
        return size

    def _has_news(self) -> bool:
        """It ends an empty line, so that it is told at once and the prompt comes again."""
        link = self._presence.links.get(self._visit.who)
        return not self._typed and link is not None and link.peek() is not None

    def _edit(self) -> str:
        """Use keys up to the end of a line, and return their echo."""
        echo = []
        for key in self._keys:
            echo.append(self._press(key))
            self._last_key = key
            if self._entered or self._is_ended:
                break
        self._keys = self._keys[len(echo) :]
        return "".join(echo)

    def _press(self, key: str) -> str:
        if key == "\r" or (key == "\n" and self._last_key != "\r"):
            self._entered, self._typed = f"{self._typed}\n".encode(), ""
            return "\r\n"
        if key in "\x7f\b\x15":  # Backspace, in its two forms, and Ctrl-U
            erased = len(self._typed if key == "\x15" else self._typed[-1:])
            self._typed = self._typed[: len(self._typed) - erased]
            return "\b \b" * erased
        if key == "\x04" and not self._typed:
            self._is_ended = True
        elif key.isprintable() and len(self._typed) <= MAX_MOVE_CHARS:
            self._typed += key
            return key
        return ""


class LineOutput(TextIOBase):
    """A terminal in raw mode needs a carriage return with each new line."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def write(self, text: str, /) -> int:
        self._connection.write(text.replace("\n", "\r\n").encode())
        return len(text)
