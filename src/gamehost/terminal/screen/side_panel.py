"""What a large window has room for: the game's first page, or else its rules."""

from rich.padding import Padding
from rich.text import Text

from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.screen.rules_page import rules_page
from gamehost.terminal.toolkit.canvas import Row, fitted, rows_of, text_of
from gamehost.widgets import Page
from gamehost.widgets.layout import ACCENT, FAINT


class SidePanel:
    """A page that stays up beside the board. It is laid out again only when it changes."""

    def __init__(self) -> None:
        self._rules: Page | None = None
        self._shown: tuple[Page, int] | None = None
        self._rows: list[Row] = []

    def rows(self, feed: SeatFeed, width: int, height: int) -> list[Row]:
        rows = feed.ask(lambda _: self._laid_out(feed, width))
        if len(rows) > height:
            rows = [row for row in rows if text_of([row])]
        if len(rows) > height:
            rows = rows[: height - 1] + rows_of(Text(" …", FAINT), width)
        return fitted(rows, width, height)

    def _laid_out(self, feed: SeatFeed, width: int) -> list[Row]:
        self._rules = self._rules or rules_page(feed.info.game, feed.info.options)
        pages = (key.action for key in feed.screen_keys() if isinstance(key.action, Page))
        page = next(pages, self._rules)
        if (page, width) != self._shown:
            heading = rows_of(Text(f" {page.title}", ACCENT), width)
            self._rows = heading + rows_of(Padding(page.body, (1, 1, 0, 1)), width)
            self._shown = page, width
        return self._rows
