"""A conversation in lines, on streams that are handed to it."""

import errno
from contextlib import suppress
from functools import cached_property
from io import BufferedReader, TextIOWrapper
from json import detect_encoding
from typing import BinaryIO, TextIO, cast

from gamehost.core.limits import MAX_MOVE_CHARS
from gamehost.core.text import printable
from gamehost.hosting.leaving import Leave
from gamehost.terminal.model.seat_feed import SeatFeed

_LONGEST_LINE = 4 * MAX_MOVE_CHARS


class Dialogue:
    """Lines out and lines in. When either stream ends, so does the conversation."""

    def __init__(
        self, stdin: BinaryIO, stdout: TextIO, is_live: bool, encoding: str | None = None
    ) -> None:
        """`is_live`: a person is typing. With no `encoding`, `stdin` must be able to `peek`."""
        self.is_live = is_live
        self._stdin = stdin
        self._stdout = stdout
        self._encoding = encoding

    @cached_property
    def _lines(self) -> TextIO:
        """Made only when a line is wanted, since the first bytes may be long in coming."""
        encoding = self._encoding or detect_encoding(cast(BufferedReader, self._stdin).peek())
        return TextIOWrapper(self._stdin, encoding, "replace")

    def say(self, text: str, end: str = "\n") -> None:
        try:
            self._stdout.write(printable(text, keep="\n") + end)
            self._stdout.flush()
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # lost, not unwanted
                raise
            raise Leave from None

    def ask(self, prompt: str) -> str:
        """A line that is too long is cut, still too long for a move, and never held whole."""
        self.say(prompt, end=" " if self.is_live else "\n")
        try:
            text = rest = self._lines.readline(_LONGEST_LINE)
            while rest and not rest.endswith("\n") and len(rest) == _LONGEST_LINE:
                rest = self._lines.readline(_LONGEST_LINE)
        except OSError:
            raise Leave from None
        except KeyboardInterrupt:
            self._end_prompt()
            raise
        if not text:
            self._end_prompt()
            raise Leave
        return text.strip().removeprefix(":")

    def tell(self, feed: SeatFeed) -> None:
        """Say all that this seat has not heard yet."""
        feed.catch_up()
        if entries := feed.log[feed.read :]:
            self.say("\n".join(entry.plain for entry in entries))
        feed.log.clear()
        feed.mark_read()

    def describe(self, feed: SeatFeed) -> None:
        self.tell(feed)
        summary = feed.ask(lambda screen: str(screen.summary()))
        self.tell(feed)  # a screen that failed just now says so
        self.say(summary)

    def _end_prompt(self) -> None:
        if self.is_live:
            with suppress(Leave):
                self.say("")
