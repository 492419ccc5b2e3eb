"""A browser as a display: the fields of a frame go out, and taps and keys come in."""

from collections.abc import Callable, Collection
from typing import Self

from rich.text import Text

from gamehost.core.text import printable
from gamehost.hosting.shared_link import SharedLink
from gamehost.terminal.html.board import BoardPicture, board_html
from gamehost.terminal.html.pages import page_html
from gamehost.terminal.html.text import text_html
from gamehost.terminal.model.phrases import talk_opening
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.screen.board import board_rows
from gamehost.terminal.screen.seat_screen import TableParts
from gamehost.terminal.toolkit.canvas import Row, text_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keyboard import BUTTON, LINE, TAP
from gamehost.web.controls import Fields, legend_controls, table_controls
from gamehost.web.narrator import Narrator
from gamehost.widgets import Page

_MOST_LOG_ENTRIES = 300


class Touch(str):
    """A tap, a button or a typed move, which counts only in the position that it was made in."""

    position: int

    def at(self, position: int) -> Self:
        self.position = position
        return self


class BrowserDisplay(Display):
    """`send` is given the fields that have changed, and raises `Leave` once the page has gone."""

    def __init__(
        self,
        send: Callable[[Fields], None],
        size: tuple[int, int],
        extras: Callable[[], Fields],
        link: Callable[[], SharedLink | None],
    ) -> None:
        super().__init__(lambda data: None, size)
        self._send_fields = send
        self._extras = extras
        self._link = link
        self._narrator: Narrator | None = None
        self._sent: Fields = {}
        self._identity: tuple[object, ...] = ()
        self._position = 0
        self._taps: Collection[str] = ()
        self._tall: Collection[tuple[int, str]] = ()
        self._feed: SeatFeed | None = None
        self._logged = 0

    def receive_input(self, kind: str, text: str, position: int) -> None:
        """Keys are typed ahead as at a terminal, and talk is good in any position."""
        if kind == "key":
            self.keyboard.press(text)
        elif kind == "talk":
            self.keyboard.press(f"{LINE}{self._sent.get('talk') or talk_opening(())}{text}")
        else:
            prefix = {"tap": TAP, "line": LINE, "button": BUTTON}[kind]
            self.keyboard.press(Touch(prefix + text).at(position))

    def show(self, frame: Frame) -> None:
        subject = frame.subject
        status = printable(frame.status() if callable(frame.status) else frame.status)
        once: Fields = {}  # these add to what the page has
        if isinstance(subject, Page):
            self._move_to(subject)
            fields: Fields = {
                "page": [printable(subject.title), page_html(subject.body, self._size[0])]
            }
        else:
            fields = {"page": None, "title": printable(frame.title), "status": status}
            if isinstance(subject, TableParts):
                fields |= self._table(subject, bool(frame.keys))
                once = self._news(subject)
            else:
                rows = frame.body(*self._size)
                fields |= self._picture(frame, rows)
                if fields["board"] != self._sent.get("board"):
                    once = {"spoken": [status, text_of(rows)]}
        fields |= self._extras() | {"position": self._position, "answered": self.keyboard.taken}
        changed = {name: new for name, new in fields.items() if self._sent.get(name, ...) != new}
        self._sent |= changed
        if changed or once:
            self._send_fields(changed | once)

    def linger(
        self, frame: Frame, seconds: float | None, until: Callable[[], bool] = bool
    ) -> str | None:
        while isinstance(key := super().linger(frame, seconds, until), Touch):
            if self._is_in_time(key):
                break
            self.keyboard.take()
        return key

    def ask(
        self, frame: Frame, timeout: float | None = None, until: Callable[[], bool] = bool
    ) -> str | None:
        key = super().ask(frame, timeout, until)
        return (
            key.removeprefix(BUTTON) if key and not isinstance(frame.subject, TableParts) else key
        )

    def bell(self) -> None:
        self._send_fields({"bell": True})

    def _is_in_time(self, touch: Touch) -> bool:
        """A screen is never given a tap's name that it did not offer."""
        name = touch.removeprefix(TAP)
        _, least, _, most = self._sent.get("slider") or ("", 1, 0, 0)
        is_on_slider = name.isascii() and name.isdecimal() and least <= int(name) <= most
        is_offered = name == touch or name in self._taps or is_on_slider
        return touch.position == self._position and is_offered

    def _move_to(self, *identity: object) -> None:
        """Choosing cards leaves the position as it is, so that quick taps all count."""
        if [*map(id, identity)] != [*map(id, self._identity)]:
            self._identity, self._taps = identity, ()
            self._position += 1

    def _table(self, parts: TableParts, has_keys: bool) -> Fields:
        feed = parts.feed
        self._move_to(feed, feed.last_event, feed.screen.view, parts.move)
        parts.board.shown = len(feed.log)  # the page's log scrolls, and never waits to be read
        width, height = self._size
        width += 0 if feed.screen.background else 2  # for the margins that such a board is given
        rows = feed.ask(lambda screen: board_rows(screen, width, height))
        picture = BoardPicture(rows, self._tall)
        if parts.notes:  # the coach has marked a move, and a tap would only spoil that
            picture.taps.clear()
        controls = table_controls(parts, picture, has_keys)
        self._taps, self._tall = picture.taps, picture.tall
        typed = [Text(f"{parts.typed}▏")] if parts.typed else []
        return controls | {
            "board": "".join(picture.html()),
            "message": text_html(
                Text("\n").join(filter(None, [*parts.notes, parts.message, *typed]))
            ),
            "is_turn": parts.move is not None,
            "talk": talk_opening(feed.screen.legal) if parts.can_talk else "",
        }

    def _picture(self, frame: Frame, rows: list[Row]) -> Fields:
        self._move_to(None)
        legend = [*frame.keys, *frame.common_keys]
        return legend_controls(legend) | {
            "board": "".join(board_html(rows)),
            "message": text_html(frame.message),
            "is_turn": False,
            "talk": talk_opening(()) * ('"' in dict(legend)),
        }

    def _news(self, parts: TableParts) -> Fields:
        feed, news = parts.feed, Fields()
        is_whole, self._feed = feed is not self._feed, feed
        if (entries := feed.log[0 if is_whole else self._logged :]) or is_whole:
            self._logged = len(feed.log)
            news["log"] = {
                "is_whole": is_whole,
                "entries": [text_html(entry) for entry in entries[-_MOST_LOG_ENTRIES:]],
                "fresh": max(len(feed.log) - feed.fresh, 1),
            }
        if (link := self._link()) and not (self._narrator and self._narrator.link is link):
            self._narrator = Narrator(link)
        if self._narrator and (lines := self._narrator.news(parts)):
            news["spoken"] = [printable(line) for line in lines]
        return news
