"""The lines that a `FILE.py:NAME` bot's process gets beyond the protocol, to make a whole `Turn`.

They are no part of the public protocol: both ends are the same gamehost.
"""

import pickle
import sys
from contextlib import suppress
from functools import cache
from io import BytesIO
from typing import Any

from msgspec import Struct
from msgspec.json import decode

from gamehost.core.errors import PLUGIN_FAILURES, describe
from gamehost.core.game import Game
from gamehost.core.jsonline import UNREADABLE, json_line
from gamehost.core.players import resolve
from gamehost.core.table import Table, game_of
from gamehost.core.text import printable
from gamehost.core.turns import SeatContext, Turn
from gamehost.protocol.requests import ProtocolError


class KeyMessage(Struct, tag="key"):
    """Before `start`: the key of `turn.random`, so that it draws as in the host's own process."""

    key: bytes


class PositionMessage(Struct, tag="position"):
    """Before `turn`, in a game with no secrets: a pickled table with none of the real luck."""

    table: bytes | None
    problem: str | None = None


class ReturnedMessage(Struct, tag="returned"):
    """From the bot's process, in place of a move: what the bot returned, in words."""

    value: str


# Sent to learn that the bot has been loaded, and sent back once it has.
LOADED_LINE = b'{"type":"loaded"}\n'


def check_return_value(line: bytes) -> None:
    """Raises ProtocolError if the line says that the bot returned something that is no move."""
    if line.startswith(b'{"type":"returned"'):
        with suppress(*UNREADABLE):
            value = decode(line, type=ReturnedMessage).value
            raise ProtocolError("not_text", f"It returned {printable(value[:200])}, not a move.")


def key_line(context: SeatContext) -> bytes:
    return json_line(KeyMessage(context.key))


def position_line(turn: Turn) -> bytes:
    """Empty unless `imagine` works by copying the game."""
    if not isinstance(table := turn._basis, Table):
        return b""
    # Unlike pickle's own, it takes a lambda in the game's state.
    from cloudpickle import Pickler

    file = BytesIO()
    pickler = Pickler(file)
    if names := _marker_names(type(game_of(table))):
        pickler.persistent_id = lambda value: names.get(id(value))
    try:
        pickler.dump(table)
    except PLUGIN_FAILURES as error:
        return json_line(PositionMessage(None, describe(error)))
    return json_line(PositionMessage(file.getvalue()))


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, name: str) -> object:
        return resolve(name)


def read_position(pickled: bytes) -> Table:
    table: Table = _Unpickler(BytesIO(pickled)).load()
    return table


@cache
def _marker_names(game: type[Game]) -> dict[int, str]:
    """By id, the game's constants such as `EMPTY = object()`, of which a copy would not do."""
    package = game.__module__.partition(".")[0]
    spaces: dict[str, Any] = {f"{game.__module__}:{game.__qualname__}.": game}
    spaces |= {
        f"{name}:": sys.modules[name]
        for name in list(sys.modules)
        if name.partition(".")[0] == package
    }
    return {
        id(value): prefix + name
        for prefix, space in spaces.items()
        for name, value in vars(space).items()
        if type(value) is object
    }
