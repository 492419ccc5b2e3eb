"""One JSON value as one line of bytes, and why such a line cannot be read."""

import msgspec

from gamehost.core.text import printable

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

_encode = msgspec.json.Encoder().encode


def json_line(value: object) -> bytes:
    """The line is ASCII: no reader splits it at U+2028, and no terminal obeys a C1 control."""
    line = _encode(value)
    if not line.isascii():
        import json

        line = json.dumps(json.loads(line), separators=(",", ":")).encode()
    return line + b"\n"


def cause_of(unreadable: Exception) -> str:
    """msgspec's messages quote their input, however long."""
    return printable(str(unreadable)[:200])
