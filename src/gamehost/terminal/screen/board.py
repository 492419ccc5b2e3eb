"""The body of a game's screen: the board, the log, and any list of moves."""

from functools import lru_cache, partial
from itertools import chain

from rich.padding import Padding
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text

from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.toolkit.canvas import Row, fitted, rows_of, text_of
from gamehost.terminal.toolkit.frame import WIDE, Body
from gamehost.widgets import Screen, chips
from gamehost.widgets.layout import ACCENT, FAINT

_LOG_ROWS_BELOW = 4
# A large window has a panel too: beside the board from this many columns, or else below it.
_THREE_COLUMNS, _WIDEST_PANEL = 116, 82
_BOARD_ROWS, _LEAST_PANEL_ROWS = 22, 10
_NEW, _MARGIN = Segment(" ▸", Style.parse(ACCENT)), Segment("  ")


class Board:
    """After `rows`, `shown` is how far the log has been shown and `is_cut` says if all fitted."""

    def __init__(
        self, feed: SeatFeed, attended: bool, picker: Body | None = None, panel: Body | None = None
    ) -> None:
        """Only for an `attended` table does the log wait to be read."""
        self.shown = 0
        self.is_cut = False
        self._feed = feed
        self._attended = attended
        self._picker = picker
        self._panel = panel

    def rows(self, width: int, height: int, covered: int = 0) -> list[Row]:
        """The log keeps clear of the last `covered` rows, over which a message will lie."""
        if width < WIDE:
            height = max(height - covered, 1)
            board = self._board(width, max(height - _LOG_ROWS_BELOW, height * 3 // 4))
            return board + self._log(width, height - len(board))
        log_width = usual_log_width(width)
        panel = self._panel
        columns: list[tuple[Body, int]]
        if panel and width >= _THREE_COLUMNS:
            log_width = min(width // 4, log_width)
            panel_width = min((width - log_width) * 2 // 5, _WIDEST_PANEL)
            columns = [(panel, panel_width), (self._board, width - log_width - panel_width)]
        elif panel and height >= _BOARD_ROWS + _LEAST_PANEL_ROWS:
            columns = [(partial(self._board_above, panel), width - log_width)]
        else:
            columns = [(self._board, width - log_width)]
        drawn = [
            *(fitted(draw(wide, height), wide, height) for draw, wide in columns),
            fitted(self._log(log_width, max(height - covered, 1)), log_width, height),
        ]
        return [list(chain(*parts)) for parts in zip(*drawn, strict=True)]

    def _board_above(self, panel: Body, width: int, height: int) -> list[Row]:
        board = fitted(self._board(width, _BOARD_ROWS), width, _BOARD_ROWS)
        return board + panel(width, height - _BOARD_ROWS)

    def _board(self, width: int, height: int) -> list[Row]:
        moves = self._picker(width, max(height // 3, 3)) if self._picker else []
        height = max(height - len(moves), 1)
        rows = self._feed.ask(lambda screen: board_rows(screen, width, height))
        self.is_cut = len(rows) > height
        if self.is_cut:
            rows = rows[: height - 1] + rows_of(Text(" V shows the rest", ACCENT), width)[:1]
        return rows + moves

    def _log(self, width: int, height: int) -> list[Row]:
        """The end of the log, or the oldest unread entries if they must be read and do not fit."""
        feed = self._feed
        log, read = feed.log, feed.read
        self.shown = len(log)
        rows: list[Row] = []
        first = len(log)
        while first and len(rows) < height:
            first -= 1
            rows = self._entry(first, width) + rows
        overflows = first > read or (first == read and len(rows) > height)
        if not (overflows and self._attended and feed.screen.must_read_log):
            return rows[max(len(rows) - height, 0) :]
        rows, self.shown = self._entry(read, width), read + 1
        while self.shown < len(log):
            entry = self._entry(self.shown, width)
            if len(rows) + len(entry) >= height:
                more = Text(f" ▼ {len(log) - self.shown} more: Enter", ACCENT)
                return rows + rows_of(more, width)
            rows, self.shown = rows + entry, self.shown + 1
        return rows

    def _entry(self, index: int, width: int) -> list[Row]:
        entry = self._feed.log[index]
        is_new = index >= min(self._feed.fresh, self._feed.read)
        return _entry_rows(entry.plain, entry.style, tuple(entry.spans), width, is_new)


@lru_cache(maxsize=256)  # the same entries are drawn again at every key
def _entry_rows(
    words: str, style: str | Style, spans: tuple[Span, ...], width: int, is_new: bool
) -> list[Row]:
    entry = chips(Text(words, style, spans=list(spans)), bare=True)
    rows = rows_of(entry, width - 2, style="" if is_new else FAINT)
    return [[_NEW if is_new and not n else _MARGIN, *row] for n, row in enumerate(rows)]


def usual_log_width(width: int) -> int:
    return min(max(width * 3 // 8 - 1, 28), 48)


def board_rows(screen: Screen, width: int, height: int) -> list[Row]:
    if screen.background:
        style = f"#ffffff on {screen.background}"
        rows = rows_of(screen.draw(width, height), width, height, style)
        return fitted(rows, width, max(height, len(rows)), style)
    rows = rows_of(Padding(screen.draw(width - 2, height), (0, 1)), width)
    while rows and not text_of(rows[-1:]):
        rows.pop()
    blank = fitted([], width, 1)
    return blank + rows + blank if len(rows) + 2 <= height else rows
