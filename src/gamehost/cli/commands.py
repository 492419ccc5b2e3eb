"""The list of commands, and how --help shows it."""

from itertools import groupby
from typing import Any, NamedTuple

from typer.core import TyperGroup


class Command(NamedTuple):
    module: str  # in this package, with a function of the command's name
    users: str
    summary: str


_PLAYERS, _BOT_WRITERS, _AUTHORS = "For players", "For bot writers", "For game authors"

COMMANDS = {
    "play": Command("play", _PLAYERS, "Play in the terminal; with no game, choose from a menu."),
    "host": Command("host", _PLAYERS, "Deal for friends and bots on other computers."),
    "replay": Command("replay", _PLAYERS, "Step through a recorded game, or check it."),
    "review": Command("review", _PLAYERS, "Find where you or a bot lose points."),
    "stats": Command("stats", _PLAYERS, "Show your results, accuracy and costliest habits."),
    "games": Command("listings", _PLAYERS, "List the games that can be played."),
    "rules": Command("listings", _PLAYERS, "Print a game's rules, moves and options."),
    "match": Command("matches", _BOT_WRITERS, "Play bots against each other, with intervals."),
    "tournament": Command("matches", _BOT_WRITERS, "Rate many bots, or run a league."),
    "report": Command("report", _BOT_WRITERS, "Print a kept run's result, or make it a web site."),
    "trace": Command("trace", _BOT_WRITERS, "Show what a bot read and wrote, or repeat it."),
    "serve": Command("serve", _BOT_WRITERS, "Play over JSON lines on stdin and stdout."),
    "mcp": Command("mcp", _BOT_WRITERS, "Let an AI agent play, over the Model Context Protocol."),
    "schema": Command("listings", _BOT_WRITERS, "Print the protocol's or a game's JSON Schema."),
    "scaffold": Command("packages", _AUTHORS, "Write a working plugin package to start from."),
    "check": Command("check", _AUTHORS, "Test that a game keeps the plugin contract."),
    "install": Command("packages", _AUTHORS, "Add a plugin package."),
    "uninstall": Command("packages", _AUTHORS, "Remove a plugin package."),
    "plugins": Command("listings", _AUTHORS, "List the plugins, and say why any is broken."),
}


class GroupedCommands(TyperGroup):
    """Lists the commands by who uses them."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for users, names in groupby(COMMANDS, key=lambda name: COMMANDS[name].users):
            with formatter.section(users):
                formatter.write_dl([(name.ljust(width), COMMANDS[name].summary) for name in names])
