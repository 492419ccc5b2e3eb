"""The web server: anyone may have the page, and those who give a code a seat."""

import asyncio
import logging
import socket
from contextlib import suppress
from functools import partial
from typing import Any, cast
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from gamehost.core.jsonline import UNREADABLE
from gamehost.core.text import quoted
from gamehost.hosting.network import CLOSING_SECONDS, WRONG_CODE_SECONDS, Unseated, seat_of
from gamehost.hosting.shared_table import SharedTable
from gamehost.web.connection import PageConnection
from gamehost.web.files import FILES, file_response
from gamehost.web.guest import ELSEWHERE, BrowserGuest
from gamehost.web.links import is_own_page
from gamehost.web.messages import MOST_BYTES, read_hello

HELLO_SECONDS = 10  # for a request, and again for the code
_WRONG_CODE = "This link opens no seat. Ask the host for yours again."
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)  # a stranger must not write on the screen


class WebServer:
    """All its methods are for the network's thread."""

    def __init__(self, table: SharedTable, public_url: str | None) -> None:
        self._table = table
        self._public_url = public_url
        self._unseated = Unseated()
        self._guests: dict[int, BrowserGuest] = {}  # the latest of each seat
        self._has_warned = False

    async def start(self, listening: socket.socket) -> None:
        self._server = await serve(
            self._attend,
            sock=listening,
            create_connection=cast(Any, partial(PageConnection, self._unseated)),
            process_request=self._answer,
            server_header=None,
            compression=None,
            open_timeout=HELLO_SECONDS,
            close_timeout=CLOSING_SECONDS,
            max_size=MOST_BYTES,
            logger=_SILENT,
        )

    async def stop(self) -> None:
        self._unseated.drop_all()
        self._server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._server.wait_closed(), CLOSING_SECONDS)

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None opens the socket. A proxy may pass the public path on, or strip it."""
        prefix, path = urlsplit(self._public_url or "").path, request.path.partition("?")[0]
        name = path.removeprefix(f"{prefix}/").removeprefix("/") or "index.html"
        if name in FILES:
            return file_response(name)
        if name != "socket":
            return connection.respond(404, "There is no such page.\n")
        host = "".join(request.headers.get_all("Host"))
        for origin in request.headers.get_all("Origin"):
            if not is_own_page(origin, host, self._public_url):
                self._warn_of(origin)
                return connection.respond(403, "Only the table's own page may connect.\n")
        return None

    def _warn_of(self, origin: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._table.current.supplies.warn(
                f"A page at {quoted(origin)} was refused. If it is yours, give it as --public-url."
            )

    async def _attend(self, connection: ServerConnection) -> None:
        assert isinstance(connection, PageConnection)
        try:
            hello = read_hello(await asyncio.wait_for(connection.recv(), HELLO_SECONDS))
        except (ConnectionClosed, TimeoutError, *UNREADABLE):
            return None
        table = self._table
        if (seat := seat_of(hello.code, table.terms.codes)) is None:
            await asyncio.sleep(WRONG_CODE_SECONDS)
            return await connection.finish(_WRONG_CODE)
        present, last = table.presence.visits.get(table.presence.at(seat)), self._guests.get(seat)
        is_own = last and last.tab == hello.tab and not last.visit.is_over
        if present and not (hello.takes or is_own or present.is_over):  # it slept while replaced
            return await connection.finish(*ELSEWHERE)
        connection.stop_counting()
        self._guests[seat] = guest = BrowserGuest(connection, table, seat, hello)
        return await guest.listen()
