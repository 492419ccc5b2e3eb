"""What the system says of a terminal.

On Windows each question goes to the stream's own handle. The standard handles will not do, since
descriptor 1 has been pointed at stderr, which may be a file.
"""

import os
import sys
from typing import TextIO

if sys.platform == "win32":
    from ctypes import byref, windll
    from ctypes.wintypes import DWORD, HANDLE
    from msvcrt import get_osfhandle
    from typing import Any

    _ESCAPES = 0x0001 | 0x0004  # processed output, and virtual terminal processing

    def is_terminal(stream: TextIO) -> bool:
        """NUL passes `isatty` too."""
        return bool(windll.kernel32.GetConsoleMode(_handle(stream), byref(DWORD())))

    def obeys_escapes(stream: TextIO) -> bool:
        """Turn them on, and try one: some consoles accept the mode, and then print them."""
        mode = DWORD()
        windll.kernel32.GetConsoleMode(_handle(stream), byref(mode))
        if not windll.kernel32.SetConsoleMode(_handle(stream), mode.value | _ESCAPES):
            return False
        print("\r\x1b[0m", end="", file=stream, flush=True)
        if printed := _buffer_info(stream).dwCursorPosition.X:
            print("\r" + " " * printed, end="\r", file=stream, flush=True)
        return not printed

    def size_of(stream: TextIO) -> tuple[int, int]:
        window = _buffer_info(stream).srWindow
        return window.Right - window.Left + 1, window.Bottom - window.Top + 1

    def _handle(stream: TextIO) -> HANDLE:
        return HANDLE(get_osfhandle(stream.fileno()))

    def _buffer_info(stream: TextIO) -> Any:
        from prompt_toolkit.win32_types import CONSOLE_SCREEN_BUFFER_INFO

        info = CONSOLE_SCREEN_BUFFER_INFO()
        windll.kernel32.GetConsoleScreenBufferInfo(_handle(stream), byref(info))
        return info

else:

    def is_terminal(stream: TextIO) -> bool:
        return stream.isatty()

    def obeys_escapes(stream: TextIO) -> bool:
        return True

    def size_of(stream: TextIO) -> tuple[int, int]:
        """Columns and rows, or zeros if the terminal does not say."""
        try:
            columns, rows = os.get_terminal_size(stream.fileno())
        except OSError:
            return 0, 0
        return columns, rows
