"""The tools. Their names, parameters and docstrings are what an agent reads."""

from collections.abc import Callable
from typing import Any

from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent

from gamehost.core.errors import GamehostError
from gamehost.core.version import VERSION
from gamehost.mcp.agent_seat import AgentSeat, Answer

_INSTRUCTIONS = (
    "Play turn-based games against bots. Read a game's rules, start it with new_game, and then "
    "call move until the position's type is end. You are seat 0."
)


def tool_server(seat: AgentSeat, has_hints: bool) -> MCPServer:
    """The tools are coroutines, so that the SDK runs them one at a time, and not in threads."""
    server = MCPServer("gamehost", version=VERSION, instructions=_INSTRUCTIONS, log_level="WARNING")

    @server.tool()
    async def games() -> CallToolResult:
        """List the games that can be played, with their bots and options."""
        return _result(seat.games)

    @server.tool()
    async def rules(game: str) -> CallToolResult:
        """Read a game's rules, moves and options."""
        return _result(lambda: seat.rules(game))

    @server.tool()
    async def new_game(
        game: str, opponents: list[str] | None = None, options: dict[str, Any] | None = None
    ) -> CallToolResult:
        """Start a game in place of any other, and get the first position.

        `opponents` are names of the game's bots; its default bot fills a table that is too small.
        """
        return _result(lambda: seat.new_game(game, opponents or [], options or {}))

    @server.tool()
    async def move(move: str) -> CallToolResult:
        """Make one of the legal moves, and get your next position, or the end of the game."""
        return _result(lambda: seat.move(move))

    @server.tool()
    async def look() -> CallToolResult:
        """Get the present position again."""
        return _result(seat.look)

    async def hint() -> CallToolResult:
        """Get advice on the present position: moves with their values, the best first."""
        return _result(seat.hint)

    if has_hints:
        server.add_tool(hint)
    return server


def _result(ask: Callable[[], Answer]) -> CallToolResult:
    try:
        fields, text = ask()
    except GamehostError as refusal:
        return CallToolResult(content=[TextContent(type="text", text=str(refusal))], is_error=True)
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=fields)
