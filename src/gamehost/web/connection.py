"""One connection of a browser's, and the limits on what it may send or leave unread."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from gamehost.hosting.network import STALL_SECONDS, TYPED_BYTES_A_SECOND, Unseated
from gamehost.hosting.visit import Allowance

_MOST_UNSENT = 1 << 22  # bytes, which only the answers to a flood of pings can reach


class PageConnection(ServerConnection):
    """For the network's thread only. It counts as unseated until `stop_counting`."""

    def __init__(self, unseated: Unseated, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._unseated = unseated
        self._allowance = Allowance(TYPED_BYTES_A_SECOND, burst=TYPED_BYTES_A_SECOND)

    def stop_counting(self) -> None:
        self._unseated.discard(self.transport.abort)

    async def tell(self, fields: Mapping[str, object]) -> None:
        """It waits while the page is not reading, and in the end drops it."""
        timer = self.loop.call_later(STALL_SECONDS, self.transport.abort)
        with suppress(ConnectionClosed):
            await self.send(json.dumps(fields, separators=(",", ":")))
        timer.cancel()

    async def finish(self, words: str, button: str = "") -> None:
        """After this the page comes back only by a tap on the `button`, if it has one."""
        await self.tell({"end": {"words": words, "button": button}})
        await self.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._unseated.add(self.transport.abort, (self.remote_address or [""])[0])

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.transport.get_write_buffer_size() > _MOST_UNSENT:
            self.transport.abort()
        elif seconds := self._allowance.spend(len(data)):
            self.transport.pause_reading()
            self.loop.call_later(seconds, self.transport.resume_reading)

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_counting()
        super().connection_lost(exc)
