"""One JSON value as one line of bytes, and why such a line cannot be read."""

from typing import Any

import msgspec

from gamehost.core.text import printable

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def _built_in(value: Any) -> Any:
    """Subclasses of the JSON types, and numpy's values, are encoded as what they stand for."""
    if isinstance(value, str):
        return str.__str__(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    for kind in (int, float):
        if isinstance(value, kind):
            return kind(value)
    raise TypeError(f"Encoding objects of type {type(value).__name__} is unsupported")


encode_json = msgspec.json.Encoder(enc_hook=_built_in).encode


def json_line(value: object) -> bytes:
    """The line is ASCII: no reader splits it at U+2028, and no terminal obeys a C1 control."""
    line = encode_json(value)
    if not line.isascii():
        import json

        line = json.dumps(json.loads(line), separators=(",", ":")).encode()
    return line + b"\n"


def cause_of(unreadable: Exception) -> str:
    """msgspec's messages quote their input, however long."""
    return printable(str(unreadable)[:200])
