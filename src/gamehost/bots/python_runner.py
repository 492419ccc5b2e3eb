"""The process of a `FILE.py:NAME` bot: it speaks the protocol, and hands the bot real `Turn`s.

Its arguments are FILE, NAME and, in place of stdin, an optional file of input.
"""

import os
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

import msgspec

from gamehost.bots.python_messages import (
    LOADED_LINE,
    KeyMessage,
    PositionMessage,
    ReturnedMessage,
    read_position,
)
from gamehost.core.copying import copy_state
from gamehost.core.descriptors import take_stdin, take_stdout
from gamehost.core.jsonline import json_line
from gamehost.core.options import settle_options
from gamehost.core.players import instantiate
from gamehost.core.table import Table
from gamehost.core.text import plain_text, suggestion
from gamehost.core.turns import Bot, Reply, SeatContext, Turn
from gamehost.registry.catalog import find_game


class Seat:
    """One game, as the bot's seat is told it."""

    def __init__(self, start: dict[str, Any], key: bytes | None = None) -> None:
        """A command's trace has no `key`, so its `bot_seed` stands in."""
        name, game = find_game(start["game"])
        players = tuple(start["players"])
        options = settle_options(game.Options, start["options"], len(players))
        key = key or start["bot_seed"].to_bytes(4)
        self._context = SeatContext(name, game, start["seat"], players, options, key)
        self._position: Table | None = None
        is_open = self._context.traits.is_perfect and not self._context.traits.imagines_from_events
        self.cannot_imagine = "only a function's trace holds the position." if is_open else ""

    def set_position(self, message: PositionMessage) -> None:
        self._position = None if message.table is None else read_position(message.table)
        problem = message.problem
        self.cannot_imagine = f"the game cannot be sent here. {problem}" if problem else ""

    def turn(self, message: dict[str, Any]) -> Turn:
        context, events = self._context, message["events"]
        remembers = context.traits.imagines_from_events  # from a copy: the bot may change its own
        basis = context.remember(copy_state(events, {})) if remembers else self._position
        legal, forms = tuple(message["legal"]), tuple(message.get("forms", ()))
        return Turn(context.seat, message["view"], events, legal, forms, context, basis)


def _reply_line(chosen: object, turn_id: int) -> bytes:
    move, say, note = (
        msgspec.structs.astuple(chosen) if isinstance(chosen, Reply) else (chosen, None, None)
    )
    if not isinstance(move, str):
        value = "None" if move is None else f"the {type(move).__name__} {reprlib.repr(move)}"
        holder = "a Reply with " if isinstance(chosen, Reply) else ""
        return json_line(ReturnedMessage(plain_text(holder + value)))
    texts = {"move": move, "say": say or None, "note": note}
    fields = {name: plain_text(text) for name, text in texts.items() if text is not None}
    return json_line({**fields, "id": turn_id})


def play(bot: Bot, lines: Iterable[bytes], replies: BinaryIO) -> None:
    key = None
    choose: Callable[[Turn], str | Reply] | None = None
    for line in lines:
        message = msgspec.json.decode(line)
        match message["type"]:
            case "key":
                key = msgspec.convert(message, KeyMessage).key
            case "start":
                seat, choose = Seat(message, key), None
            case "position":
                seat.set_position(msgspec.convert(message, PositionMessage))
            case "turn":
                if choose is None:
                    if seat.cannot_imagine:
                        print(f"turn.imagine() will fail: {seat.cannot_imagine}")
                    choose = instantiate(bot)
                replies.write(_reply_line(choose(seat.turn(message)), message["id"]))
            case "loaded":
                replies.write(LOADED_LINE)
        replies.flush()


def load_bot(file: Path, name: str) -> Bot:
    """The file is imported, so its `if __name__ == "__main__"` part does not run."""
    file = file.absolute()
    sys.path.insert(0, str(file.parent))
    sys.argv[:] = [str(file)]
    module_name = f"{file.stem}_bot" if file.stem in sys.modules else file.stem
    loader = SourceFileLoader(module_name, str(file))
    spec = spec_from_loader(module_name, loader)
    assert spec
    module = sys.modules[module_name] = module_from_spec(spec)
    loader.exec_module(module)
    try:
        bot: Bot = attrgetter(name)(module)
    except AttributeError:
        own = [n for n, v in vars(module).items() if getattr(v, "__module__", "") == module_name]
        sys.exit(f"{file.name} has no '{name}'. {suggestion(name, own, 'functions and classes')}")
    if not callable(bot):
        sys.exit(f"In {file.name}, '{name}' is neither a function nor a class.")
    return bot


def _fail(error: Exception) -> NoReturn:
    """Print the traceback from the bot's first frame on."""
    frame = error.__traceback__
    while frame and frame.tb_frame.f_code.co_filename.startswith((__file__, "<frozen ")):
        frame = frame.tb_next
    traceback.print_exception(type(error), error, frame)
    sys.stderr.flush()
    os._exit(1)  # a thread of the bot's could hold up an orderly exit until the clock ran out


def main(file: str, name: str, input_file: str | None = None) -> None:
    lines = Path(input_file).open("rb") if input_file else os.fdopen(take_stdin(), "rb")  # noqa: SIM115
    # Open until the process is gone, or a slow exit would look like a closed stdout.
    replies = os.fdopen(take_stdout(), "wb", closefd=False)
    try:
        play(load_bot(Path(file), name), lines, replies)
    except Exception as error:
        _fail(error)


if __name__ == "__main__":
    main(*sys.argv[1:])
