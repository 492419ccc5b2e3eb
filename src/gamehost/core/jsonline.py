"""JSON values as lines of bytes, and reading such lines where some may be damaged."""

from collections.abc import Callable, Iterable, Iterator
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


def numbered_lines(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Those that are not blank, with their numbers in the file."""
    return (pair for pair in enumerate(lines, 1) if pair[1].strip())


def decode_lines(
    lines: Iterable[tuple[int, bytes]], kind: Any, error: Callable[[str], Exception] | None
) -> Iterator[tuple[int, Any]]:
    """Each numbered line as a `kind`. A damaged one raises `error`, or with none is passed over."""
    decode = msgspec.json.Decoder(kind).decode
    for number, line in lines:
        try:
            value = decode(line)
        except UNREADABLE as unreadable:
            if error:
                raise error(f"line {number} is damaged ({cause_of(unreadable)}).") from None
        else:
            yield number, value
