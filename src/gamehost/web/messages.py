"""What the page may send. It is no public protocol: the page always comes from the same host."""

from typing import Annotated, Literal

import msgspec

from gamehost.core.limits import MAX_MOVE_CHARS
from gamehost.terminal.toolkit.keys import is_key_name

MOST_BYTES = 8192
_Text = Annotated[str, msgspec.Meta(max_length=MAX_MOVE_CHARS)]


class _Message(msgspec.Struct, tag=str.lower):
    pass


class Size(_Message):
    columns: Annotated[int, msgspec.Meta(ge=1)]
    rows: Annotated[int, msgspec.Meta(ge=1)]


class Hello(Size):
    code: _Text
    tab: _Text
    takes: bool  # the person has tapped, so the seat is theirs even if another screen has it


class Input(_Message):
    kind: Literal["key", "button", "tap", "line", "talk"]
    text: _Text
    position: int

    def __post_init__(self) -> None:
        if self.kind in ("key", "button") and not is_key_name(self.text):
            raise ValueError("no such key")


class Sound(_Message):
    is_on: bool


class Ping(_Message):
    pass


read_hello = msgspec.json.Decoder(Hello).decode
read_message = msgspec.json.Decoder(Size | Input | Sound | Ping).decode
