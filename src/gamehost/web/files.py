"""The page's files, as HTTP responses."""

from functools import cache
from importlib.resources import files

from websockets.datastructures import Headers
from websockets.http11 import Response

from gamehost.terminal.html.board import board_css

_KINDS = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
FILES = ("index.html", "page.js", "socket.js", "page.css", "icon.svg")
# The renderer places pieces with style attributes. Scripts come only from our own files.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def file_response(name: str) -> Response:
    body = _read(name)
    headers = {
        "Content-Type": f"{_KINDS[name.partition('.')[2]]}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(200, "OK", Headers(headers), body)


@cache
def _read(name: str) -> bytes:
    own = files(__package__).joinpath("page", name).read_bytes()
    return own + board_css().encode() if name == "page.css" else own
