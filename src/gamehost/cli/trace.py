"""`gamehost trace`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamehost.bots.limits import BotLimits
from gamehost.cli import arguments as shared
from gamehost.cli.streams import claim_stdout, show, warn
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.text import printable, quoted

if TYPE_CHECKING:
    from gamehost.bots.trace import Trace


def trace(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A trace, from DIR/traces after --trace.")
    ],
    player: Annotated[
        str | None,
        typer.Option("--feed", metavar="PLAYER", help="Start this bot alone, on the same input."),
    ] = None,
    folder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --feed, start the bot in this folder.")
    ] = None,
    sandbox: shared.Sandbox = False,
    wrap: shared.Wrap = None,
    memory_limit: shared.MemoryLimit = None,
    only_input: Annotated[
        bool, typer.Option("--input", help="Print only the lines that the bot was sent.")
    ] = False,
) -> int | None:
    """Show what a bot read and wrote in one game, or feed it that input again."""
    from gamehost.bots.trace import Cut, read_trace
    from gamehost.bots.trace_text import trace_lines

    if player is not None and only_input:
        raise UsageError("Use --feed or --input, not both.")
    if player is None and (sandbox or (folder, wrap, memory_limit) != (None, None, None)):
        raise UsageError(
            "--folder, --sandbox, --wrap and --memory-limit are for the bot of --feed."
        )
    run_folder = file.resolve().parent.parent  # which holds the seed, if the trace is still there
    private = run_folder if (run_folder / "settings.json").exists() else None
    limits = shared.bot_limits(None, 0, 0, wrap, memory_limit, sandbox, private)
    stored = read_trace(file)
    if player is None and not only_input:
        show("\n".join(trace_lines(stored)))
        return None
    if any(isinstance(entry, Cut) and entry.what == "everything" for entry in stored.entries):
        warn("The trace reached its size limit, so the input stops early.")
    if player is None:
        show(stored.bot_input().decode().removesuffix("\n"))
        return None
    return _feed(stored, player, folder, limits)


def _feed(stored: "Trace", player: str, folder: Path | None, limits: BotLimits) -> int:
    """The bot's lines go to stdout, and the remarks on them to stderr."""
    from gamehost.bots.command_line import BotCommand
    from gamehost.bots.feeding import feed
    from gamehost.bots.reply_judge import ReplyJudge

    claim_stdout()
    _refuse_built_in_bot(player, stored.header.game)
    if folder and not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on a long name
        raise UsageError(f"--folder: there is no folder {folder}.")
    command = BotCommand(player, str(folder) if folder else None)
    judge = ReplyJudge(stored)

    def hear(line: bytes) -> None:
        if line.strip():
            remark = judge.hear(line)
            show(line.decode(errors="backslashreplace"))
            warn(remark)

    ending = feed(command, limits, stored.bot_input(), hear, _show_stderr)
    if failure := judge.failure or ending or judge.unanswered():
        warn(f"The bot failed. {failure}")
    return 1 if failure else 0


def _show_stderr(chunk: bytes) -> None:
    with suppress(OSError):
        sys.stderr.write(printable(chunk.decode(errors="backslashreplace"), keep="\n\t"))


def _refuse_built_in_bot(player: str, game: str) -> None:
    from gamehost.registry.catalog import bot_names, find_game

    try:
        names = bot_names(*find_game(game))
    except GamehostError:  # a command can be fed without the game's plugin
        return
    if player.strip().lower() in map(str.lower, names):
        raise UsageError(
            f"{quoted(player)} is a built-in bot, which reads no input. --feed takes a command, "
            'such as "python bot.py", or a function, such as bot.py:choose. '
            "To compare a game's moves with the adviser's, use `gamehost review`."
        )
