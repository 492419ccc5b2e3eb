"""A conversation in lines."""

import errno
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from io import BufferedReader, TextIOWrapper
from json import detect_encoding
from select import select
from typing import BinaryIO, TextIO, cast

from gamehost.core.errors import IllegalMove
from gamehost.core.limits import MAX_MOVE_CHARS
from gamehost.core.text import printable
from gamehost.hosting.leaving import Leave
from gamehost.terminal.model.phrases import talk_in
from gamehost.terminal.model.seat_feed import SeatFeed

_LONGEST_LINE = 4 * MAX_MOVE_CHARS
_LOOK_SECONDS = 0.2
_MOST_AHEAD = 1000  # lines


def is_dumb(term: str) -> bool:
    """Whether a terminal of that name can show only plain lines."""
    return term.lower() in ("dumb", "unknown")


class Dialogue(ABC):
    """Lines out and lines in. When either stream ends, so does the conversation."""

    def __init__(self, is_live: bool, can_break_off: bool) -> None:
        self.is_live = is_live  # whether a person is typing
        self.was_early = False  # whether the last answer was typed before its question came up
        self._can_break_off = can_break_off  # a wait for a line
        self._ahead = deque[str]()

    @abstractmethod
    def _write(self, text: str) -> None: ...

    @abstractmethod
    def _read_line(self, until: Callable[[], bool] | None) -> str | None:
        """With its newline, so empty only at the end of input. None if `until` comes true."""

    @abstractmethod
    def _has_line(self) -> bool:
        """Whether `_read_line` would return at once."""

    def mark_early(self) -> None:
        """A choice is about to appear, and no line that a person has typed was meant for it."""
        try:
            while self._can_break_off and len(self._ahead) < _MOST_AHEAD and self._has_line():
                self._ahead.append(self._read_line(None) or "")
        except OSError:
            self._ahead.append("")  # the end of input

    def say(self, text: str, end: str = "\n") -> None:
        try:
            self._write(printable(text, keep="\n") + end)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # lost, not unwanted
                raise
            raise Leave from None

    def ask(self, prompt: str, until: Callable[[], bool] | None = None) -> str:
        """Where a wait can be broken, `until` does that with an empty answer."""
        self.say(prompt, end=" " if self.is_live else "\n")
        self.was_early = bool(self._ahead)
        text = self._ahead.popleft() if self._ahead else None
        try:
            if text is None:
                text = self._read_line(until if self._can_break_off else None)
            else:
                self.say(text.strip())
        except OSError:
            raise Leave from None
        except KeyboardInterrupt:
            self._end_prompt()
            raise
        if not text:
            self._end_prompt()
            if text is None:
                return ""
            raise Leave
        return text.strip().removeprefix(":")

    def talk_meanwhile(self, send: Callable[[str], None], until: Callable[[], bool]) -> None:
        """Send table talk that is typed out of turn. Any other line keeps for the next question."""
        while self._can_break_off and not self._ahead and not until():
            text = self._read_line(until)
            if talk := talk_in((text or "").strip(), ()):
                try:
                    send(talk)
                except IllegalMove as refusal:
                    self.say(str(refusal))
            elif text not in (None, "\n"):
                self._ahead.append(text or "")

    def ring(self) -> None:
        if self.is_live:
            with suppress(OSError):
                self._write("\a")

    def tell(self, feed: SeatFeed) -> None:
        if lines := feed.take_lines():
            self.say("\n".join(lines))

    def _end_prompt(self) -> None:
        if self.is_live:
            with suppress(Leave):
                self.say("")


class StreamDialogue(Dialogue):
    """With no `encoding`, `stdin` must be able to `peek`."""

    def __init__(
        self, stdin: BinaryIO, stdout: TextIO, is_live: bool, encoding: str | None = None
    ) -> None:
        super().__init__(is_live, can_break_off=is_live and sys.platform != "win32")
        self._stdin = stdin
        self._stdout = stdout
        self._encoding = encoding

    @cached_property
    def _lines(self) -> TextIO:
        """Made only when a line is wanted, since the first bytes may be long in coming."""
        encoding = self._encoding or detect_encoding(cast(BufferedReader, self._stdin).peek())
        return TextIOWrapper(self._stdin, encoding, "replace")

    def _write(self, text: str) -> None:
        self._stdout.write(text)
        self._stdout.flush()

    def _has_line(self) -> bool:
        return bool(select([self._stdin], [], [], 0)[0])

    def _read_line(self, until: Callable[[], bool] | None) -> str | None:
        """A line that is too long is cut, still too long for a move, and never held whole."""
        while until and not select([self._stdin], [], [], _LOOK_SECONDS)[0]:
            if until():
                return None
        text = rest = self._lines.readline(_LONGEST_LINE)
        while rest and not rest.endswith("\n") and len(rest) == _LONGEST_LINE:
            rest = self._lines.readline(_LONGEST_LINE)
        return text
