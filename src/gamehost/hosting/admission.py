"""Who gets in, by any transport: where a table listens, and its codes."""

import errno
import re
import secrets
import socket
from collections.abc import Mapping
from hmac import compare_digest
from typing import NamedTuple

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.text import quoted

LOOPBACK, EVERYWHERE, USUAL_PORT = "127.0.0.1", "0.0.0.0", 2222
WRONG_CODE_SECONDS = 1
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
