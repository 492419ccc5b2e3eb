"""A guest's visit by browser, between the network's thread and the visit's own."""

import asyncio
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, wait
from contextlib import suppress
from functools import cached_property

from websockets.exceptions import ConnectionClosed

from gamehost.core.jsonline import UNREADABLE
from gamehost.core.text import printable
from gamehost.hosting.leaving import Leave
from gamehost.hosting.shared_link import SharedLink
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import REPLACED, Farewell, Visit
from gamehost.terminal.at_table import guest_settings, sit_as_guest
from gamehost.terminal.frontend import ScreenFrontend
from gamehost.terminal.html.pages import page_html
from gamehost.terminal.screen.rules_page import rules_page
from gamehost.web.connection import PageConnection
from gamehost.web.controls import Fields
from gamehost.web.display import BrowserDisplay
from gamehost.web.messages import Hello, Input, Size, Sound, read_message

ELSEWHERE = "You are playing in another tab, or on another screen.", "Play here"
_ALL_OVER = "The game is over, and the host has closed the table."


class BrowserGuest:
    """It is made in the network's thread, and takes its seat at once."""

    def __init__(
        self, connection: PageConnection, table: SharedTable, seat: int, hello: Hello
    ) -> None:
        self.tab = hello.tab
        self._connection = connection
        self._table = table
        self._settings = guest_settings(table, table.presence.at(seat))
        self._over: Future[None] = Future()
        self._display = BrowserDisplay(
            self._send, (hello.columns, hello.rows), self._extras, self._link
        )
        self.visit = table.welcome(seat, self._stay, self._say_goodbye)

    async def listen(self) -> None:
        """Until the page goes, or sends what no page of ours would."""
        with suppress(ConnectionClosed, *UNREADABLE):
            async for data in self._connection:
                match read_message(data):
                    case Input(kind, text, position):
                        self._display.receive_input(kind, text, position)
                    case Size(columns, rows):
                        self._display.resize(columns, rows)
                    case Sound(is_on):
                        self._settings.change(sound=is_on)
                        self._display.keyboard.wake()
                    case _:
                        await self._connection.tell({})
        self.visit.end()

    def _stay(self, visit: Visit) -> Farewell:
        self.visit = visit  # this thread may start before `welcome` has returned
        visit.watch(self._notice_the_end)
        return sit_as_guest(ScreenFrontend(self._display, self._settings), self._table, visit)

    @cached_property
    def _rules(self) -> str:
        page = rules_page(self._table.game, self._table.current.loop.setup.options)
        return page_html(page.body)

    def _extras(self) -> Fields:
        return {"rules": self._rules, "sound": self._settings.now.sound}

    def _link(self) -> SharedLink | None:
        return self._table.presence.links.get(self.visit.who)

    def _notice_the_end(self) -> None:
        if self.visit.is_over:
            with suppress(InvalidStateError):
                self._over.set_result(None)

    def _send(self, fields: Fields) -> None:
        self.visit.pace()
        if self.visit.is_over:  # taps may still be waiting, and must do nothing
            raise Leave
        sent = asyncio.run_coroutine_threadsafe(
            self._connection.tell(fields), self._connection.loop
        )
        wait([sent, self._over], return_when=FIRST_COMPLETED)

    def _say_goodbye(self, farewell: Farewell) -> None:
        words = printable(farewell.words, keep="\n").replace("same command", "same link")
        if self.visit.farewell == REPLACED:
            ending = self._connection.finish(*ELSEWHERE)
        elif not words or (self._table.presence.is_closed and not farewell.status):
            ending = self._connection.finish(words or _ALL_OVER)
        else:
            ending = self._connection.finish(words, "Come back")
        try:
            asyncio.run_coroutine_threadsafe(ending, self._connection.loop)
        except RuntimeError:  # the server has stopped
            ending.close()
