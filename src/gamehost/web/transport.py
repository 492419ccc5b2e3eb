"""A browser as a way in to a shared table."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import ip_address
from itertools import zip_longest

import segno

from gamehost.hosting.invitations import Entrance, QrCode, reachable_at
from gamehost.hosting.network import Address, listening_socket, serving
from gamehost.hosting.shared_table import SharedTable
from gamehost.web.links import origin_of
from gamehost.web.server import WebServer

USUAL_WEB_PORT = 8080
_IN_THE_CLEAR = "Others on the network can read plain HTTP, codes and cards included."


@contextmanager
def web_transport(table: SharedTable, is_port_exact: bool) -> Iterator[Entrance]:
    terms = table.terms
    wanted = USUAL_WEB_PORT if terms.web_port is None else terms.web_port
    listening = listening_socket(Address(terms.host, wanted, is_port_exact))
    host, port = listening.getsockname()[:2]
    reachable, advice = reachable_at(host)
    served_at = origin_of("http", reachable, port)
    start = terms.public_url or served_at
    is_local = not terms.public_url and ip_address(reachable).is_loopback
    notes = [_IN_THE_CLEAR] if start.startswith("http:") and not is_local else []
    notes += [f"Point the tunnel or proxy at {served_at}"] if terms.public_url else []

    def link(code: str) -> str:
        return f"{start}/#{code}"

    @cache
    def qr_code(name: str, code: str) -> QrCode:
        if is_local:
            return QrCode(f"No phone can open {name}'s link yet. {advice}", qr_rows(link(code)))
        return QrCode(f"{name} can scan this with a phone.", qr_rows(link(code)))

    server = WebServer(table, terms.public_url)
    with serving(server.start(listening), server.stop):
        yield Entrance(
            "url",
            link,
            "Send each guest their link, to open in a browser:",
            notes,
            {"web_port": port},
            {"web": True, "web_port": port},
            qr_code,
        )


def qr_rows(text: str) -> list[str]:
    """Two rows of the code to a line. The blocks are its light parts, for white on black."""
    rows = [*map(list, segno.make_qr(text, error="L").matrix_iter(border=2))]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return [
        "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in pairs
    ]
