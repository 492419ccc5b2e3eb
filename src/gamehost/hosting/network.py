"""What every transport's server needs: a socket, a thread, codes and a bound on strangers."""

import asyncio
import errno
import re
import secrets
import socket
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from hmac import compare_digest
from threading import Thread
from typing import Any, NamedTuple

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.text import quoted

Work = Coroutine[Any, Any, None]

MOST_UNSEATED = 64
LOOPBACK, EVERYWHERE, USUAL_PORT = "127.0.0.1", "0.0.0.0", 2222
WRONG_CODE_SECONDS = 1
STALL_SECONDS = 60  # for which a guest may leave what is sent unread
CLOSING_SECONDS = 2
TYPED_BYTES_A_SECOND = 1 << 14
_CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # 32, with no l, o, 0 or 1 to misread
_CODE_LENGTH = 16
_ADDRESS = re.compile(r"(?:(?:\[(?P<v6>[\w:.%]+)\]|(?P<host>[\w.-]*)):)?(?P<port>[0-9]{1,5})")
_REFUSALS = {
    errno.EADDRINUSE: "the port is in use. Port 0 picks a free one",
    errno.EACCES: "that port is not allowed. Try one above 1023",
}


class Address(NamedTuple):
    """Where to listen. Unless the port `is_exact`, a free one will do if it cannot be had."""

    host: str = LOOPBACK
    port: int = USUAL_PORT
    is_exact: bool = False


def parse_address(text: str) -> Address:
    """`HOST:PORT`, `[IPv6]:PORT` or a port alone."""
    found = _ADDRESS.fullmatch(text.strip())
    if not found or int(found["port"]) > 65535:
        raise UsageError(
            f"--listen takes HOST:PORT, such as {EVERYWHERE}:{USUAL_PORT}, not {quoted(text)}."
        )
    return Address(found["v6"] or found["host"] or LOOPBACK, int(found["port"]), is_exact=True)


def listening_socket(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server((address.host, address.port), family=family)
    except (OSError, TypeError) as error:  # the latter for a name that cannot be encoded
        number = getattr(error, "errno", None)
        if number in _REFUSALS and address.port and not address.is_exact:
            return listening_socket(address._replace(port=0))
        cause = _REFUSALS.get(number or 0, "that is not an address of this computer")
        raise GamehostError(f"Cannot listen on {address.host}:{address.port}: {cause}.") from None


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def seat_of(code: str, codes: Mapping[int, str]) -> int | None:
    """It takes as long whichever letter is wrong."""
    given = code.lower().encode(errors="replace")
    seats = [seat for seat, own in codes.items() if compare_digest(given, own.encode())]
    return seats[0] if seats else None


@contextmanager
def serving(start: Work, stop: Callable[[], Work]) -> Iterator[None]:
    """Run a server's coroutines in a thread for its sockets, while the context lasts."""
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, name="network", daemon=True)
    thread.start()
    asyncio.run_coroutine_threadsafe(start, loop).result()
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(_wind_up(stop), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def _wind_up(stop: Callable[[], Work]) -> None:
    await stop()
    for task in asyncio.all_tasks() - {asyncio.current_task()}:
        task.cancel()
    await asyncio.sleep(0)


class Unseated:
    """The connections that have no seat yet, each known by the function that drops it."""

    def __init__(self) -> None:
        self._peers: dict[Callable[[], object], str] = {}  # the oldest first

    def add(self, drop: Callable[[], object], peer: str) -> None:
        """The busiest address loses its oldest connection, so that a newcomer always has a turn."""
        self._peers[drop] = peer
        if len(self._peers) > MOST_UNSEATED:
            counts = Counter(self._peers.values())
            self.discard(oldest := max(self._peers, key=lambda each: counts[self._peers[each]]))
            oldest()

    def discard(self, drop: Callable[[], object]) -> None:
        self._peers.pop(drop, None)

    def drop_all(self) -> None:
        while self._peers:
            self._peers.popitem()[0]()
