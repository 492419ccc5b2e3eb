"""`gamehost trace`."""

from pathlib import Path
from typing import Annotated

import typer

from gamehost.cli.streams import show, warn
from gamehost.core.errors import UsageError


def trace(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A trace, from DIR/traces after --trace.")
    ],
    player: Annotated[
        str | None,
        typer.Option("--feed", metavar="PLAYER", help="Start this bot alone, on the same input."),
    ] = None,
    only_input: Annotated[
        bool, typer.Option("--input", help="Print only the lines that the bot was sent.")
    ] = False,
) -> int | None:
    """Show what a bot read and wrote in one game, or feed it that input again."""
    from gamehost.bots.command_line import BotCommand
    from gamehost.bots.feeding import feed
    from gamehost.bots.trace import Cut, read_trace
    from gamehost.bots.trace_text import trace_lines

    if player is not None and only_input:
        raise UsageError("Use --feed or --input, not both.")
    stored = read_trace(file)
    if player is None and not only_input:
        show("\n".join(trace_lines(stored)))
        return None
    if any(isinstance(entry, Cut) and entry.what == "everything" for entry in stored.entries):
        warn("The trace reached its size limit, so the input stops early.")
    if player is None:
        show(stored.bot_input().decode().removesuffix("\n"))
        return None
    if status := feed(BotCommand(player), stored.bot_input()):
        warn(f"The bot ended with status {status}.")
    return 1 if status else None
