"""A terminal, wherever it is: frames out, and keys in."""

import codecs
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from io import StringIO
from time import monotonic
from typing import Self

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import DEFAULT_ATTRS, Attrs
from prompt_toolkit.styles.base import ANSI_COLOR_NAMES
from rich.color import Color
from rich.style import Style

from gamehost.hosting.leaving import Leave
from gamehost.terminal.toolkit.canvas import Row, encodable, text_of
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keyboard import Keyboard

# The alternate screen, no cursor, no wrapping, and marks around pasted text. That screen has no
# scrollback, and is wiped at the end for terminals that lack one.
TAKE_OVER = b"\x1b[?1049h\x1b[H\x1b[?25l\x1b[?7l\x1b[?2004h"
GIVE_BACK = b"\x1b[?2004l\x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?1049l\x1b[?25h"
# A terminal that knows these shows a frame all at once. Others ignore them.
_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
_TICK_SECONDS = 0.5
_MOST_COLUMNS, _MOST_ROWS = 500, 200
_NO_COLOURS = re.compile(r"vt\d+(-.*)?|.*-(m|mono)", re.IGNORECASE)  # as terminfo names them


def colour_depth(term: str | None, environment: Mapping[str, str]) -> ColorDepth | None:
    """None leaves it to the terminal's name."""
    is_bare = environment.get("NO_COLOR") or _NO_COLOURS.fullmatch(term or "")
    return ColorDepth.MONOCHROME if is_bare else None


class Display:
    """A terminal that is handed its streams. As a context manager, it is given back at the end.

    Its provider passes `write`, which raises `OSError` once the terminal has gone, and calls
    `receive`, `resize` and `keyboard.close` from any thread. The rest is for the screen's thread.
    """

    is_scripted = False  # True: its keys were all written beforehand, and each one counts

    def __init__(
        self,
        write: Callable[[bytes], object],
        size: tuple[int, int] = (80, 24),
        term: str | None = None,
        encoding: str = "utf-8",
        depth: ColorDepth | None = None,
    ) -> None:
        self.keyboard = Keyboard()
        self._write = write
        self._encoding = encoding
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode
        self._painted = StringIO()
        self._output = Vt100_Output(self._painted, lambda: Size(0, 0), term, depth)
        self._depth = self._output.get_default_color_depth()
        self._is_taken = self._is_left_behind = False
        self._rows: list[Row] = []
        self._answered = 0  # keys; each gets a frame, if only an empty one
        self.resize(*size)

    def receive(self, data: bytes) -> None:
        self.keyboard.feed(self._decode(data))

    def resize(self, columns: int, rows: int) -> None:
        """A size of 0 is unknown. The whole frame is drawn again, whatever the size."""
        self._size = min(columns or 80, _MOST_COLUMNS), min(rows or 24, _MOST_ROWS)
        self._is_stale = True
        self.keyboard.wake()

    def show(self, frame: Frame) -> None:
        """Only the rows that changed are written. The first frame takes the terminal over."""
        if not self._is_taken:
            self._is_taken = True
            self._take_over()
        output = self._output
        is_stale, self._is_stale = self._is_stale, False
        before, self._rows = [] if is_stale else self._rows, frame.rows(*self._size)
        answered, self._answered = self._answered, self.keyboard.taken
        if before == self._rows and answered == self._answered:  # woken, with nothing to show
            return
        output.write_raw(_BEGIN_FRAME)
        if is_stale:
            output.erase_screen()
        for number, row in enumerate(self._rows):
            if before[number : number + 1] != [row]:
                output.cursor_goto(number + 1, 1)
                self._paint(row)
        output.write_raw(_END_FRAME)
        self._flush()

    def ask(
        self, frame: Frame, timeout: float | None = None, until: Callable[[], bool] = bool
    ) -> str | None:
        """As `linger`, but the key is read."""
        if self.linger(frame, timeout, until) is None:
            return None
        key = self.keyboard.take()
        if key == "c-c":
            raise KeyboardInterrupt
        if key == "c-d":
            raise Leave
        return key

    def linger(
        self, frame: Frame, seconds: float | None, until: Callable[[], bool] = bool
    ) -> str | None:
        """Show the frame until a key is waiting, and return it, unread.

        None if the time runs out, or `until` comes true. Whoever makes it so wakes the keyboard.
        """
        deadline = None if seconds is None else monotonic() + seconds
        self.keyboard.peek(0)  # a wake from before now needs no second drawing
        while not until():
            self.show(frame)
            waits = [] if deadline is None else [deadline - monotonic()]
            key = self.keyboard.peek(min(waits + [_TICK_SECONDS] * frame.is_ticking, default=None))
            if key in ("c-l", "c-z"):
                self._is_stale = True
                if self.keyboard.take() == "c-z":
                    self._suspend()
            elif key is not None or (deadline is not None and monotonic() >= deadline):
                return key
        return None

    def bell(self) -> None:
        self._send(b"\a")

    def leave_behind(self) -> None:
        """Have the last frame printed into the scrollback when the terminal is given back."""
        self._is_left_behind = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._is_taken:
            self._is_taken = False
            self._give_back()
            if self._is_left_behind:
                with suppress(Leave):
                    self._print_rows()

    def _print_rows(self) -> None:
        for row in self._rows[: len(text_of(self._rows).rstrip().splitlines())]:
            self._paint(row)
            self._output.write_raw("\r\n")
        self._flush()

    def _take_over(self) -> None:
        self._send(TAKE_OVER)

    def _give_back(self) -> None:
        with suppress(Leave):
            self._send(GIVE_BACK)

    def _suspend(self) -> None:
        """Ctrl-Z, which only the process's own terminal obeys."""

    def _paint(self, row: Row) -> None:
        output = self._output
        for text, style, _ in row:
            output.set_attributes(_attributes(style), self._depth)
            output.write(encodable(text, self._encoding))
        output.reset_attributes()

    def _flush(self) -> None:
        self._painted.seek(0)
        self._painted.truncate()
        self._output.flush()
        self._send(self._painted.getvalue().encode(self._encoding, "replace"))

    def _send(self, data: bytes) -> None:
        try:
            self._write(data)
        except OSError:
            raise Leave from None


@lru_cache(maxsize=1024)
def _attributes(style: Style | None) -> Attrs:
    if style is None:
        return DEFAULT_ATTRS
    return DEFAULT_ATTRS._replace(
        color=_colour(style.color) or ("808080" if style.dim else ""),
        bgcolor=_colour(style.bgcolor),
        bold=style.bold,
        italic=style.italic,
        underline=style.underline,
        reverse=style.reverse,
        strike=style.strike,
    )


def _colour(colour: Color | None) -> str:
    if colour is None or colour.is_default:
        return ""
    if colour.number is not None and colour.number < 16:  # the terminal's own palette
        return ANSI_COLOR_NAMES[1 + colour.number]
    return colour.get_truecolor().hex[1:]
