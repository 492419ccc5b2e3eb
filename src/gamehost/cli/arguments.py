"""The arguments and flags that several commands share, and what they turn into."""

import re
from math import isfinite
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gamehost.bots.limits import BotLimits
from gamehost.core.errors import UsageError
from gamehost.core.text import quoted

_GAME = Argument(metavar="GAME", help="An installed game: see `gamehost games`.")
GameName = Annotated[str, _GAME]
OptionalGameName = Annotated[str | None, _GAME]
Players = Annotated[
    list[str] | None,
    Argument(
        metavar="PLAYER",
        help='In seat order: a bot\'s name, a command such as "node bot.js" or a function such as '
        "bot.py:choose; human in play, guest in play and host, client in serve. "
        "NAME=PLAYER gives it a name.",
    ),
]
Seed = Annotated[str | None, Option(metavar="TEXT", help="Repeat the same luck.")]
Seats = Annotated[int | None, Option(metavar="N", help="The size of the table.")]
GameOptions = Annotated[
    list[str] | None,
    Option("-o", "--option", metavar="NAME=VALUE", help="A game option: see `gamehost rules`."),
]
RigText = Annotated[
    str | None, Option("--rig", metavar="TEXT", help='Fix the first chance outcomes: "Ah Ad 7c".')
]
RecordPath = Annotated[
    Path | None,
    Option("--record", metavar="PATH", help="Record to this file, or folder for several games."),
]
MoveTime = Annotated[
    float | None, Option(metavar="SECONDS", help="A started bot's or guest's time for each move.")
]
StartupTime = Annotated[
    float, Option(metavar="SECONDS", help="Its extra time for the first move of its process.")
]
Retries = Annotated[int, Option(metavar="N", min=0, help="Its further tries after a bad reply.")]
Wrap = Annotated[
    str | None,
    Option(
        metavar="COMMAND",
        help="Another sandbox, to go before each bot's command. {folder} is the bot's folder.",
    ),
]
Sandbox = Annotated[
    bool,
    Option(
        "--sandbox",
        help="Show each started bot only its own folder and the system's programs. "
        "Needs bubblewrap, on Linux.",
    ),
]
MemoryLimit = Annotated[
    str | None, Option(metavar="SIZE", help="Memory for a started bot and its children: 512M, 2G.")
]
JsonFlag = Annotated[bool, Option("--json", help="Print JSON.")]

DEFAULT_LIMITS = BotLimits()

_SIZE = re.compile(r"(\d{1,15}(?:\.\d{1,15})?) ?(?:([kmgt])i?)?b?", re.IGNORECASE | re.ASCII)
_LEAST_MEMORY = 1 << 20
_MOST_MEMORY = 1 << 50


def bot_limits(
    move_time: float | None,
    startup_time: float,
    retries: int,
    wrap: str | None,
    memory_limit: str | None = None,
    sandbox: bool = False,
    *private: Path | None,
) -> BotLimits:
    """The sandbox hides the `private` paths, and gamehost's home."""
    if move_time is not None and not (isfinite(move_time) and move_time > 0):
        raise UsageError("--move-time must be a number of seconds above 0.")
    if not (isfinite(startup_time) and startup_time >= 0):
        raise UsageError("--startup-time must be a number of seconds, 0 or more.")
    if wrap is not None and not wrap.strip():
        raise UsageError("--wrap is empty, so the bots would run with no sandbox.")
    memory = None if memory_limit is None else _memory_bytes(memory_limit)
    if not sandbox:
        return BotLimits(move_time, startup_time, retries, wrap, memory)
    if wrap:
        raise UsageError("Give --sandbox or --wrap, not both.")
    from gamehost.bots.sandbox import check_sandbox
    from gamehost.records.paths import home_folder

    check_sandbox()
    hidden = tuple(str(path.resolve()) for path in (home_folder(), *private) if path)
    return BotLimits(move_time, startup_time, retries, None, memory, True, hidden)


def as_record(game: str | None) -> Path | None:
    """With --resume, a record may stand in the place of GAME."""
    return Path(game) if game and game.lower().endswith(".jsonl") else None


def _memory_bytes(text: str) -> int:
    if size := _SIZE.fullmatch(text.strip()):
        unit = 1 << 10 * "bkmgt".index((size[2] or "b").lower())
        if _LEAST_MEMORY <= (memory := round(float(size[1]) * unit)) <= _MOST_MEMORY:
            return memory
    raise UsageError(
        f"--memory-limit takes a size from 1M to 1024T, such as 512M or 1.5G, not {quoted(text)}."
    )
