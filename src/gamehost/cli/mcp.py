"""`gamehost mcp`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from gamehost.bots.pool import BotPool
from gamehost.cli import arguments as shared
from gamehost.cli.streams import warn
from gamehost.core.errors import GamehostError
from gamehost.core.seeds import settle_seed
from gamehost.hosting.started_game import GameSupplies
from gamehost.records.recorder import RecordTarget


def mcp(
    hints: Annotated[bool, typer.Option("--hints", help="Give the agent a hint tool.")] = False,
    seed: shared.Seed = None,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep records here, not in the home folder.")
    ] = None,
) -> int:
    """Let an AI agent play, as a Model Context Protocol server on stdin and stdout."""
    if not find_spec("mcp"):
        raise GamehostError(
            'This needs gamehost\'s mcp extra. In a clone of gamehost, run: pip install ".[mcp]"'
        )
    from gamehost.mcp.agent_seat import AgentSeat
    from gamehost.mcp.tools import tool_server

    target = RecordTarget(record, several=True) if record else None
    with BotPool(shared.DEFAULT_LIMITS) as pool:
        supplies = GameSupplies(pool, warn, target, saves=not target)
        seat = AgentSeat(supplies, settle_seed(seed))
        with seat.opened():
            tool_server(seat, hints).run()  # which keeps stdin and stdout from plugins itself
    return int(bool(supplies.lost))
