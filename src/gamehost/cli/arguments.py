"""The arguments and flags that several commands share, and what they turn into."""

from math import isfinite
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gamehost.bots.limits import BotLimits
from gamehost.core.errors import UsageError

_GAME = Argument(metavar="GAME", help="An installed game: see `gamehost games`.")
GameName = Annotated[str, _GAME]
OptionalGameName = Annotated[str | None, _GAME]
Players = Annotated[
    list[str] | None,
    Argument(
        metavar="PLAYER",
        help='In seat order: a bot\'s name or a command such as "node bot.js"; human in play, '
        "client in serve. NAME=PLAYER gives it a name.",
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
    float | None, Option(metavar="SECONDS", help="A started bot's time for each move.")
]
StartupTime = Annotated[
    float, Option(metavar="SECONDS", help="Its extra time for the first move of its process.")
]
Retries = Annotated[int, Option(metavar="N", min=0, help="Its further tries after a bad reply.")]
Wrap = Annotated[
    str | None,
    Option(metavar="COMMAND", help="Put this, a sandbox say, before each bot's command."),
]
JsonFlag = Annotated[bool, Option("--json", help="Print JSON.")]

DEFAULT_LIMITS = BotLimits()


def bot_limits(
    move_time: float | None, startup_time: float, retries: int, wrap: str | None
) -> BotLimits:
    if move_time is not None and not (isfinite(move_time) and move_time > 0):
        raise UsageError("--move-time must be a number of seconds above 0.")
    if not (isfinite(startup_time) and startup_time >= 0):
        raise UsageError("--startup-time must be a number of seconds, 0 or more.")
    if wrap is not None and not wrap.strip():
        raise UsageError("--wrap is empty, so the bots would run with no sandbox.")
    return BotLimits(move_time, startup_time, retries, wrap)
