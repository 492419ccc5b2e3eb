"""Showing something to read in place of the table."""

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from gamehost.core.text import printable
from gamehost.terminal.canvas import Row, rows_of
from gamehost.terminal.display import Display
from gamehost.terminal.frame import Frame
from gamehost.widgets import Page
from gamehost.widgets.layout import ACCENT


def prose(text: str) -> Group:
    """Lines that keep their indent when wrapped. One that heads an indented part stands out."""
    lines = printable(text.expandtabs(), keep="\n").splitlines()
    parts = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        indent = len(line) - len(line.lstrip())
        is_heading = not indent and following.startswith(" ")
        parts.append(Padding(Text(line.strip(), ACCENT if is_heading else ""), (0, 0, 0, indent)))
    return Group(*parts)


def read_page(display: Display, page: Page, from_end: bool = False) -> None:
    """Arrows scroll, and any other key goes back."""
    reader = _Reader(page, from_end)
    while True:
        key = display.ask(reader.frame)
        screenful = max(reader.height - 1, 1)
        steps = {"up": -1, "down": 1, "pageup": -screenful, "pagedown": screenful}
        steps |= {"home": -reader.last_top, "end": reader.last_top}
        if reader.top < reader.last_top:
            steps["space"] = screenful
        if key not in steps:
            return
        reader.top += steps[key]


class _Reader:
    def __init__(self, page: Page, from_end: bool) -> None:
        self.frame = Frame(page.title, self._rows, keys=[("Enter", "go on")])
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
