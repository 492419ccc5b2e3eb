"""The whole terminal: frames out, keys in, and everything put back afterwards."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from time import monotonic
from typing import Self, TextIO

from prompt_toolkit.input import create_input
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.styles import DEFAULT_ATTRS, Attrs
from prompt_toolkit.styles.base import ANSI_COLOR_NAMES
from rich.color import Color
from rich.style import Style

from gamehost.terminal.signals import Leave, handling
from gamehost.terminal.toolkit.canvas import Row, encodable, terminal_encoding
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keyboard import SIGNAL, Keyboard

_SIZE_POLL_SECONDS = None if hasattr(signal, "SIGWINCH") else 0.5
# A terminal that knows these shows a frame all at once. Others ignore them.
_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"


class Display:
    """A context manager. The terminal is taken over only when the first frame is shown."""

    def __init__(self, stdin: TextIO, stdout: TextIO) -> None:
        self._keyboard = Keyboard(create_input(stdin))
        self.put_back = self._keyboard.put_back
        self._output = create_output(stdout)
        self._has_escapes = type(self._output).__name__ != "Win32Output"
        self._encoding = terminal_encoding(stdout)
        self._depth = self._output.get_default_color_depth()
        if os.environ.get("NO_COLOR"):
            self._depth = ColorDepth.MONOCHROME
        self._taken: ExitStack | None = None
        self._size = (0, 0)
        self._rows: list[Row] = []

    def show(self, frame: Frame) -> None:
        """Only the rows that changed are written."""
        self._take_over()
        output = self._output
        size = self._measure()
        rows = frame.rows(*size)
        if self._has_escapes:
            output.write_raw(_BEGIN_FRAME)
        if size != self._size:
            self._size, self._rows = size, []
            output.erase_screen()
        for number, row in enumerate(rows):
            if self._rows[number : number + 1] != [row]:
                self._paint(number, row)
        self._rows = rows
        if self._has_escapes:
            output.write_raw(_END_FRAME)
        self._flush()

    def ask(self, frame: Frame, timeout: float | None = None) -> str | None:
        """Show the frame until a key is pressed, and return it. None if the time runs out."""
        if not self.linger(frame, timeout):
            return None
        key = self._keyboard.take(0)
        if key == "c-c":
            raise KeyboardInterrupt
        if key == "c-d":
            raise Leave
        return key

    def linger(self, frame: Frame, seconds: float | None) -> bool:
        """Show the frame until a key is waiting, which stays unread. False if none came."""
        deadline = None if seconds is None else monotonic() + seconds
        while True:
            self.show(frame)
            left = None if deadline is None else max(deadline - monotonic(), 0)
            key = self._keyboard.peek(_SIZE_POLL_SECONDS if left is None else left)
            if key in (SIGNAL, "c-l", "c-z"):
                self._keyboard.take(0)
                self._size = (0, 0)
                if key == "c-z" and sys.platform != "win32":
                    self._give_back()
                    os.kill(0, signal.SIGTSTP)
            elif key is not None or deadline is not None:
                return key is not None

    def bell(self) -> None:
        self._output.bell()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._give_back()

    def _take_over(self) -> None:
        if self._taken is None:
            gc.freeze()  # or a full collection would walk every imported module, and delay a key
            self._taken = ExitStack()
            self._taken.enter_context(handling("SIGWINCH", lambda *_: None))
            self._taken.enter_context(self._keyboard.listening())
            self._taken.enter_context(self._alternate_screen())

    def _give_back(self) -> None:
        taken, self._taken = self._taken, None
        if taken:
            taken.close()

    @contextmanager
    def _alternate_screen(self) -> Iterator[None]:
        """It has no scrollback. It is wiped at the end, for terminals that lack one."""
        output = self._output
        try:
            output.enter_alternate_screen()
            output.hide_cursor()
            output.disable_autowrap()
            yield
        finally:
            with suppress(OSError):
                output.reset_attributes()
                output.erase_screen()
                output.cursor_goto(0, 0)
                output.enable_autowrap()
                output.quit_alternate_screen()
                output.show_cursor()
                output.flush()

    def _measure(self) -> tuple[int, int]:
        size = self._output.get_size()
        return size.columns, size.rows

    def _paint(self, number: int, row: Row) -> None:
        output = self._output
        first = int(self._has_escapes)  # prompt_toolkit passes the position on as it is
        output.cursor_goto(number + first, first)
        for text, style, _ in row:
            output.set_attributes(_attributes(style), self._depth)
            output.write(encodable(text, self._encoding))
        output.reset_attributes()

    def _flush(self) -> None:
        try:
            self._output.flush()
        except OSError:  # the terminal has been closed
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
