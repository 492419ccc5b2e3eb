"""The steady frame of every screen: a title bar, a body, a line for messages, and the keys."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.padding import Padding
from rich.text import Text

from gamehost.core.text import printable
from gamehost.terminal.toolkit.canvas import Row, fitted, rows_of
from gamehost.terminal.toolkit.keys import Legend
from gamehost.widgets.layout import ACCENT, FAINT

WIDE = 72  # from this many columns, the log stands beside the board

Status = str | Callable[[], str]  # a function is asked whenever the frame is drawn
Body = Callable[[int, int], list[Row]]  # given the width and height, that many rows at most


@dataclass
class Frame:
    """All that is on the terminal at one moment, to be laid out at any size."""

    title: str
    body: Body
    status: Status = ""
    message: Text = field(default_factory=Text)
    keys: Legend = ()
    common_keys: Legend = ()
    is_ticking: bool = False  # whether the status changes with the clock
    subject: object = None  # what the body shows, for a browser, which lays it out in its own way

    def rows(self, width: int, height: int) -> list[Row]:
        bar_height = len(self._key_bar(width))
        room = max(height - bar_height - 2, 1)
        body = fitted(self.body(width, room), width, room)  # it may change the message and keys
        key_bar = fitted(self._key_bar(width), width, bar_height)
        # A long message covers the bottom of the body, so that nothing jumps.
        message = rows_of(Padding(self.message, (0, 0, 0, 1)), width)[:room]
        return [self._bar(width), *body[: room + 1 - len(message)], *message, *key_bar][:height]

    def _bar(self, width: int) -> Row:
        bar = Text.assemble((f" {printable(self.title)}  ", "bold"), no_wrap=True)
        status = f"{printable(self.status() if callable(self.status) else self.status)} "
        bar.append(" " * (width - bar.cell_len - cell_len(status)) + status)
        return rows_of(bar, width, style="#eeeeee on #303030")[0]

    def _key_bar(self, width: int) -> list[Row]:
        own = _flowed(self.keys, width, "")
        listed = list(self.common_keys)
        while len(common := _flowed(listed, width, FAINT)) > 1:
            del listed[-2]  # the last is the way out, and help lists the rest
        spare = (2 if width >= WIDE else 3) - len(own) - len(common)
        return [rows_of(line, width)[0] for line in [*own, *[Text()] * spare, *common]]


def _flowed(keys: Legend, width: int, style: str) -> list[Text]:
    """Lines of keys, none of which is split."""
    lines: list[Text] = []
    for label, does in keys:
        entry = Text.assemble(" ", (printable(label), ACCENT), " ", (printable(does), style))
        if lines and lines[-1].cell_len + 1 + entry.cell_len <= width:
            lines[-1].append(" ").append(entry)
        else:
            lines.append(entry)
    return lines
