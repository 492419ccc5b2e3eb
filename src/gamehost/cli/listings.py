"""`gamehost games`, `rules`, `plugins` and `schema`."""

from collections.abc import Sequence
from typing import TextIO

import msgspec

from gamehost.cli.arguments import GameName, JsonFlag, OptionalGameName
from gamehost.cli.streams import claim_stdout, show, show_json
from gamehost.core.jsonline import json_line
from gamehost.core.setup import seat_range
from gamehost.protocol.schema import game_schema, protocol_schema
from gamehost.registry.catalog import find_game
from gamehost.registry.listings import full_rules, list_games, list_plugins
from gamehost.terminal.local.console import is_terminal, size_of


def games(as_json: JsonFlag = False) -> None:
    """List the games that can be played."""
    claim_stdout()
    listed = list_games()
    if as_json:
        show_json(listed)
        return
    rows = [
        (info.name, seat_range(find_game(info.name)[1]), ", ".join(info.bots), info.summary)
        for info in listed
    ]
    show_columns([("Game", "Players", "Bots", "About"), *rows])


def rules(game: GameName) -> None:
    """Print a game's rules, moves and options."""
    claim_stdout()
    show(full_rules(find_game(game)[1]))


def plugins(as_json: JsonFlag = False) -> None:
    """List the installed plugins, and say why any is broken."""
    claim_stdout()
    listed = list_plugins()
    if as_json:
        show_json(listed)
        return
    rows = [
        (info.name, info.kind, info.package, info.version, info.error or "ok") for info in listed
    ]
    show_columns([("Plugin", "Kind", "Package", "Version", "State"), *rows])


def schema(game: OptionalGameName = None) -> None:
    """Print the JSON Schema of the protocol, or of a game's options, view and events."""
    claim_stdout()
    document = protocol_schema() if game is None else game_schema(*find_game(game))
    show(msgspec.json.format(json_line(document), indent=2).decode())


def show_columns(rows: Sequence[Sequence[str]]) -> None:
    """If the terminal would break a column before the last, each row is a list of its own."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    stdout, (titles, *body) = claim_stdout(), rows
    room = terminal_columns(stdout)
    if 0 < room < sum(width + 2 for width in widths[:-1]) + len(titles[-1]):
        show("\n\n".join("\n".join(map("{:9}{}".format, titles, row)) for row in body))
        return
    for row in rows:
        show("  ".join(map(str.ljust, row, widths)).rstrip())


def terminal_columns(stdout: TextIO) -> int:
    """0 if it is no terminal."""
    return size_of(stdout)[0] if is_terminal(stdout) else 0
