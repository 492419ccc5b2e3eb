"""Turning what rich can print into rows of styled text that are safe for any terminal."""

import locale
import os
import sys
from collections.abc import Iterable
from functools import cache
from typing import TextIO

from rich.cells import cell_len
from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style

from gamehost.core.text import printable
from gamehost.widgets.layout import CONSOLE

Row = list[Segment]

_LOOKALIKES = {
    "-": "─━–—",  # noqa: RUF001
    "|": "│┃",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛",
    "#": "╔╗╚╝║█▇",
    "=": "═▅▆",
    ".": "╌…▂",
    ":": "╎",
    "_": "▁",
    "~": "▃▄",
    "/": "╳",  # noqa: RUF001
    "o": "●",
    "*": "•★",
    "<": "←◂◀",
    ">": "→▸▶",
    "^": "↑▲",
    "v": "↓▼",
    '"': "“”",
    "c": "♣",
    "d": "♦",
    "h": "♥",
    "s": "♠",
}
_ASCII = {fancy: plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies} | {"·": "-"}


def rows_of(
    picture: RenderableType, width: int, height: int | None = None, style: str = ""
) -> list[Row]:
    """Rows exactly `width` wide. `height` is advice: there may be more rows, or fewer."""
    options = CONSOLE.options.update(width=max(width, 1), height=height)
    base = Style.parse(style) if style else None
    segments = Segment.apply_style(CONSOLE.render(picture, options), base)
    safe = (
        Segment(printable(segment.text, keep="\n"), segment.style)
        for segment in segments
        if not segment.control
    )
    return list(Segment.split_and_crop_lines(safe, width, base, include_new_lines=False))


def fitted(rows: list[Row], width: int, height: int, style: str = "") -> list[Row]:
    """`rows`, cut or filled to `height`."""
    blank = [Segment(" " * width, Style.parse(style) if style else None)]
    return rows[: max(height, 0)] + [blank] * (height - len(rows))


def text_of(rows: Iterable[Row]) -> str:
    return "\n".join("".join(segment.text for segment in row).rstrip() for row in rows)


def terminal_encoding(stream: TextIO) -> str:
    """In the C locale Python writes UTF-8, which is no sign that the terminal reads it."""
    if sys.platform == "win32" or "PYTHONIOENCODING" in os.environ:
        return stream.encoding
    if sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX"):
        return "ascii"
    return locale.getencoding()


def encodable(text: str, encoding: str) -> str:
    """`text` with a stand-in, just as wide, for each character that `encoding` lacks."""
    return text if text.isascii() else "".join(_stand_in(letter, encoding) for letter in text)


@cache
def _stand_in(letter: str, encoding: str) -> str:
    try:
        letter.encode(encoding)
    except UnicodeError:
        return _ASCII.get(letter) or "?" * cell_len(letter)
    return letter
