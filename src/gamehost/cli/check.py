"""`gamehost check`."""

from typing import Annotated

import typer

from gamehost.check.runner import CALL_SECONDS, check_game
from gamehost.check.suite import CheckRequest
from gamehost.cli import arguments as shared
from gamehost.cli.streams import show, show_json

DEFAULT_SEED = CheckRequest().seed


def check(
    game: shared.GameName,
    seats: Annotated[
        int | None, typer.Option(metavar="N", help="Only this table size, not all of them.")
    ] = None,
    options: shared.GameOptions = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Random games at each table size.")
    ] = None,
    seed: Annotated[
        str, typer.Option(metavar="TEXT", help="Another seed gives other games.")
    ] = DEFAULT_SEED,
    move_time: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="How long one call may take before it has hung."),
    ] = CALL_SECONDS,
    records: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Also replay the game's old records in this folder."),
    ] = None,
    as_json: shared.JsonFlag = False,
) -> int:
    """Test that an installed game keeps the plugin contract."""
    request = CheckRequest(seats, {}, options or (), games, seed, records)
    report = check_game(game, request, move_time)
    if as_json:
        show_json(report)
    else:
        show(str(report))
    return int(bool(report.failures))
