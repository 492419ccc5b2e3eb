"""The process of a `FILE.py:NAME` bot: it speaks the protocol, and hands the bot real `Turn`s.

Its arguments are FILE, NAME and, in place of stdin, an optional file of input.
"""

import os
import sys
import traceback
from collections.abc import Callable, Iterable
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

import msgspec

from gamehost.bots.python_messages import KeyMessage, PositionMessage, read_position
from gamehost.core.copying import copy_state
from gamehost.core.jsonline import json_line
from gamehost.core.options import settle_options
from gamehost.core.players import instantiate
from gamehost.core.table import Table
from gamehost.core.text import plain_text, suggestion
from gamehost.core.turns import Bot, Reply, SeatContext, Turn
from gamehost.registry.catalog import find_game


class Seat:
    """One game, as the bot's seat is told it."""

    def __init__(self, bot: Bot, start: dict[str, Any], key: bytes) -> None:
        name, game = find_game(start["game"])
        players = tuple(start["players"])
        options = settle_options(game.Options, start["options"], len(players))
        self._context = SeatContext(name, game, start["seat"], players, options, key)
        self._bot = bot
        self._choose: Callable[[Turn], str | Reply] | None = None
        self._position: Table | None = None

    def set_position(self, message: PositionMessage) -> None:
        self._position = None if message.table is None else read_position(message.table)
        if message.problem and not self._choose:
            print(f"turn.imagine() will fail: the game cannot be sent here. {message.problem}")

    def answer(self, message: dict[str, Any]) -> bytes:
        context, events = self._context, message["events"]
        remembers = context.traits.imagines_from_events  # from a copy: the bot may change its own
        basis = context.remember(copy_state(events, {})) if remembers else self._position
        legal, forms = tuple(message["legal"]), tuple(message.get("forms", ()))
        turn = Turn(context.seat, message["view"], events, legal, forms, context, basis)
        if self._choose is None:
            self._choose = instantiate(self._bot)
        return _reply_line(self._choose(turn), message["id"])


def _reply_line(chosen: object, turn_id: int) -> bytes:
    move, say, note = (
        msgspec.structs.astuple(chosen) if isinstance(chosen, Reply) else (chosen, None, None)
    )
    if not isinstance(move, str):  # the host will refuse it, and show this
        move = f"<{type(move).__name__}, not text>"
    texts = {"move": move, "say": say or None, "note": note}
    fields = {name: plain_text(text) for name, text in texts.items() if text is not None}
    return json_line({**fields, "id": turn_id})


def play(bot: Bot, lines: Iterable[bytes], replies: BinaryIO) -> None:
    for line in lines:
        message = msgspec.json.decode(line)
        match message["type"]:
            case "key":
                key = msgspec.convert(message, KeyMessage).key
            case "start":
                seat = Seat(bot, message, key)
            case "position":
                seat.set_position(msgspec.convert(message, PositionMessage))
            case "turn":
                replies.write(seat.answer(message))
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


def _take_stdout() -> BinaryIO:
    """From now on whatever prints, even from C, reaches stderr."""
    # Open until the process is gone, or a slow exit would look like a closed stdout.
    replies = os.fdopen(os.dup(1), "wb", closefd=False)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return replies


def _take_stdin() -> BinaryIO:
    """From now on `input()` and `breakpoint()` find it empty, and swallow no turn."""
    lines = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return lines


def _fail(error: Exception) -> NoReturn:
    """Print the traceback from the bot's first frame on."""
    frame = error.__traceback__
    while frame and frame.tb_frame.f_code.co_filename.startswith((__file__, "<frozen ")):
        frame = frame.tb_next
    traceback.print_exception(type(error), error, frame)
    sys.stderr.flush()
    os._exit(1)  # a thread of the bot's could hold up an orderly exit until the clock ran out


def main(file: str, name: str, input_file: str | None = None) -> None:
    lines = Path(input_file).read_bytes().splitlines() if input_file else _take_stdin()
    replies = _take_stdout()
    try:
        play(load_bot(Path(file), name), lines, replies)
    except Exception as error:
        _fail(error)


if __name__ == "__main__":
    main(*sys.argv[1:])
