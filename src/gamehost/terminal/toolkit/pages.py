"""Showing something to read in place of the table."""

import re
from itertools import pairwise

from rich.console import Console, ConsoleOptions, RenderResult
from rich.padding import Padding
from rich.text import Text

from gamehost.core.text import printable
from gamehost.terminal.toolkit.canvas import Row, rows_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keyboard import PASTE
from gamehost.widgets import Page
from gamehost.widgets.layout import ACCENT

_USUAL_WIDTH = 78
_ITEM = re.compile(r"\d+\.|[-*]|\w+:")
_LEAD = re.compile(r" *(\d+\. |[-*] |\S{1,10}  +)?")  # what a wrapped line hangs under


class Prose:
    """Hard-wrapped text. Where it is too wide for the page, its paragraphs are wrapped afresh."""

    def __init__(self, text: str) -> None:
        self.lines = printable(text.expandtabs(), keep="\n").splitlines()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = self.lines
        if max(map(len, lines), default=0) > options.max_width:
            lines = unwrapped(lines)
        for line, is_heading in with_headings(lines):
            lead = _LEAD.match(line)
            assert lead
            body = Text(line[lead.end() :], ACCENT if is_heading else "")
            margin = lead[0]
            if lead.end() > options.max_width // 3 and len(line) > options.max_width:
                margin = margin.strip() + " "
            rows = body.wrap(console, max(options.max_width - len(margin), 1))
            for number, row in enumerate(rows):
                yield Text.assemble(" " * len(margin) if number else margin, row)


def with_headings(lines: list[str]) -> list[tuple[str, bool]]:
    """Each line, and whether it is the heading of indented ones."""
    return [
        (line, not line.startswith(" ") and following.startswith(" "))
        for line, following in pairwise([*lines, ""])
    ]


def unwrapped(lines: list[str]) -> list[str]:
    """A line runs on if the next one's first word had no room on it, and neither is a table's."""
    joined = lines[:1]
    for before, line in pairwise(lines):
        first_word = "".join(line.split()[:1])
        is_full = len(before) + len(first_word) >= _USUAL_WIDTH
        is_prose = "  " not in before.strip() + line.strip()
        if first_word and is_full and is_prose and not _ITEM.fullmatch(first_word):
            joined[-1] += f" {line.strip()}"
        else:
            joined.append(line)
    return joined


def read_page(display: Display, page: Page, from_end: bool = False) -> None:
    """Arrows scroll, and any other key goes back. A key that opens the typed line does that too."""
    reader = _Reader(page, from_end)
    while True:
        key = display.ask(reader.frame) or ""
        if key.startswith(PASTE):
            continue
        screenful = max(reader.height - 1, 1)
        steps = {"up": -1, "down": 1, "pageup": -screenful, "pagedown": screenful}
        steps |= {"home": -reader.last_top, "end": reader.last_top}
        if reader.top < reader.last_top:
            steps["space"] = screenful
        if key in (":", '"'):
            display.keyboard.put_back(key)
        if key not in steps:
            return
        reader.top += steps[key]


class _Reader:
    def __init__(self, page: Page, from_end: bool) -> None:
        self.frame = Frame(page.title, self._rows, keys=[("Enter", "go on")], subject=page)
        self.top = 1 << 62 if from_end else 0
        self.last_top = 0
        self.height = 1
        self._body = Padding(page.body, (1, 0, 0, 1))
        self._by_width: dict[int, list[Row]] = {}

    def _rows(self, width: int, height: int) -> list[Row]:
        if width not in self._by_width:
            self._by_width[width] = rows_of(self._body, width)
        rows = self._by_width[width]
        self.height, self.last_top = height, max(len(rows) - height, 0)
        self.top = min(max(self.top, 0), self.last_top)
        below = self.last_top - self.top
        more = f"▼ {below} more lines: ↓ or Space" if below else "▲ ↑ goes back up"
        self.frame.message = Text(more if self.last_top else "", ACCENT)
        return rows[self.top : self.top + height]
