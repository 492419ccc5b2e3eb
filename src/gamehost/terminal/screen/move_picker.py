"""The legal moves to pick from, for a screen with no keys of its own."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from gamehost.core.text import printable
from gamehost.terminal.toolkit.canvas import Row, rows_of
from gamehost.widgets import Key
from gamehost.widgets.layout import ACCENT, FAINT


class MovePicker:
    """A list of moves with a cursor."""

    def __init__(self, legal: Sequence[str], forms: Sequence[str]) -> None:
        self._legal = legal
        self._forms = forms
        self._widest = max(map(cell_len, legal))
        self._place = 0
        self._columns = 1

    def keys(self) -> list[Key]:
        return [
            Key("left right up down", "choose", self._move),
            Key("enter", "play it", lambda _: self._legal[self._place]),
            Key("0 1 2 3 4 5 6 7 8 9", "", self._jump),
        ]

    def rows(self, width: int, height: int) -> list[Row]:
        legal = self._legal
        cell = max(min(self._widest, width - 4), 1)
        columns = self._columns = max((width - 1) // (cell + 3), 1)
        page = columns * (height - 1)
        first = self._place // page * page
        title = f"Type {' or '.join(self._forms)}, or pick" if self._forms else "Your moves"
        count = f" ({self._place + 1} of {len(legal)})" if len(legal) > page else ""
        text = Text.assemble(" ", (printable(title), ACCENT), (count, FAINT), no_wrap=True)
        for place in range(first, min(first + page, len(legal))):
            move = set_cell_size(printable(legal[place]), cell)
            text.append(" " if place % columns else "\n ")
            text.append(*((f"▸{move} ", "reverse") if place == self._place else (f" {move} ", "")))
        return rows_of(text, width)

    def _move(self, key: str) -> None:
        stride = self._columns if self._columns < len(self._legal) else 1
        step = {"left": -1, "right": 1, "up": -stride, "down": stride}[key]
        self._place = (self._place + step) % len(self._legal)

    def _jump(self, digit: str) -> None:
        """To the next move that has this digit in it."""
        count = len(self._legal)
        places = ((self._place + step) % count for step in range(1, count + 1))
        self._place = next((p for p in places if digit in self._legal[p]), self._place)
